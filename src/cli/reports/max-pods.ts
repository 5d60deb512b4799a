import type { PodLimitsAnswer } from '../../engine/contract/pod-limits.js';
import type { Figure, MaxPodsAnswer } from '../../engine/contract/providers.js';
import { hasUnusableSlots, maxPodsOutcome, podLimitsOutcome } from '../../engine/headline/index.js';
import { faint, items, section, table, type Block, type Report, type Row } from '../output/report.js';
import { bytes, number } from '../output/words.js';
import { upTo } from './common.js';
import { verdictBlock } from './headline.js';

export function maxPodsReport(answer: MaxPodsAnswer, isWide: boolean): Report {
  const { provider, networkMode, instanceType, figures, reservationVersions } = answer;
  const outcome = maxPodsOutcome(answer);
  const notes = [
    `${provider}, ${networkMode}${instanceType === null ? '' : `, ${instanceType}`}.`,
    outcome.detail,
    ...(reservationVersions === null ? [] : [`Reserved as on Kubernetes ${reservationVersions}.`]),
  ];
  return [verdictBlock({ ...outcome, detail: notes.join(' ') }), ...arithmetic(figures, isWide)];
}

export function podLimitsReport(answer: PodLimitsAnswer, isWide: boolean): Report {
  const { nodes, figures } = answer;
  const unsafe = nodes.filter(hasUnusableSlots);
  const rows = [...unsafe, ...nodes.filter((node) => !hasUnusableSlots(node))].map((node): Row => [
    node.name,
    node.instanceType ?? '-',
    `${number(node.pods)} of ${number(node.maxPods)}`,
    node.podIps === null ? '-' : `${number(node.usedPodIps)} of ${number(node.podIps)}`,
    node.safeMaxPods === null
      ? '-'
      : { text: number(node.safeMaxPods), tone: hasUnusableSlots(node) ? 'doubt' : 'good' },
  ]);
  return [
    verdictBlock(podLimitsOutcome(answer)),
    ...section('Nodes', table(['Node', 'Type', 'Slots', 'Pod IPs', 'Safe max pods'], rows, upTo(20, isWide))),
    ...arithmetic(figures, isWide),
  ];
}

function arithmetic(figures: readonly Figure[], isWide: boolean): Block[] {
  const list = figures.map(({ name, value, arithmetic: working, source }) => ({
    text: `${name}: ${/memory/i.test(name) ? bytes(value) : number(value)}`,
    details: [[faint(working)], ...(isWide ? [[faint(`Source: ${source}`)]] : [])],
  }));
  return section('How', items(list));
}
