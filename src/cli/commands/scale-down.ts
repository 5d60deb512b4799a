import type { Command } from 'commander';
import { duration, repeatable } from '../flags.js';
import { addQuestionFlags, answer, manifestOf, type ManifestFlags, type QuestionFlags } from '../question.js';
import { scaleDownReport } from '../reports/scale-down.js';
import type { Session } from '../session.js';

interface ScaleDownFlags extends QuestionFlags, ManifestFlags {
  readonly patience?: number;
  readonly flag?: readonly string[];
}

export function addScaleDown(program: Command, session: Session): void {
  const command = program
    .command('scale-down')
    .description("Tell which nodes the cluster's autoscaler removes, and why not the others");
  command
    .option('-f, --filename <path>', 'apply a manifest first, such as a new NodePool', repeatable)
    .option('--patience <duration>', "how long one of Karpenter's timers is waited for (default: 30m)", duration)
    .option('--flag <flag>', "try one of the autoscaler's own flags", repeatable);
  addQuestionFlags(command).action(async (flags: ScaleDownFlags) => {
    const manifest = await manifestOf(flags, session);
    const changes = [
      ...(flags.flag ? [{ setAutoscaler: { flags: flags.flag } }] : []),
      ...(manifest === undefined ? [] : [{ apply: { manifest } }]),
    ];
    await answer(
      {
        name: 'scaleDown',
        request: () => ({ patienceSeconds: flags.patience, changes: changes.length > 0 ? changes : undefined }),
        report: scaleDownReport,
        isYes: ({ autoscaler }) => autoscaler !== 'NONE',
      },
      flags,
      session,
    );
  });
}
