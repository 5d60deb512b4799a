import { number } from '../../base/words.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { EventQueue } from '../event-queue.js';
import type { NodeOrder } from './autoscaler.js';

/** Without it, a pool that has no limit would grow for as long as there are replicas. */
export const MOST_LAUNCHES = 1000;
export const CAP_MESSAGE = `The simulation stops at ${number(MOST_LAUNCHES)} added nodes; the real autoscaler may add more.`;

export interface Launch {
  readonly order: NodeOrder;
  /** That of the simulation in which it was launched. */
  readonly clock: EventQueue;
  readonly readyAtSeconds: number;
}

interface ScalingRecord {
  /** In the order of their launch. */
  readonly launches: Map<ClusterNode, Launch>;
  /** How many of them each pool has had. */
  readonly counts: Map<string, number>;
  refusals: ReadonlyMap<Pod, string>;
  isCapped: boolean;
  /** A zone in which the cloud has no machine to give. */
  closedZone: string | undefined;
}

/** What the autoscaler has done in this question, across its simulations. It is written through the journal. */
export const scalingOf = derived((): ScalingRecord => ({
  launches: new Map(),
  counts: new Map(),
  refusals: new Map(),
  isCapped: false,
  closedZone: undefined,
}));

/** An autoscaler works out what it can buy once for each object of settings, so a copy of them makes it look again. */
export function closeZone(cluster: Cluster, zone: string): void {
  cluster.journal.set(scalingOf(cluster), 'closedZone', zone);
  cluster.journal.set(cluster, 'settings', { ...cluster.settings });
}

export function isOnLaunchedNode(cluster: Cluster, { node, belongsToNode }: Pod): boolean {
  return node !== null && !belongsToNode && scalingOf(cluster).launches.has(node);
}

/** Why the autoscaler added no node for a Pending pod when it last looked; null if it never did. */
export function refusalOf(cluster: Cluster, pod: Pod | undefined): string | null {
  if (pod === undefined || pod.bound) return null;
  const { refusals, isCapped } = scalingOf(cluster);
  return refusals.get(pod) ?? (isCapped ? CAP_MESSAGE : null);
}
