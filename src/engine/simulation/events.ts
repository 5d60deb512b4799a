import type { PodDisruptionBudget, Taint } from '../kubernetes/index.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import type { Controller, Workload } from '../model/workload.js';
import type { EvictionRejection } from './eviction-api.js';

/** Who deletes a pod. All but its own controller disrupt it. */
export type Deleter = 'EVICTION' | 'PREEMPTION' | 'NODE' | 'USER' | 'CONTROLLER';

export interface PreemptionRecord {
  readonly preemptor: Pod;
  readonly node: ClusterNode;
  readonly victims: readonly Pod[];
  readonly violatedBudgets: readonly PodDisruptionBudget[];
}

/** One type of event. Listeners hear of it at once, in the order in which they signed up. */
export class Signal<Details extends readonly unknown[]> {
  private readonly listeners: ((...details: Details) => void)[] = [];

  on(listener: (...details: Details) => void): void {
    this.listeners.push(listener);
  }

  emit(...details: Details): void {
    for (const listener of this.listeners) listener(...details);
  }
}

/**
 * All that a simulation's parts can hear of each other: what watches are to a real control plane. A listener that wants
 * to change pods or nodes queues that on the clock, so that every other listener sees the cluster that the event tells of.
 *
 * An evicted replica goes through `podDeleting`, `podTerminating` and, after its shutdown, `podEnding`, `podEnded` and
 * `podGone`. Its successor goes through `podCreated`, `podScheduled`, `podTurningReady` and `podAvailable`.
 */
export class Events {
  /** Its own object was written, or scaled. */
  readonly workloadChanged = new Signal<[workload: Workload]>();

  readonly podCreated = new Signal<[pod: Pod]>();
  /** `isNews` is false where the controller's last pod was refused as well. */
  readonly podRefused = new Signal<[controller: Controller, message: string, isNews: boolean]>();
  /** A new pod has taken the place of a disrupted one. */
  readonly podReplaced = new Signal<[old: Pod, replacement: Pod]>();
  /** After every attempt that finds no node. `isNews` is false where the pod was known to be waiting. The first pod of a hopeless cohort stands for the rest. */
  readonly podUnschedulable = new Signal<[pod: Pod, isNews: boolean]>();
  /** Before the victims are deleted. */
  readonly preempting = new Signal<[preemption: PreemptionRecord]>();
  /** A preemptor waits for these, which were terminating already and are left alone. */
  readonly victimsAwaited = new Signal<[pods: readonly Pod[]]>();
  readonly podScheduled = new Signal<[pod: Pod, node: ClusterNode]>();
  /** Just before the change. */
  readonly podTurningReady = new Signal<[pod: Pod]>();
  /** Just before it stops being Ready for any reason but its deletion. */
  readonly podTurningUnready = new Signal<[pod: Pod]>();
  /** It has been Ready for its controller's `minReadySeconds`. */
  readonly podAvailable = new Signal<[pod: Pod]>();
  /** Just before a deletion. It is `disrupted` if it was a replica that its controller still wanted. */
  readonly podDeleting = new Signal<[pod: Pod, deleter: Deleter, disrupted: boolean]>();
  readonly podTerminating = new Signal<[pod: Pod, graceSeconds: number]>();
  /** Just before it leaves the cluster, whether it was deleted in this simulation or earlier. */
  readonly podEnding = new Signal<[pod: Pod]>();
  /** It has left the cluster. `heldRoom` is false where it had neither a node nor a nomination. */
  readonly podEnded = new Signal<[pod: Pod, heldRoom: boolean]>();
  /** Its object is gone too, which a finalizer can put off. */
  readonly podGone = new Signal<[pod: Pod]>();
  /** A pod that a quota left without its resource claims has them now. */
  readonly claimsCreated = new Signal<[pod: Pod]>();
  readonly quotaFreed = new Signal<[namespace: string]>();

  readonly nodeAdded = new Signal<[node: ClusterNode]>();
  readonly nodeRemoved = new Signal<[node: ClusterNode]>();
  readonly nodeCordoned = new Signal<[node: ClusterNode, wasCordoned: boolean]>();
  readonly nodeUncordoned = new Signal<[node: ClusterNode]>();
  readonly nodeRelabelled = new Signal<[node: ClusterNode]>();
  readonly nodeResized = new Signal<[node: ClusterNode]>();
  readonly nodeTainted = new Signal<[node: ClusterNode, added: readonly Taint[], lifted: readonly Taint[]]>();
  /** Its kubelet has fallen silent, which the control plane has yet to notice. */
  readonly nodeLost = new Signal<[node: ClusterNode]>();
  /** Its kubelet is back. `wereRunning` are the pods that were Ready when it went. */
  readonly nodeRestored = new Signal<[node: ClusterNode, wereRunning: readonly Pod[]]>();

  /** A drain leaves the pod alone. */
  readonly podSkipped = new Signal<[pod: Pod, reason: string]>();
  readonly evictionRejected = new Signal<[pod: Pod, rejection: EvictionRejection]>();
  readonly nodeDrained = new Signal<[node: ClusterNode]>();
}
