import { getOrCreate } from '../../../../src/engine/base/collections.js';
import type { TimelineEvent } from '../../../../src/engine/contract/timeline.js';
import { nameOf } from '../../../../src/engine/headline/index.js';

/** What the timeline says of one pod. A StatefulSet's new pod has the old one's name, and a life of its own. */
export interface Life {
  pod: string;
  workload: string;
  node?: string;
  created?: number;
  scheduled?: number;
  ready?: number;
  rejections: TimelineEvent[];
  removed?: number;
  gone?: number;
  isPreempted?: boolean;
  /** No drain took it, so it stopped with its node. */
  outage?: { from: number; to?: number };
  /** Why it finds no node. */
  problem?: string;
  replacement?: Life;
}

export const keyOf = (workload: TimelineEvent['workload']): string => (workload ? nameOf(workload) : '');

/** kubectl asks again after a budget's 429, and gives up at any other error. */
export const isRetried = ({ status }: TimelineEvent): boolean => status === 429;

function record(life: Life, event: TimelineEvent): void {
  const { type, atSeconds } = event;
  life.node = event.node ?? life.node;
  if (type === 'POD_CREATED') life.created = atSeconds;
  else if (type === 'POD_SCHEDULED') life.scheduled = atSeconds;
  else if (type === 'POD_READY' && life.outage) life.outage.to = atSeconds;
  else if (type === 'POD_READY') life.ready = atSeconds;
  else if (type === 'POD_GONE') life.gone = atSeconds;
  else if (type === 'EVICTION_REJECTED') life.rejections.push(event);
  else if (type === 'POD_UNSCHEDULABLE') life.problem = event.message ?? undefined;
  else if (type === 'POD_EVICTED' || type === 'POD_DELETED' || type === 'POD_PREEMPTED') {
    life.removed ??= atSeconds;
    life.isPreempted ??= type === 'POD_PREEMPTED';
    if (life.outage) life.outage.to ??= atSeconds;
  }
}

/**
 * The pods that are told to leave, or that stop with their node. A new pod replaces its namesake, or else the one of
 * its workload that left first.
 */
export function departures(timeline: readonly TimelineEvent[]): Life[] {
  const living = new Map<string, Life>();
  const residents = new Map<string | null, Set<Life>>();
  const leaving = new Set<Life>();
  const unreplaced = new Map<string, Life[]>();
  for (const event of timeline) {
    const { pod, type, node, atSeconds } = event;
    for (const life of type === 'NODE_LOST' ? (residents.get(node) ?? []) : []) {
      if (life.removed !== undefined) continue;
      life.outage = { from: atSeconds };
      leaving.add(life);
    }
    if (pod === null) continue;
    const workload = keyOf(event.workload);
    const life = (type === 'POD_CREATED' ? undefined : living.get(pod)) ?? { pod, workload, rejections: [] };
    const wasRemoved = life.removed !== undefined;
    living.set(pod, life);
    getOrCreate(residents, node, () => new Set<Life>()).add(life);
    record(life, event);
    if (life.removed !== undefined || life.rejections.length > 0) leaving.add(life);

    const queue = getOrCreate(unreplaced, workload, (): Life[] => []);
    if (!wasRemoved && life.removed !== undefined) queue.push(life);
    if (type === 'POD_CREATED') {
      const namesake = queue.findIndex((old) => old.pod === pod);
      const [replaced] = queue.splice(Math.max(namesake, 0), 1);
      if (replaced) replaced.replacement = life;
    }
  }
  return [...leaving];
}
