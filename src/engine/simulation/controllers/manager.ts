import { getOrCreate } from '../../base/collections.js';
import type { Pod } from '../../model/pod.js';
import type { WorkloadKind } from '../../model/workload-kinds/workload-kind.js';
import { byWorkload, type Workload } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { Phase } from '../event-queue.js';
import type { Reconciler, WorkloadController } from './controller.js';
import { warnAboutCopying } from './copying.js';
import { CLUSTER_CONTROLLERS, controllerFor, WORKLOAD_CONTROLLERS } from './index.js';

/** Starts the controllers, and runs a workload's own once for each instant in which something of its own has changed. */
export class ControllerManager {
  private dirty = new Set<Workload>();
  private readonly suspended = new Set<Workload>();
  private readonly started = new Map<WorkloadController, Reconciler>();
  private readonly byKind = new Map<WorkloadKind, Reconciler>();

  constructor(private readonly plane: ControlPlane) {
    for (const start of CLUSTER_CONTROLLERS) start(plane);
    for (const controller of WORKLOAD_CONTROLLERS) this.started.set(controller, controller.start(plane));
    const { workloadChanged, podCreated, podAvailable, podTerminating, podEnded } = plane.events;
    podCreated.on((pod) => {
      if (pod.controller.template === null) warnAboutCopying(plane.session, pod);
    });
    workloadChanged.on((workload) => this.workloadChanged(workload));
    for (const signal of [podCreated, podAvailable, podTerminating, podEnded])
      signal.on((pod: Pod) => this.podChanged(pod));
  }

  /** Keeps a workload's controller from acting in this simulation. */
  suspend(workload: Workload): void {
    this.suspended.add(workload);
  }

  syncSoon(workload: Workload): void {
    if (this.dirty.size === 0) this.plane.clock.after(0, Phase.CONTROLLERS, () => this.syncAll());
    this.dirty.add(workload);
  }

  private workloadChanged(workload: Workload): void {
    const { current } = workload;
    if (current) this.reconciler(current.type).specChanged?.(current);
    this.syncSoon(workload);
  }

  private podChanged(pod: Pod): void {
    this.reconciler(pod.controller.type).podChanged?.(pod);
    this.syncSoon(pod.workload);
  }

  private syncAll(): void {
    const workloads = [...this.dirty].sort((a, b) => byWorkload(a.ref, b.ref));
    this.dirty = new Set();
    for (const workload of workloads) {
      if (workload.deleted || this.suspended.has(workload)) continue;
      this.reconciler(workload.type).syncWorkload?.(workload);
      for (const controller of workload.controllers) {
        if (controller.exists) this.reconciler(controller.type).sync?.(controller);
      }
    }
  }

  private reconciler(kind: WorkloadKind): Reconciler {
    return getOrCreate(this.byKind, kind, () => this.started.get(controllerFor(kind)) ?? {});
  }
}
