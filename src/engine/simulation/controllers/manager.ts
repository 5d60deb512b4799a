import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { byWorkload, type Controller, describeWorkload, type Workload } from '../../model/workload.js';
import type { Deleter } from '../api-server.js';
import { Phase } from '../event-queue.js';
import type { Simulation } from '../simulation.js';
import { DaemonSetController } from './daemon-set.js';
import { syncDeployment } from './deployment.js';
import { JobController } from './job.js';
import { syncReplicaSet } from './replica-set.js';
import { syncStatefulSet } from './stateful-set.js';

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

  constructor(private readonly simulation: Simulation) {
    this.jobs = new JobController(simulation);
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

  /** Before a replica is deleted by something other than its controller. */
  podDisrupted(pod: Pod, deleter: Deleter): void {
    if (pod.controller.kind === 'Job') this.jobs.podDisrupted(pod, deleter);
  }

  /** Whether a controller's finalizer keeps the pod's object. */
  holds(pod: Pod): boolean {
    return this.jobs.holds(pod);
  }

  nodeChanged(node: ClusterNode): void {
    for (const controller of this.simulation.cluster.workloads.daemonSets) {
      this.daemonSet(controller).nodeChanged(node);
      this.syncSoon(controller.workload);
    }
  }

  refused(controller: Controller): void {
    if (!this.refusedAt.has(controller)) this.refusedAt.set(controller, this.simulation.clock.now);
  }

  /** A refused creation is retried after 5 ms, doubling. Only the first retry after the quota has eased can matter. */
  quotaFreed(namespace: string): void {
    const { clock } = this.simulation;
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
    if (this.dirty.size === 0) this.simulation.clock.after(0, Phase.CONTROLLERS, () => this.syncAll());
    this.dirty.add(workload);
  }

  /** The old ReplicaSet's pods do not wake the new one, and how long that has come to wait is a matter of races. */
  private warnOfBackoff(controller: Controller): void {
    const { workload } = controller;
    if (!workload.controllers.some((other) => other !== controller && other.pods.size > 0)) return;
    const message =
      'A quota refuses new pods until old ones are gone. The ReplicaSet backs off after each refusal, ' +
      'for up to 1000 s, so the rollout can take much longer than is shown.';
    this.simulation.session.warnings.add('QUOTA_BACKOFF_NOT_MODELLED', describeWorkload(workload.ref), message);
  }

  private syncAll(): void {
    const workloads = [...this.dirty].sort((a, b) => byWorkload(a.ref, b.ref));
    this.dirty = new Set();
    for (const workload of workloads) {
      if (workload.deleted || this.suspended.has(workload)) continue;
      if (workload.isDeployment) syncDeployment(this.simulation, workload);
      else for (const controller of workload.controllers) if (controller.exists) this.sync(controller);
    }
  }

  private sync(controller: Controller): void {
    switch (controller.kind) {
      case 'StatefulSet': {
        syncStatefulSet(this.simulation, controller);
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
          this.simulation.api.createPod({ controller, name: controller.name, source: controller.template });
          if (controller.refusal === null) this.simulation.cluster.journal.set(controller, 'exists', false);
        }
        return;
      default: {
        syncReplicaSet(this.simulation, controller);
        return;
      }
    }
  }

  private daemonSet(controller: Controller): DaemonSetController {
    return getOrCreate(this.daemonSets, controller, () => new DaemonSetController(this.simulation, controller));
  }
}
