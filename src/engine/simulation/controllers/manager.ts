import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { byWorkload, type Controller, describeWorkload, type Workload } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { Phase } from '../event-queue.js';
import { DaemonSetController } from './daemon-set.js';
import { syncDeployment } from './deployment.js';
import { JobController } from './job.js';
import { syncReplicaSet } from './replica-set.js';
import { syncStatefulSet } from './stateful-set.js';
import { watchTaints } from './taint-eviction.js';

const FIRST_RETRY = 5;
const LONGEST_RETRY = 1_000_000;

/** Runs a workload's controller once for each instant in which something of its own has changed. */
export class ControllerManager {
  private dirty = new Set<Workload>();
  private readonly daemonSets = new Map<Controller, DaemonSetController>();
  private readonly suspended = new Set<Workload>();
  private readonly jobs: JobController;
  /** When each controller whose pod was refused first failed. */
  private readonly refusedAt = new Map<Controller, number>();

  constructor(private readonly plane: ControlPlane) {
    this.jobs = new JobController(plane);
    const { events } = plane;
    watchTaints(plane);
    events.workloadChanged.on((workload) => this.workloadChanged(workload));
    for (const signal of [events.podCreated, events.podAvailable, events.podTerminating, events.podEnded])
      signal.on((pod: Pod) => this.podChanged(pod));
    for (const signal of [events.nodeAdded, events.nodeRemoved, events.nodeRelabelled, events.nodeTainted])
      signal.on((node: ClusterNode) => this.nodeChanged(node));
    events.podRefused.on((controller) => this.refused(controller));
    events.quotaFreed.on((namespace) => this.quotaFreed(namespace));
    events.podDeleting.on((pod, deleter, disrupted) => {
      if (disrupted && pod.controller.kind === 'Job') this.jobs.podDisrupted(pod, deleter);
    });
  }

  /** Keeps a workload's controller from acting in this simulation. */
  suspend(workload: Workload): void {
    this.suspended.add(workload);
  }

  /** The workload's own object has changed. */
  workloadChanged(workload: Workload): void {
    if (workload.current?.kind === 'DaemonSet') this.daemonSet(workload.current).specChanged();
    this.syncSoon(workload);
  }

  podChanged(pod: Pod): void {
    if (pod.controller.kind === 'DaemonSet') this.daemonSet(pod.controller).podChanged(pod);
    this.syncSoon(pod.workload);
  }

  nodeChanged(node: ClusterNode): void {
    for (const controller of this.plane.cluster.workloads.daemonSets) {
      this.daemonSet(controller).nodeChanged(node);
      this.syncSoon(controller.workload);
    }
  }

  refused(controller: Controller): void {
    if (!this.refusedAt.has(controller)) this.refusedAt.set(controller, this.plane.clock.now);
  }

  /** A refused creation is retried after 5 ms, doubling. Only the first retry after the quota has eased can matter. */
  quotaFreed(namespace: string): void {
    const { clock } = this.plane;
    for (const [controller, since] of this.refusedAt) {
      if (controller.refusal === null) this.refusedAt.delete(controller);
      if (controller.refusal === null || controller.namespace !== namespace) continue;
      this.warnOfBackoff(controller);
      let retryAt = since;
      for (let wait = FIRST_RETRY; retryAt <= clock.now; wait = Math.min(2 * wait, LONGEST_RETRY)) retryAt += wait;
      clock.after(retryAt - clock.now, Phase.CLUSTER, () => this.syncSoon(controller.workload));
    }
  }

  syncSoon(workload: Workload): void {
    if (this.dirty.size === 0) this.plane.clock.after(0, Phase.CONTROLLERS, () => this.syncAll());
    this.dirty.add(workload);
  }

  /** The old ReplicaSet's pods do not wake the new one, and how long that has come to wait is a matter of races. */
  private warnOfBackoff(controller: Controller): void {
    const { workload } = controller;
    if (!workload.controllers.some((other) => other !== controller && other.pods.size > 0)) return;
    const message =
      'A quota refuses new pods until old ones are gone. The ReplicaSet backs off after each refusal, ' +
      'for up to 1000 s, so the rollout can take much longer than is shown.';
    this.plane.session.warnings.add('QUOTA_BACKOFF_NOT_MODELLED', describeWorkload(workload.ref), message);
  }

  private syncAll(): void {
    const workloads = [...this.dirty].sort((a, b) => byWorkload(a.ref, b.ref));
    this.dirty = new Set();
    for (const workload of workloads) {
      if (workload.deleted || this.suspended.has(workload)) continue;
      if (workload.isDeployment) syncDeployment(this.plane, workload);
      else for (const controller of workload.controllers) if (controller.exists) this.sync(controller);
    }
  }

  private sync(controller: Controller): void {
    switch (controller.kind) {
      case 'StatefulSet': {
        syncStatefulSet(this.plane, controller);
        return;
      }
      case 'DaemonSet': {
        this.daemonSet(controller).sync();
        return;
      }
      case 'Job': {
        this.jobs.sync(controller);
        return;
      }
      case 'None':
        // Only a pod from a manifest has a template. It is made once, when any pod of the same name has gone.
        if (controller.template && controller.pods.size === 0) {
          this.plane.api.createPod({ controller, name: controller.name, source: controller.template });
          if (controller.refusal === null) this.plane.cluster.journal.set(controller, 'exists', false);
        }
        return;
      default: {
        syncReplicaSet(this.plane, controller);
        return;
      }
    }
  }

  private daemonSet(controller: Controller): DaemonSetController {
    return getOrCreate(this.daemonSets, controller, () => new DaemonSetController(this.plane, controller));
  }
}
