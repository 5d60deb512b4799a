import { compareText } from '../base/collections.js';
import type { OwnClaims } from './device-claim.js';
import type { ClusterNode } from './node.js';
import type { PodShape } from './pod-shape.js';
import type { Controller, Workload } from './workload.js';

export const NO_CLAIMS: readonly string[] = [];

/** The kubelet rejects the pod for its operating system, or its disk is attached to another node. */
export type HoldUp = 'SYSTEM' | 'VOLUME';

/** What the snapshot says of a pod that is not simply running. */
export interface PodNotes {
  /** The message of its PodScheduled condition. */
  readonly schedulerMessage?: string;
  /** Why a container waits, such as CrashLoopBackOff. */
  readonly waitingReason?: string;
  /** The node that it is bound to, where the snapshot lacks that node. */
  readonly missingNode?: string;
  /** Finalizers that no modelled controller removes. */
  readonly finalizers?: readonly string[];
  readonly mirror?: boolean;
  readonly deletionCost?: number;
}

/** A pod. Change it only through `Cluster` or the journal. Times are milliseconds since the epoch. */
export class Pod {
  node: ClusterNode | null = null;
  nominatedNode: ClusterNode | null = null;
  /** The only node that a DaemonSet's pod may take. */
  pinnedTo: string | null = null;
  /** The names of its claims, those of its ephemeral volumes included. */
  claims: readonly string[] = NO_CLAIMS;
  /** The resource claims that were made for it. */
  ownClaims: OwnClaims | null = null;
  phase = 'Pending';
  ready = false;
  /** Ready for the controller's `minReadySeconds`. */
  available = false;
  /** Bound to a node that has no address left for it. */
  withoutIp = false;
  /** What else keeps it from starting on its node. */
  holdUp: HoldUp | null = null;
  /** Made from an earlier template of its StatefulSet or DaemonSet. */
  outdated = false;
  /** Its `deletionTimestamp`: when the grace period ends. */
  deadline: number | null = null;
  preempted = false;
  gone = false;
  /** Created by a question, and so not in the snapshot. */
  simulated = false;
  createdAt = 0;
  startedAt: number | null = null;
  readyAt: number | null = null;
  /** From binding to Ready, where the snapshot shows it. */
  startupSeconds: number | null = null;
  restarts = 0;
  notes: PodNotes | null = null;
  uid = '';

  constructor(
    /** Unique, and higher for each pod that is created. */
    readonly serial: number,
    readonly name: string,
    /** It changes only on binding, which can add labels. */
    public shape: PodShape,
    readonly controller: Controller,
  ) {}

  get namespace(): string {
    return this.shape.namespace;
  }

  get id(): string {
    return `${this.shape.namespace}/${this.name}`;
  }

  get workload(): Workload {
    return this.controller.workload;
  }

  get finished(): boolean {
    return this.phase === 'Succeeded' || this.phase === 'Failed';
  }

  get terminating(): boolean {
    return this.deadline !== null;
  }

  /** Counted by its controller as one of the replicas. */
  get active(): boolean {
    return this.deadline === null && !this.finished;
  }

  get healthy(): boolean {
    return this.ready && this.deadline === null;
  }

  /** It has a node, and will not run there as things stand. */
  get cannotStart(): boolean {
    return this.withoutIp || this.holdUp !== null;
  }

  /** A DaemonSet's pod or a static one, which is of no use anywhere else. */
  get belongsToNode(): boolean {
    return this.controller.type.perNode || this.notes?.mirror === true;
  }

  get bound(): boolean {
    return this.node !== null || this.notes?.missingNode !== undefined;
  }
}

/** As the API server lists pods. */
export function byPodId(a: Pod, b: Pod): number {
  return compareText(a.shape.namespace, b.shape.namespace) || compareText(a.name, b.name) || a.serial - b.serial;
}
