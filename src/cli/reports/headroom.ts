import type { HeadroomAnswer, WorkloadHeadroom } from '../../engine/contract/headroom.js';
import { items, section, table, type Block, type Item, type Report, type Row } from '../output/report.js';
import { counted, number, workloadName } from '../output/words.js';
import { addedNodesSection } from './added-nodes.js';
import { brief, placementsInWords } from './common.js';

export function headroomReport({ workloads }: HeadroomAnswer, wanted: number, isWide: boolean): Report {
  const [only] = workloads;
  if (only === undefined) return [{ type: 'verdict', tone: 'doubt', text: 'The manifest has no workload' }];
  const short = workloads.filter(({ additionalReplicas }) => additionalReplicas < wanted).length;
  const tone = short === 0 ? 'good' : 'bad';
  if (workloads.length === 1) {
    const room = only.additionalReplicas === 0 ? 'No room for another replica' : `Room for ${amountOf(only)} more`;
    const detail = `${workloadName(only)} has ${counted(only.currentReplicas, 'replica')} now.`;
    return [
      { type: 'verdict', tone, text: room, detail },
      ...details('Limits', only, isWide),
      ...addedNodesSection(only, isWide),
    ];
  }
  const rows = workloads.map((each): Row => [
    workloadName(each),
    number(each.currentReplicas),
    { text: amountOf(each), tone: each.additionalReplicas < wanted ? 'bad' : 'good' },
    each.limitedBy[0]?.message ?? '',
  ]);
  const text = `${number(workloads.length - short)} of ${counted(workloads.length, 'workload')} can grow by ${number(wanted)} or more`;
  return [
    { type: 'verdict', tone, text, detail: 'Each is counted as if no other grew.' },
    table(['Workload', 'Now', 'More', 'Limited by'], rows),
    ...workloads.flatMap((each) =>
      isWide || each.additionalReplicas < wanted || each.autoscaler?.fits === false
        ? details(workloadName(each), each, isWide)
        : [],
    ),
  ];
}

function amountOf({ additionalReplicas, capped }: WorkloadHeadroom): string {
  return `${capped ? 'at least ' : ''}${number(additionalReplicas)}`;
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
