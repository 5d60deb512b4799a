import type { EventFragment, ImpactFragment } from '../../generated/graphql.js';
import { groupBy } from '../../../../src/engine/base/collections.js';

/** What the timeline says of one pod. A StatefulSet's new pod has the old one's name, and a life of its own. */
export interface Life {
  pod: string;
  workload: string;
  node?: string;
  created?: number;
  scheduled?: number;
  ready?: number;
  rejections: EventFragment[];
  removed?: number;
  gone?: number;
  /** Why it finds no node. */
  problem?: string;
  replacement?: Life;
}

/** The drain of a node, or a wave of an upgrade. */
export interface Stage {
  name: string;
  detail: string;
  startedAtSeconds: number | null;
  endedAtSeconds: number | null;
}

export type GanttRow =
  | { type: 'stage'; stage: Stage }
  | { type: 'pod'; life: Life; isFirst: boolean }
  | { type: 'availability'; impact: ImpactFragment };

export const keyOf = (workload: EventFragment['workload']): string =>
  workload ? `${workload.kind} ${workload.namespace}/${workload.name}` : '';

function record(life: Life, event: EventFragment): void {
  const { type, atSeconds } = event;
  life.node = event.node ?? life.node;
  if (type === 'POD_CREATED') life.created = atSeconds;
  else if (type === 'POD_SCHEDULED') life.scheduled = atSeconds;
  else if (type === 'POD_READY') life.ready = atSeconds;
  else if (type === 'POD_GONE') life.gone = atSeconds;
  else if (type === 'EVICTION_REJECTED') life.rejections.push(event);
  else if (type === 'POD_UNSCHEDULABLE') life.problem = event.message ?? undefined;
  else if (type === 'POD_EVICTED' || type === 'POD_DELETED' || type === 'POD_PREEMPTED') life.removed ??= atSeconds;
}

/** The pods that are told to leave. A new pod replaces its namesake, or else the one of its workload that left first. */
export function departures(timeline: readonly EventFragment[]): Life[] {
  const living = new Map<string, Life>();
  const leaving = new Set<Life>();
  const unreplaced = new Map<string, Life[]>();
  for (const event of timeline) {
    const { pod, type } = event;
    if (pod === null) continue;
    const workload = keyOf(event.workload);
    const life = (type === 'POD_CREATED' ? undefined : living.get(pod)) ?? { pod, workload, rejections: [] };
    const wasRemoved = life.removed !== undefined;
    living.set(pod, life);
    record(life, event);
    if (life.removed !== undefined || life.rejections.length > 0) leaving.add(life);

    const queue = unreplaced.get(workload) ?? [];
    unreplaced.set(workload, queue);
    if (!wasRemoved && life.removed !== undefined) queue.push(life);
    if (type === 'POD_CREATED') {
      const namesake = queue.findIndex((old) => old.pod === pod);
      const [replaced] = queue.splice(Math.max(namesake, 0), 1);
      if (replaced) replaced.replacement = life;
    }
  }
  return [...leaving];
}

/** More stages than this would push every workload out of view, so they come last. */
const MOST_LEADING_STAGES = 8;

const isStuck = ({ replacement }: Life): boolean => replacement?.node === undefined;

/** Whether the pod is first told to leave during the stage. */
export function leavesIn({ rejections, removed }: Life, { startedAtSeconds, endedAtSeconds }: Stage): boolean {
  const told = rejections[0]?.atSeconds ?? removed ?? 0;
  return told >= (startedAtSeconds ?? Infinity) && told < (endedAtSeconds ?? Infinity);
}

/** The stages, and each workload's pods with its availability under them. The workloads that fare worst come first. */
export function ganttRows(leaving: Life[], affected: ImpactFragment[], stages: Stage[]): GanttRow[] {
  const impacts = new Map(affected.map((impact) => [keyOf(impact), impact]));
  const workloads = [...groupBy(leaving, ({ workload }) => workload)]
    .map(([workload, lives]) => {
      const impact = impacts.get(workload);
      return { lives, impact, harm: lives.some(isStuck) ? 2 : Number(impact?.downtimeSeconds !== 0) };
    })
    .sort((a, b) => b.harm - a.harm)
    .flatMap(({ lives, impact }): GanttRow[] => {
      const pods = lives.map((life, index): GanttRow => ({ type: 'pod', life, isFirst: index === 0 }));
      return impact ? [...pods, { type: 'availability', impact }] : pods;
    });
  const stageRows = stages.map((stage): GanttRow => ({ type: 'stage', stage }));
  return stages.length <= MOST_LEADING_STAGES ? [...stageRows, ...workloads] : [...workloads, ...stageRows];
}
