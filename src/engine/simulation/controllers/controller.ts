import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import type { GroupKind } from '../../model/workload-kinds/workload-kind.js';
import type { Controller, Workload, WorkloadObject } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import type { PodOrder } from '../pod-factory.js';

/** Signs up for events at the start of each simulation. It must cost next to nothing until one of them comes. */
export type ClusterController = (plane: ControlPlane) => void;

/** A workload controller at work in one simulation. It is called only for the kinds that it manages. */
export interface Reconciler {
  /** Once in each instant in which something of the workload has changed, before its controllers are synced. */
  syncWorkload?(workload: Workload): void;
  /** Creates and deletes pods. Each that it touches brings on another sync. */
  sync?(controller: Controller): void;
  specChanged?(controller: Controller): void;
  podChanged?(pod: Pod): void;
}

/** What keeps the pods of some kinds of workload. Whatever it leaves out is done as for a ReplicaSet. */
export interface WorkloadController<O extends WorkloadObject = WorkloadObject> {
  readonly manages: readonly GroupKind[];
  start(plane: ControlPlane): Reconciler;
  /** Stores an applied object, and returns the controller that is to make the pods of its version. */
  write?(cluster: Cluster, workload: Workload, object: O, isNewVersion: boolean): Controller;
  /** The order for the pod that it would make next. */
  readonly nextOrder?: (cluster: Cluster, controller: Controller) => PodOrder | null;
  /** How many pods it wants, where no field of its object says. */
  readonly wantedPods?: (cluster: Cluster, controller: Controller) => number;
  /** The order for its replica of this number, from zero, where replicas differ. */
  readonly numberedOrder?: (cluster: Cluster, controller: Controller, number: number) => PodOrder | null;
  /** Whether its update strategy leaves this outdated pod as it is. */
  readonly keepsOutdated?: (pod: Pod) => boolean;
}
