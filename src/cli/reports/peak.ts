import type { PeakAnswer, WorkloadPeak } from '../../engine/contract/peak.js';
import { peakOutcome } from '../../engine/headline/index.js';
import { faint, items, section, table, type Item, type Report, type Row } from '../output/report.js';
import { counted, inWords, number, time, workloadName } from '../output/words.js';
import { addedNodesSection } from './added-nodes.js';
import { brief, upTo } from './common.js';
import { preemptionItems } from './fit.js';
import { verdictBlock } from './headline.js';

const isShort = ({ started, wanted }: WorkloadPeak): boolean => started < wanted;

export function peakReport(answer: PeakAnswer, isWide: boolean): Report {
  const { workloads, preemptions } = answer;
  if (workloads.length === 0) return [verdictBlock(peakOutcome(answer))];
  const short = workloads.filter(isShort);
  const rows = [...short, ...workloads.filter((it) => !isShort(it))].map((it): Row => [
    workloadName(it),
    number(it.current),
    `${number(it.wanted)} (${inWords(it.basis)})`,
    { text: number(it.started), tone: isShort(it) ? 'bad' : 'good' },
    time(it.readyAtSeconds),
  ]);
  const obstacles = short.map((it) => obstacleItem(it, isWide));
  return [
    verdictBlock(peakOutcome(answer)),
    ...section('Workloads', table(['Workload', 'Now', 'Wanted', 'Started', 'Ready at'], rows, upTo(20, isWide))),
    ...section('What stops them', items(obstacles, upTo(10, isWide))),
    ...section('Preemption', items(preemptionItems(preemptions, isWide))),
    ...addedNodesSection(answer, isWide),
  ];
}

function obstacleItem(workload: WorkloadPeak, isWide: boolean): Item {
  const { wanted, started, message, autoscalerMessage } = workload;
  return {
    tone: 'bad',
    text: `${workloadName(workload)} lacks ${counted(wanted - started, 'replica')}`,
    details: [message, autoscalerMessage].flatMap((text) => (text === null ? [] : [[faint(brief(text, isWide))]])),
  };
}
