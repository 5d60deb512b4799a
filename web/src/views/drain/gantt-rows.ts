import { groupBy } from '../../../../src/engine/base/collections.js';
import type { DrainAnswer, WorkloadImpact } from '../../../../src/engine/contract/drain.js';
import { departures, keyOf, type Life } from './lives.js';

/** The drain of a node, or a wave of an upgrade. */
export interface Stage {
  name: string;
  nodes: string[];
  startedAtSeconds: number | null;
  endedAtSeconds: number | null;
  fails: boolean;
}

/** A node that an autoscaler, a cloud or the plan itself adds. */
export interface NewNode {
  name: string;
  instanceType: string | null;
  readyAtSeconds: number;
  goneAtSeconds: number | null;
}

export type GanttRow =
  | { type: 'stage'; stage: Stage }
  | { type: 'node'; node: NewNode }
  | { type: 'pod'; life: Life; isFirst: boolean }
  | { type: 'availability'; impact: WorkloadImpact; isFirst: boolean };

export type Course = Pick<DrainAnswer, 'timeline' | 'workloads' | 'nodesAdded'>;

export interface Chart {
  stages: Stage[];
  nodes: NewNode[];
  lives: Life[];
  impacts: WorkloadImpact[];
}

/** More stages and nodes than this would push every workload out of view, so they come last. */
const MOST_LEADING_ROWS = 10;

function newNodesOf({ timeline, nodesAdded }: Course): NewNode[] {
  const nodes = new Map<string, NewNode>(nodesAdded.map((node) => [node.name, { ...node, goneAtSeconds: null }]));
  for (const { type, node: name, atSeconds } of timeline) {
    if (name === null) continue;
    const known = nodes.get(name);
    if (type === 'NODE_REMOVED' && known) known.goneAtSeconds = atSeconds;
    if (type === 'NODE_ADDED' && !known) {
      nodes.set(name, { name, instanceType: null, readyAtSeconds: atSeconds, goneAtSeconds: null });
    }
  }
  return [...nodes.values()].sort((a, b) => a.readyAtSeconds - b.readyAtSeconds);
}

/** A DaemonSet's pods come and go with their nodes. None replaces another, so their workloads have no impact and no rows. */
export function chartOf(course: Course, stages: Stage[]): Chart {
  const affected = new Set(course.workloads.map(keyOf));
  const lives = departures(course.timeline).filter((life) => affected.has(life.workload) || life.rejections.length > 0);
  return { stages, nodes: newNodesOf(course), lives, impacts: course.workloads };
}

/** The pods of a stage's own nodes, and those that their replacements preempt meanwhile. */
export function zoomedTo(stage: Stage, { nodes, lives: all, impacts }: Chart): Chart {
  const isDuring = (seconds = 0): boolean =>
    seconds >= (stage.startedAtSeconds ?? Infinity) && seconds <= (stage.endedAtSeconds ?? Infinity);
  const own = new Set<string | undefined>(stage.nodes);
  const lives = all.filter(({ node, removed, isPreempted }) => (isPreempted ? isDuring(removed) : own.has(node)));
  const workloads = new Set(lives.map(({ workload }) => workload));
  const targets = new Set(lives.map(({ replacement }) => replacement?.node));
  return {
    stages: [stage],
    nodes: nodes.filter(({ name, readyAtSeconds }) => targets.has(name) || isDuring(readyAtSeconds)),
    lives,
    impacts: all.length === 0 ? impacts : impacts.filter((impact) => workloads.has(keyOf(impact))),
  };
}

/** When the last thing happens that the chart has a bar for. */
export function endOf({ stages, nodes, lives }: Chart): number {
  return [
    ...stages.map(({ startedAtSeconds, endedAtSeconds }) => endedAtSeconds ?? startedAtSeconds),
    ...nodes.map(({ readyAtSeconds }) => readyAtSeconds),
    ...lives.flatMap(({ rejections, gone, outage, replacement }) => [
      rejections.at(-1)?.atSeconds,
      gone,
      outage?.to,
      replacement?.ready,
    ]),
  ].reduce<number>((last, seconds) => Math.max(last, seconds ?? 0), 0);
}

function harmOf(lives: readonly Life[], impact: WorkloadImpact | undefined): number {
  if (lives.some(({ replacement, outage }) => !outage && replacement?.node === undefined)) return 3;
  if (impact?.minReady === 0) return 2;
  return Number(lives.some(({ outage }) => outage));
}

/** The stages and new nodes, and each workload's pods with its availability under them, the worst off first. */
export function ganttRows({ stages, nodes, lives: all, impacts: affected }: Chart): GanttRow[] {
  const impacts = new Map(affected.map((impact) => [keyOf(impact), impact]));
  const livesOf = groupBy(all, ({ workload }) => workload);
  const workloads = [...new Set([...livesOf.keys(), ...impacts.keys()])]
    .map((workload) => {
      const [lives = [], impact] = [livesOf.get(workload), impacts.get(workload)];
      return { lives, impact, harm: harmOf(lives, impact) };
    })
    .sort((a, b) => b.harm - a.harm)
    .flatMap(({ lives, impact }): GanttRow[] => {
      const pods = lives.map((life, index): GanttRow => ({ type: 'pod', life, isFirst: index === 0 }));
      return impact ? [...pods, { type: 'availability', impact, isFirst: pods.length === 0 }] : pods;
    });
  const others = [
    ...stages.map((stage): GanttRow => ({ type: 'stage', stage })),
    ...nodes.map((node): GanttRow => ({ type: 'node', node })),
  ];
  return others.length <= MOST_LEADING_ROWS ? [...others, ...workloads] : [...workloads, ...others];
}
