import type { Labels, NodeObject, Taint } from '../kubernetes/index.js';
import { NO_LABELS } from '../kubernetes/labels.js';
import type { Pod } from './pod.js';

export interface AttachedVolume {
  readonly driver: string;
  readonly handle: string;
}

/** A node. Change it only through `NodeTable` and `Cluster`, which can undo the change. */
export class ClusterNode {
  readonly name: string;
  labels: Labels;
  taints: readonly Taint[];
  cordoned: boolean;
  /** False once it is removed. It keeps its index, so that no array has to move. */
  present = true;
  /** Whether its kubelet answers. Without one, no pod starts here and none finishes terminating. */
  alive: boolean;
  /** Whether one of a question's `changes` added it. */
  isAssumed = false;
  /** The pods that hold room here, terminating ones included. */
  pods: Pod[] = [];
  finishedPods: readonly Pod[] = [];
  /** Pending pods that have preempted here and wait for the room. */
  nominated: readonly Pod[] = [];
  /** For a new node: the one that it was modelled on, whose devices it has too. */
  like: ClusterNode | undefined;
  /** Volumes that are attached although no pod here uses them. */
  idleVolumes: readonly AttachedVolume[] = [];

  constructor(
    /** Its place in the typed arrays. */
    readonly index: number,
    /** The node as it was uploaded or added. */
    readonly object: NodeObject,
    /** How many pods can get an address here; null where no limit is known. */
    public podIps: number | null,
  ) {
    this.name = object.metadata.name;
    this.labels = object.metadata.labels ?? NO_LABELS;
    this.taints = object.spec?.taints ?? [];
    this.cordoned = object.spec?.unschedulable ?? false;
    this.alive = object.status?.conditions?.find(({ type }) => type === 'Ready')?.status !== 'Unknown';
  }
}
