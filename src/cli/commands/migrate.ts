import type { Command } from 'commander';
import { addDrainFlags, drainFields, type KubectlDrainFlags } from '../drain-flags.js';
import { decimal, repeatable, wholeNumber } from '../flags.js';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { migrateReport } from '../reports/migrate.js';
import type { Session } from '../session.js';

interface MigrateFlags extends QuestionFlags, KubectlDrainFlags {
  readonly to: readonly string[];
  readonly waveSize?: number;
  readonly maxUtilization?: number;
}

export function addMigrate(program: Command, session: Session): void {
  const command = program
    .command('migrate')
    .description('Compare instance types for a pool, and plan the move')
    .argument('<pool>', 'the pool to move')
    .requiredOption('--to <type>', 'an instance type; repeat it, or list several with commas', repeatable)
    .option('--wave-size <count>', 'how many old nodes are drained side by side (default: 1)', wholeNumber)
    .option('--max-utilization <share>', 'how full the new nodes may be, such as 0.7 (default: 1)', decimal);
  addQuestionFlags(addDrainFlags(command, { selects: false })).action((pool: string, flags: MigrateFlags) => {
    const { to, waveSize, maxUtilization, context } = flags;
    const instanceTypes = to.flatMap((types) => types.split(','));
    return answer(
      {
        name: 'migrate',
        request: () => ({ ...drainFields(flags), pool, instanceTypes, waveSize, maxUtilization, context }),
        report: migrateReport,
        isYes: ({ options }) => options.some(({ works }) => works),
      },
      flags,
      session,
    );
  });
}
