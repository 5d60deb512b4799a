import type { AutoscalerKind } from '../../contract/autoscaling.js';
import type { Fix, Warning } from '../../contract/common.js';
import type { NodeFate } from '../../contract/scale-down.js';
import type { NodeObject, PodDisruptionBudget } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { ControlPlane } from '../control-plane.js';
import type { Session } from '../session.js';

/** A node to launch. */
export interface NodeOrder {
  readonly pool: string;
  /** As it is once it is Ready. It gets its name and its hostname label when it is launched. */
  readonly object: NodeObject;
  /** From now until it is Ready. */
  readonly provisionSeconds: number;
  /** The node whose CSI drivers and attach limits it gets. */
  readonly like?: ClusterNode;
  /**
   * Of nodes that are due at one time, each cohort joins and is filled before the next, as real ones come one by one.
   */
  readonly cohort?: string;
  /** Why the real node may be another. */
  readonly uncertainty?: string;
}

/** The cloud, as an autoscaler sees it. */
export interface Fleet {
  readonly plane: ControlPlane;
  /** The nodes that have been launched and are not Ready yet. They are in the node table, but not `present`. */
  readonly upcoming: ReadonlySet<ClusterNode>;
  /** How many more nodes the question may launch. */
  readonly room: number;
  /** Orders beyond `room` are dropped, with a warning. The nodes join by themselves, DaemonSet pods first. */
  launch(orders: readonly NodeOrder[]): ClusterNode[];
}

/** When pods were found to have no node, since the autoscaler last looked. In the simulation's milliseconds. */
export interface Wait {
  readonly firstAt: number;
  readonly lastAt: number;
}

export interface ScaleUp {
  /** For each pod that gets no node: why, in the program's own words. */
  readonly refusals: ReadonlyMap<Pod, string>;
  /** After how many milliseconds to look again although nothing has happened. Set it only after progress. */
  readonly againAfter?: number;
}

/** What becomes of a node, and what is behind that. */
export interface Fate extends Pick<NodeFate, 'action' | 'reason' | 'message'> {
  readonly goneAtSeconds?: number;
  /** Untried ways out for a node that is kept, the least drastic first. */
  readonly remedies?: readonly Fix[];
  /** Where a disruption budget keeps it. The question knows the ways out of that. */
  readonly held?: { readonly pod: Pod; readonly budget: PodDisruptionBudget };
  /** Where no other node takes one of its pods. The question knows the ways out of that too. */
  readonly stranded?: Pod;
}

/** Nodes that it takes away together. */
export interface RenewalWave {
  readonly nodes: readonly ClusterNode[];
  readonly added: readonly ClusterNode[];
  readonly startedAtSeconds: number;
  /** When the new nodes are up, and the drains begin. */
  readonly drainedFromSeconds: number;
}

export interface Renewal {
  readonly waves: readonly RenewalWave[];
  readonly kept: ReadonlyMap<ClusterNode, Fate>;
}

/** The most that a pool's nodes may have of a resource, in all. */
export interface PoolLimit {
  readonly pool: string;
  /** Or `nodes`. */
  readonly resource: string;
  readonly most: number;
  /** Zero for a node of another pool. */
  readonly shareOf: (node: ClusterNode) => number;
}

/** A program that adds and removes nodes, as one cluster has it configured. It keeps no state of a question. */
export interface Autoscaler {
  readonly kind: AutoscalerKind;
  /** As people write it. */
  readonly name: string;
  /** What could not be understood of its configuration. */
  readonly warnings: readonly Warning[];
  /** When it looks at the waiting pods. It is asked again at that time, since more may have come. */
  looksAt(wait: Wait, fleet: Fleet): number;
  /**
   * Launches nodes for the pods that kube-scheduler has refused. DaemonSet, gated and nominated pods are not among
   * them.
   */
  scaleUp(fleet: Fleet, pods: readonly Pod[]): ScaleUp;
  /** Untried changes that might bring a node for a pod that it has refused. Each list is one change, ever stronger. */
  remedies(session: Session, pod: Pod): Fix[][];
  /**
   * Leaves it alone until nothing more changes, and leaves the cluster so. A node that is left out is not autoscaled.
   */
  scaleDown(session: Session, patienceSeconds: number): ReadonlyMap<ClusterNode, Fate>;
  /** Replaces these nodes as it does outdated ones, until nothing more changes. Absent where it never does that. */
  replaceDrifted?(fleet: Fleet, nodes: readonly ClusterNode[]): Renewal;
  /** How many nodes its bounds allow a pool, if they are like these, which are all that the pool has. */
  mostNodesLike(members: readonly ClusterNode[]): number;
  /** Absent where its pools are bounded by their number of nodes alone. */
  poolLimits?(): PoolLimit[];
  /** The nodes that a pod, budget or annotation keeps, however idle they become. It changes nothing. */
  pinnedNodes(session: Session): ReadonlyMap<ClusterNode, Fate>;
}
