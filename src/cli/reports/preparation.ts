import { preparationCommands } from '../../engine/commands/preparation.js';
import type { CommandFlags } from '../../engine/contract/drain.js';
import type { QuestionOptions } from '../../engine/contract/question.js';
import { type Report, section } from '../output/report.js';

/** A plan's commands are safe only once its what-if changes are true, so those that make them true come first. */
export function withPreparation(report: Report, request: QuestionOptions & CommandFlags): Report {
  const first = report.findIndex(({ type }) => type === 'commands');
  if (first < 0) return report;
  const { summary, commands } = preparationCommands(request.changes ?? [], request);
  const heading = report.findLastIndex(({ type }, index) => type === 'heading' && index < first);
  const blocks = section('Before the commands', { type: 'text', text: summary }, { type: 'commands', lines: commands });
  return report.toSpliced(heading, 0, ...blocks);
}
