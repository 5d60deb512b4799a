import type { ImpactFragment } from '../../generated/graphql.js';
import { duration, plural } from '../../lib/format.js';
import type { GanttRow, Life, Stage } from './gantt-rows.js';

function describeStage({ name, detail, startedAtSeconds: start, endedAtSeconds: end }: Stage): string {
  if (start === null) return `${name} (${detail}) never starts.`;
  return `${name} (${detail}) starts at ${duration(start)} and ${end === null ? 'never ends' : `ends at ${duration(end)}`}.`;
}

function describeReplacement(life: Life | undefined): string {
  if (!life) return 'No pod takes its place.';
  if (life.node === undefined) return `Its replacement stays Pending. ${life.problem ?? ''}`;
  const ready = life.ready === undefined ? 'never turns Ready' : `is Ready at ${duration(life.ready)}`;
  return `Its replacement goes to ${life.node} and ${ready}.`;
}

function describePod({ pod, node, rejections, removed, gone, replacement }: Life): string {
  const subject = node === undefined ? pod : `${pod} on ${node}`;
  const last = rejections.at(-1);
  const refusals = last ? `is turned down ${plural(rejections.length, 'time')} with ${last.status ?? 429}, then ` : '';
  if (removed === undefined) return `${subject} is turned down every time, and stays. ${last?.message ?? ''}`;
  const end = gone === undefined ? 'never goes' : `is gone at ${duration(gone)}`;
  return `${subject} ${refusals}terminates from ${duration(removed)} and ${end}. ${describeReplacement(replacement)}`;
}

function describeImpact({
  namespace,
  name,
  initialReady,
  minReady,
  finalReady,
  downtimeSeconds,
}: ImpactFragment): string {
  const counts = `${namespace}/${name} has ${initialReady} Ready at the start, ${minReady} at worst and ${finalReady} at the end.`;
  if (downtimeSeconds === 0) return counts;
  return `${counts} ${downtimeSeconds === null ? 'It stays down.' : `It is down for ${duration(downtimeSeconds)}.`}`;
}

/** A row's bars in words, for the tooltip, the keyboard and screen readers. */
export function describeRow(row: GanttRow): string {
  if (row.type === 'stage') return describeStage(row.stage);
  return row.type === 'pod' ? describePod(row.life) : describeImpact(row.impact);
}
