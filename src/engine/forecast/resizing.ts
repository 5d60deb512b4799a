import { median } from 'simple-statistics';
import { type Point, type Series, weekOnWeek } from './series.js';

export interface SizedPoint extends Point {
  /** How many nodes there were. */
  readonly nodes: number;
}

/** The series as it would have been on `nodesNow` nodes, where each node adds `perNode` to it. */
export function atPresentSize(series: readonly SizedPoint[], nodesNow: number, perNode: number): Series {
  return series.map(({ day, value, nodes }) => ({ day, value: value + perNode * (nodesNow - nodes) }));
}

/**
 * The headroom that a node brings: what the weeks with a resize show beyond those without. If headroom usually falls
 * by 7 in a week, and rose by 13 in one in which 2 nodes came, that is 10 a node. Nodes that only follow demand, as an
 * autoscaler's do within the headroom, show no gain.
 */
export function headroomPerNode(headroom: readonly SizedPoint[]): number {
  const weeks = weekOnWeek(headroom).map(([a, b]) => ({
    days: b.day - a.day,
    gain: b.value - a.value,
    nodes: b.nodes - a.nodes,
  }));
  const [calm, resized] = [weeks.filter(({ nodes }) => nodes === 0), weeks.filter(({ nodes }) => nodes !== 0)];
  if (resized.length === 0) return 0;
  const usual = calm.length === 0 ? 0 : median(calm.map(({ gain, days }) => gain / days));
  return Math.max(0, median(resized.map(({ gain, days, nodes }) => (gain - usual * days) / nodes)));
}
