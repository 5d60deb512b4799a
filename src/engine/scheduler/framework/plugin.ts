import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { DomainTally } from './domain-tally.js';
import type { Profile } from '../profile.js';

export const PASS = 0;
/** A refusal that removing pods of lower priority may cure. */
export const RESOLVABLE = 1;
export const UNRESOLVABLE = 2;
export type Status = typeof PASS | typeof RESOLVABLE | typeof UNRESOLVABLE;

/** Returned by `prepare` where the plugin has nothing to say about a pod. */
export const SKIP = null;

/**
 * A prepared plugin declares what its result depends on, and that is all that the fast path knows of it:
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
  status(node: ClusterNode): Status;
  /** For a node that fails: the scheduler's words. */
  messages(node: ClusterNode): readonly string[];
  /** For one of those messages: the figures, label or pod behind it. */
  detail(node: ClusterNode, message: string): string;
  /** For a node that fails: the error, if any, with which the scheduler then gives up, in place of its message. */
  readonly error?: (node: ClusterNode) => string | undefined;
  /** Where the pod names its nodes: those, by name. No other node can pass. */
  readonly only?: readonly ClusterNode[];
}

/** A PreFilter's refusal of the whole pod. */
export interface PodRejection {
  readonly rejection: string;
  readonly detail: string;
}

export interface Filter {
  /** The plugin's name in Kubernetes. */
  readonly name: string;
  /** Set where it reads the pod's claims or pin. Other filters are prepared once for all pods of a shape. */
  readonly perPod?: boolean;
  prepare(pod: Pod, cluster: Cluster, profile: Profile): NodeCheck | PodRejection | typeof SKIP;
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
  score(node: ClusterNode): number;
}

/** A score from 0 to 100 that is normalised over the feasible nodes. */
export interface RelativeScore extends Dependencies {
  /** With `key`: the raw score, which may depend only on the node's labels and soft taints. */
  readonly raw?: (node: ClusterNode) => number;
  scoreAll(candidates: Candidates): readonly number[];
}

/** The scheduler gives up on the pod, unless only one node is feasible and no score is needed. */
export interface ScoreError {
  readonly error: string;
}

export interface Scorer {
  readonly name: string;
  readonly defaultWeight: number;
  prepare(pod: Pod, cluster: Cluster, profile: Profile): AbsoluteScore | RelativeScore | ScoreError | typeof SKIP;
}

export const MAX_SCORE = 100;
