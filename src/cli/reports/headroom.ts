import type { HeadroomAnswer, WorkloadHeadroom } from '../../engine/contract/headroom.js';
import { headroomInWords, headroomOutcome } from '../../engine/headline/index.js';
import { items, section, table, type Block, type Item, type Report, type Row } from '../output/report.js';
import { counted, number, workloadName } from '../output/words.js';
import { addedNodesSection } from './added-nodes.js';
import { brief, placementsInWords } from './common.js';
import { verdictBlock } from './headline.js';

export function headroomReport(answer: HeadroomAnswer, wanted: number, isWide: boolean): Report {
  const { workloads } = answer;
  const verdict = verdictBlock(headroomOutcome(answer, wanted));
  const [only] = workloads;
  if (only === undefined) return [verdict];
  if (workloads.length === 1) return [verdict, ...details('Limits', only, isWide), ...addedNodesSection(only, isWide)];
  const rows = workloads.map((each): Row => [
    workloadName(each),
    number(each.currentReplicas),
    { text: headroomInWords(each), tone: each.additionalReplicas < wanted ? 'bad' : 'good' },
    each.limitedBy[0]?.message ?? '',
  ]);
  return [
    verdict,
    table(['Workload', 'Now', 'More', 'Limited by'], rows),
    ...workloads.flatMap((each) =>
      isWide || each.additionalReplicas < wanted || each.autoscaler?.fits === false
        ? details(workloadName(each), each, isWide)
        : [],
    ),
  ];
}

function details(
  heading: string,
  { limitedBy, placements, autoscaler, message, autoscalerMessage }: WorkloadHeadroom,
  isWide: boolean,
): Block[] {
  const list: Item[] = limitedBy.map((limit) => ({
    text:
      limit.nodes === 0
        ? limit.message
        : `${counted(limit.nodes, 'node')}: ${limit.message.replace(/^node\(s\) /, '')}`,
  }));
  if (placements.length > 0)
    list.unshift({ tone: 'good', text: `They go to ${placementsInWords(placements, isWide)}` });
  if (autoscalerMessage !== null) list.push({ text: `No further node comes: ${autoscalerMessage}` });
  if (autoscaler !== null) {
    const { name, maxReplicas, fits, shortfall } = autoscaler;
    const reach = fits ? 'can reach' : `falls ${number(shortfall)} short of`;
    list.push({
      tone: fits ? 'good' : 'doubt',
      text: `The autoscaler ${name} ${reach} its maximum of ${number(maxReplicas)}`,
    });
  }
  return section(heading, items(list), {
    type: 'text',
    tone: 'faint',
    text: message === null ? '' : `Of the next one: ${brief(message, isWide)}`,
  });
}
