import type { Command } from 'commander';
import type { DrainAnswer } from '../../engine/contract/drain.js';
import { addDrainFlags, drainFields, type KubectlDrainFlags } from '../drain-flags.js';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { drainReport } from '../reports/drain.js';
import { drainabilityReport } from '../reports/drainability.js';
import type { Session } from '../session.js';

type Flags = QuestionFlags & KubectlDrainFlags;

export function addDrainCommands(program: Command, session: Session): void {
  const drain = program
    .command('drain')
    .description('Forecast kubectl drain, without touching the cluster')
    .argument('[nodes...]', 'the nodes, in order');
  addQuestionFlags(addDrainFlags(drain)).action(async (nodes: string[], flags: Flags) => {
    if (nodes.length === 0 && flags.selector === undefined && flags.with === undefined) {
      drain.error('error: name the nodes, or select them with -l');
    }
    const request = (): object => drainFields(flags, nodes);
    await answer({ name: 'drain', request, report: drainReport, isYes: succeeds }, flags, session);
  });

  const drainability = program.command('drainability').description('Tell what draining each node alone would do');
  addQuestionFlags(addDrainFlags(drainability)).action((flags: Flags) =>
    answer(
      {
        name: 'drainability',
        request: () => drainFields(flags),
        report: drainabilityReport,
        isYes: ({ nodes }) => nodes.every(succeeds),
      },
      flags,
      session,
    ),
  );
}

function succeeds({ outcome, recovered }: Pick<DrainAnswer, 'outcome' | 'recovered'>): boolean {
  return outcome === 'COMPLETED' && recovered;
}
