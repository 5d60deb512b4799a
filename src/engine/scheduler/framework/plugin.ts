// Plugins as the scheduler's core sees them; define.ts makes them. Mirrors pkg/scheduler/framework/interface.go.
import type { LabelSelector } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { PluginArguments } from './arguments.js';
import type { DomainTally } from './domain-tally.js';

export const PASS = 0;
/** A refusal that removing pods of lower priority may cure. */
export const RESOLVABLE = 1;
export const UNRESOLVABLE = 2;
export type Status = typeof PASS | typeof RESOLVABLE | typeof UNRESOLVABLE;

/** Returned where the plugin has nothing to say about a pod. */
export const SKIP = null;

export const MAX_SCORE = 100;

/**
 * What a prepared plugin's result depends on, which is all that the fast path knows of it:
 *
 * - `key`: only on the node and the pods on it. Equal keys give equal results, so pods share the work.
 * - `tallies`: only on these counts, and on which domains the node is in.
 * - neither: on anything. Every node is then looked at for every pod.
 */
export interface Dependencies {
  readonly key?: string;
  readonly tallies?: readonly DomainTally[];
}

export interface NodeCheck extends Dependencies {
  readonly status: (node: ClusterNode) => Status;
  /** For a node that fails: the scheduler's words. */
  readonly messages: (node: ClusterNode) => readonly string[];
  /** For one of those messages: the figures, label or pod behind it. */
  readonly detail: (node: ClusterNode, message: string) => string;
  /** For a node that fails: the error, if any, with which the scheduler then gives up, in place of its message. */
  readonly error?: (node: ClusterNode) => string | undefined;
  /** Whether such an error ends the attempt even where other nodes fit. */
  readonly aborts?: boolean;
  /** Where the pod is tied to a few nodes: those, by name. No other node can pass. */
  readonly only?: readonly ClusterNode[];
}

/** A PreFilter's refusal of the whole pod. */
export class PodRejection {
  constructor(
    readonly rejection: string,
    readonly detail: string,
    /** The pod is stopped before or after the cycle, so these words are the whole message. */
    readonly isWholeMessage = false,
  ) {}
}

/**
 * What a waiting pod hears of only if a plugin asks. It needs no plugin to hear that room has opened on a node that
 * takes pods, or that a node has come, gone or changed in another way.
 */
export type ClusterEvent =
  | 'NodeCordoned'
  | 'PodArrived'
  | 'PodTerminating'
  | 'PodLeft'
  /** Comes with `PodLeft`, for a pod that had required anti-affinity. */
  | 'AntiAffinityLeft';

/** An event that could let the pod in. One wake too many costs an attempt; one too few leaves the pod Pending. */
export interface QueueingHint {
  readonly on: ClusterEvent;
  /** These narrow down the pods that the event may be about. */
  readonly namespace?: string;
  readonly selector?: LabelSelector;
}

export const whenAnyPodLeaves: readonly QueueingHint[] = [{ on: 'PodLeft' }];

/** The part of a plugin that hands something out. It writes through the journal, and touches the nodes concerned. */
export interface Reservation {
  /** Whether giving the pod a node would reserve anything. */
  isNeeded(pod: Pod, cluster: Cluster): boolean;
  /** Just before a pod that needs it is bound. */
  reserve(pod: Pod, node: ClusterNode, cluster: Cluster): void;
  /** Just before any pod leaves its node, one of the snapshot included. Reverting a fork needs no such call. */
  unreserve?(pod: Pod, node: ClusterNode, cluster: Cluster): void;
}

interface Plugin {
  /** Its name in Kubernetes. */
  readonly name: string;
  /** Whether it is prepared anew for each pod that stands apart from its shape. */
  readonly perPod: boolean;
  /** What was prepared holds until this moves. */
  version(cluster: Cluster): number;
}

export interface Filter extends Plugin {
  readonly reservation?: Reservation;
  prepare(pod: Pod, cluster: Cluster, args: PluginArguments): NodeCheck | PodRejection | typeof SKIP;
  hintFor(pod: Pod, args: PluginArguments): readonly QueueingHint[] | null;
  /** For a local filter that is not `perPod`, and has no wide input: all that it reads of a pod, as plain data. */
  readonly localInputsOf?: (pod: Pod) => object;
}

/** Feasible nodes. Each may stand for several that no relative score can tell apart. */
export interface Candidates {
  readonly nodes: readonly ClusterNode[];
  readonly sizes: readonly number[];
  /** Each node's weighted total of absolute scores, where that is known already. */
  readonly absoluteTotals?: readonly number[];
}

/** A score from 0 to 100 that a node has by itself. */
export interface AbsoluteScore {
  readonly key: string;
  readonly score: (node: ClusterNode) => number;
}

/** A score from 0 to 100 that is normalised over the feasible nodes. */
export interface RelativeScore extends Dependencies {
  /** With `key`: the raw score, which may depend only on the node's labels and soft taints. */
  readonly raw?: (node: ClusterNode) => number;
  readonly scoreAll: (candidates: Candidates) => readonly number[];
}

/** The scheduler gives up on the pod, unless only one node is feasible and no score is needed. */
export class ScoreError {
  constructor(readonly error: string) {}
}

export interface Scorer extends Plugin {
  readonly defaultWeight: number;
  prepare(pod: Pod, cluster: Cluster, args: PluginArguments): AbsoluteScore | RelativeScore | ScoreError | typeof SKIP;
}

/** One profile of a KubeSchedulerConfiguration. */
export interface Profile extends PluginArguments {
  readonly name: string;
  readonly filters: readonly Filter[];
  readonly scorers: readonly { readonly scorer: Scorer; readonly weight: number }[];
  /** Those of every plugin, even one whose filter is off. */
  readonly reservations: readonly Reservation[];
  readonly preempts: boolean;
  readonly deallocatesClaims: boolean;
  /** Plugins and extenders that it uses and that are not modelled. */
  readonly unmodelled: readonly string[];
}
