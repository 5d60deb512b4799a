import { groupBy, sumOf } from '../base/collections.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import type { Hints } from './hints.js';
import { NodeTrial } from './framework/node-trial.js';
import {
  type Filter,
  type NodeCheck,
  PASS,
  type Profile,
  type QueueingHint,
  UNRESOLVABLE,
} from './framework/plugin.js';
import type { Indifference } from './indifference.js';
import { inQueueOrder } from './queue-order.js';

/**
 * Pending pods of the snapshot that are alike in size, priority, rules for nodes and what wakes them. While no node could
 * take one of them, not even by preemption, an attempt changes nothing, and one proof stands for all their attempts.
 */
export class Cohort {
  private readonly filters: readonly Filter[];
  private checks: readonly NodeCheck[] = [];
  private version = -1;
  /** The feed's position when no node could take them. Since then, only a node that was eased can. */
  private provedAt = -Infinity;
  /** The node that last stood against that. */
  private witness: ClusterNode | undefined;

  constructor(
    private readonly cluster: Cluster,
    private readonly profile: Profile,
    /** In the order of the queue. */
    readonly pods: readonly [Pod, ...Pod[]],
    readonly hints: readonly QueueingHint[],
  ) {
    this.filters = profile.filters.filter(({ localInputsOf }) => localInputsOf);
  }

  /** Under `indifference`, it also holds wherever else its pods might have gone. */
  isHopeless(indifference: Indifference | null): boolean {
    const { feed, nodes } = this.cluster;
    this.prepare();
    if (this.provedAt === feed.position) return true;
    if (this.witness && this.couldTake(this.witness, indifference)) return false;
    this.witness = (feed.easedSince(this.provedAt) ?? nodes.all).find((node) => this.couldTake(node, indifference));
    if (this.witness === undefined && indifference === null) this.provedAt = feed.position;
    return this.witness === undefined;
  }

  private prepare(): void {
    const { cluster, profile, pods } = this;
    const version = sumOf(this.filters, (filter) => filter.version(cluster));
    if (version === this.version) return;
    this.version = version;
    this.provedAt = -Infinity;
    this.checks = this.filters.flatMap((filter) => {
      const prepared = filter.prepare(pods[0], cluster, profile);
      return prepared && 'status' in prepared ? prepared : [];
    });
  }

  private couldTake(node: ClusterNode, indifference: Indifference | null): boolean {
    const { cluster, checks } = this;
    if (!node.present || cluster.nodes.indexed[node.index] !== node) return false;
    // The next attempt takes a nomination back.
    if (node.nominated.some((pod) => this.pods.includes(pod))) return true;
    const failed = checks.find((check) => check.status(node) !== PASS);
    if (failed === undefined) return true;
    const { priority } = this.pods[0].shape;
    const placed = indifference?.placedOn(node) ?? [];
    if (placed.length === 0 && priority <= cluster.shapes.lowestPriority) return false;
    if (failed.status(node) === UNRESOLVABLE) return false;
    const absent = node.pods.filter((pod) => pod.shape.priority < priority || placed.includes(pod));
    if (absent.length === 0) return false;
    return NodeTrial.run({ cluster, tallies: [] }, node, (trial) => {
      for (const pod of absent) trial.remove(pod);
      return checks.every((check) => check.status(node) === PASS);
    });
  }
}

/** The pods that were Pending in the snapshot, whether or not they still are. */
export interface Backlog {
  readonly cohorts: readonly Cohort[];
  readonly singles: readonly Pod[];
}

export function backlogOf(cluster: Cluster, hints: Hints, profileOf: (pod: Pod) => Profile): Backlog {
  const likeness = (pod: Pod): string => {
    const profile = profileOf(pod);
    const { schedulerName, schedulingGates } = pod.shape.spec;
    const inputs = profile.filters.map((filter) => filter.localInputsOf?.(pod));
    const standing = [pod.shape.priority, pod.belongsToNode, schedulerName, schedulingGates];
    return JSON.stringify([standing, inputs, hints.of(pod, profile)]);
  };
  // An attempt that fails can still free such a pod's devices.
  const isSingle = ({ shape }: Pod): boolean => shape.spec.resourceClaims !== undefined;
  const { uploaded } = cluster.pending;
  const groups = groupBy(uploaded.filter((pod) => !isSingle(pod)).sort(inQueueOrder), likeness);
  const cohorts = [...groups.values()].flatMap(([first, ...rest]) =>
    first ? new Cohort(cluster, profileOf(first), [first, ...rest], hints.of(first, profileOf(first))) : [],
  );
  return { cohorts, singles: uploaded.filter(isSingle) };
}
