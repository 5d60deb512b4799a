import type { Command } from 'commander';
import { wholeNumber } from '../flags.js';
import {
  addManifestFlags,
  addQuestionFlags,
  answer,
  manifestOf,
  type ManifestFlags,
  type QuestionFlags,
} from '../question.js';
import { explainReport, fitReport } from '../reports/fit.js';
import type { Session } from '../session.js';
import type { FitAnswer } from '../../engine/contract/fit.js';

export interface FitFlags extends QuestionFlags, ManifestFlags {
  readonly replicas?: number;
  readonly restart?: boolean;
  readonly allowPreemption?: boolean;
}

const ALLOW_PREEMPTION = ['--allow-preemption', 'exit with 0 also where other pods must be preempted'] as const;

export function addFitFlags(command: Command): Command {
  return addManifestFlags(command, true)
    .option('--replicas <count>', 'override the replicas of a manifest with one workload', wholeNumber)
    .option('--restart', 'roll out even where the template is unchanged')
    .option(...ALLOW_PREEMPTION);
}

export function addFitCommands(program: Command, session: Session): void {
  const fit = program.command('fit').description('Tell whether a manifest fits, and why not on each node');
  addQuestionFlags(addFitFlags(fit)).action(async (flags: FitFlags) => {
    const manifest = await manifestOf(flags, session);
    const { replicas, restart } = flags;
    await answer(
      {
        name: 'fit',
        request: (namespace) => ({ manifest, namespace: flags.namespace ?? namespace, replicas, restart }),
        report: fitReport,
        isYes: (result) => isYes(result, flags),
      },
      flags,
      session,
    );
  });

  const explain = program
    .command('explain')
    .description('Tell why a pod is Pending, or where it could go')
    .argument('[pod]', 'name or namespace/name (default: every Pending pod)')
    .option('-n, --namespace <name>', "the pod's namespace")
    .option(...ALLOW_PREEMPTION);
  addQuestionFlags(explain).action(async (argument: string | undefined, flags: FitFlags) => {
    if (argument === undefined && flags.namespace !== undefined) explain.error('error: --namespace needs a pod');
    const name = argument?.replace(/^(?:pods?|po)\//, '');
    await answer(
      {
        name: 'explain',
        request: (namespace = 'default') => ({
          pod: name === undefined || name.includes('/') ? name : `${flags.namespace ?? namespace}/${name}`,
        }),
        report: explainReport,
        isYes: (result) => isYes(result, flags),
      },
      flags,
      session,
    );
  });
}

function isYes({ verdict }: FitAnswer, { allowPreemption = false }: FitFlags): boolean {
  return (
    verdict === 'FITS' || verdict === 'FITS_AFTER_SCALE_UP' || (verdict === 'FITS_WITH_PREEMPTION' && allowPreemption)
  );
}
