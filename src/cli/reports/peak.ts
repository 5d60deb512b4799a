import type { PeakAnswer, WorkloadPeak } from '../../engine/contract/peak.js';
import { faint, items, section, table, type Block, type Item, type Report, type Row } from '../output/report.js';
import { counted, inWords, number, time, workloadName } from '../output/words.js';
import { addedNodesSection } from './added-nodes.js';
import { brief, upTo } from './common.js';
import { preemptionItems } from './fit.js';

const isShort = ({ started, wanted }: WorkloadPeak): boolean => started < wanted;

const VERDICTS: Readonly<Record<PeakAnswer['verdict'], Omit<Block & { type: 'verdict' }, 'type'>>> = {
  FITS: { tone: 'good', text: 'The peak fits' },
  FITS_AFTER_SCALE_UP: { tone: 'good', text: 'The peak fits once nodes have been added' },
  FITS_WITH_PREEMPTION: { tone: 'doubt', text: 'The peak fits only by preempting other pods' },
  DOES_NOT_FIT: { tone: 'bad', text: 'The peak does not fit' },
  UNKNOWN: { tone: 'doubt', text: 'Whether the peak fits cannot be told' },
};

export function peakReport(answer: PeakAnswer, isWide: boolean): Report {
  const { verdict, wanted, started, durationSeconds, workloads, preemptions, lostNodes } = answer;
  if (workloads.length === 0) return [{ type: 'verdict', tone: 'doubt', text: 'No workload grows' }];
  const loss = lostNodes.length === 0 ? '' : `With ${counted(lostNodes.length, 'node')} lost, `;
  const detail = `${loss}${number(started)} of ${counted(wanted, 'replica')} run after ${time(durationSeconds)}.`;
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
    { type: 'verdict', ...VERDICTS[verdict], detail },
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
