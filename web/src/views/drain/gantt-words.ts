import { listed } from '../../../../src/engine/base/words.js';
import type { WorkloadImpact } from '../../../../src/engine/contract/drain.js';
import { duration, plural } from '../../lib/format.js';
import type { GanttRow, NewNode, Stage } from './gantt-rows.js';
import { isRetried, keyOf, type Life } from './lives.js';

export const nodesOf = ({ nodes }: Pick<Stage, 'nodes'>): string => listed(nodes) || 'No node is drained';

function describeStage(stage: Stage): string {
  const { startedAtSeconds: start, endedAtSeconds: end } = stage;
  const subject = `${stage.name} (${nodesOf(stage)})`;
  if (start === null) return `${subject} never starts.`;
  return `${subject} starts at ${duration(start)} and ${end === null ? 'never ends' : `ends at ${duration(end)}`}.`;
}

function describeNode({ name, instanceType, readyAtSeconds, goneAtSeconds }: NewNode): string {
  const end = goneAtSeconds === null ? '' : `, and gone at ${duration(goneAtSeconds)}`;
  return `The new node ${name}${instanceType === null ? '' : ` (${instanceType})`} is Ready at ${duration(readyAtSeconds)}${end}.`;
}

function describeReplacement(life: Life | undefined): string {
  if (!life) return 'No pod takes its place.';
  if (life.node === undefined) return `Its replacement stays Pending. ${life.problem ?? ''}`;
  const ready = life.ready === undefined ? 'never turns Ready' : `is Ready at ${duration(life.ready)}`;
  return `Its replacement goes to ${life.node} and ${ready}.`;
}

function describeStay({ rejections, outage }: Life): string {
  if (outage) {
    const end = outage.to === undefined ? 'never turns Ready again' : `is Ready again at ${duration(outage.to)}`;
    return `is not drained. It stops with its node at ${duration(outage.from)}, and ${end}.`;
  }
  const last = rejections.at(-1);
  const fate =
    last && !isRetried(last)
      ? `gets the error ${last.status ?? ''}, which is not retried`
      : 'is turned down every time';
  return `${fate}, and stays. ${last?.message ?? ''}`;
}

function describePod(life: Life): string {
  const { pod, node, rejections, removed, gone, isPreempted, outage, replacement } = life;
  const subject = node === undefined ? pod : `${pod} on ${node}`;
  if (removed === undefined) return `${subject} ${describeStay(life)}`;
  const last = rejections.at(-1);
  const steps = [
    last && `is turned down ${plural(rejections.length, 'time')} with ${last.status ?? 429}`,
    outage && `stops with its node at ${duration(outage.from)}`,
    isPreempted && 'is preempted',
    `terminates from ${duration(removed)}`,
  ];
  const end = gone === undefined ? 'never goes' : `is gone at ${duration(gone)}`;
  return `${subject} ${steps.filter(Boolean).join(', then ')} and ${end}. ${describeReplacement(replacement)}`;
}

/** Null for a workload that always has a Ready pod, or had none to lose. */
export function downtimeOf({ initialReady, minReady, downtimeSeconds }: WorkloadImpact): string | null {
  if (initialReady === 0 || minReady > 0) return null;
  if (downtimeSeconds === null) return 'Stays down';
  return `Down for ${downtimeSeconds === 0 ? 'a moment' : duration(downtimeSeconds)}`;
}

function describeImpact(impact: WorkloadImpact): string {
  const { namespace, name, initialReady, minReady, finalReady } = impact;
  const counts = `${namespace}/${name} has ${initialReady} Ready at the start, ${minReady} at worst and ${finalReady} at the end.`;
  const downtime = downtimeOf(impact);
  return downtime === null ? counts : `${counts} ${downtime}.`;
}

/** A row's bars in words, for the tooltip, the keyboard and screen readers. */
export function describeRow(row: GanttRow): string {
  switch (row.type) {
    case 'stage':
      return describeStage(row.stage);
    case 'node':
      return describeNode(row.node);
    case 'pod':
      return describePod(row.life);
    case 'availability':
      return describeImpact(row.impact);
  }
}

export function searchTextOf(row: GanttRow): string {
  switch (row.type) {
    case 'stage':
      return [row.stage.name, ...row.stage.nodes].join(' ');
    case 'node':
      return `${row.node.name} ${row.node.instanceType ?? ''}`;
    case 'pod':
      return [row.life.workload, row.life.pod, row.life.node, row.life.replacement?.pod].join(' ');
    case 'availability':
      return keyOf(row.impact);
  }
}
