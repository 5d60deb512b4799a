import type { Command } from 'commander';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { costReport } from '../reports/cost.js';
import type { Session } from '../session.js';

export function addCost(program: Command, session: Session): void {
  const command = program
    .command('cost')
    .description('Show what the nodes cost, who requests it, and what is idle')
    .option('--by <group>', "cluster, pool, zone, node, namespace, workload or a label's key (default: pool)")
    .option('-l, --selector <labels>', 'count only these nodes');
  addQuestionFlags(command).action((flags: QuestionFlags & { by?: string; selector?: string }) => {
    const request = (): object => ({ groupBy: flags.by, selector: flags.selector });
    return answer({ name: 'cost', request, report: costReport, isYes: () => true }, flags, session);
  });
}
