import type { Cluster } from '../model/cluster.js';
import type { Workload } from '../model/workload.js';
import { ApiServer } from './api-server.js';
import type { ControlPlane } from './control-plane.js';
import { ControllerManager } from './controllers/manager.js';
import { EventQueue } from './event-queue.js';
import { Events } from './events.js';
import { Kubelets } from './kubelets.js';
import { NodeApi } from './node-api.js';
import { Recorder } from './recorder.js';
import { Scaler } from './scaling/scaler.js';
import { SchedulingQueue } from './scheduling-queue.js';
import type { Session } from './session.js';
import { Vacancies } from './vacancies.js';

export interface SimulationOptions {
  readonly timeline?: boolean;
  /** True by default. */
  readonly preemption?: boolean;
  /** False keeps the session's autoscaler from acting in this simulation. */
  readonly autoscale?: boolean;
}

/**
 * A control plane in virtual time, from second zero. Set something in motion, then `run` it until nothing more changes.
 * Controllers stay asleep until one of their pods is touched, so its cost is that of what happens, not of the cluster.
 */
export class Simulation implements ControlPlane {
  readonly cluster: Cluster;
  readonly clock: EventQueue;
  readonly events = new Events();
  readonly recorder: Recorder;
  readonly api: ApiServer;
  readonly vacancies: Vacancies;
  readonly kubelets: Kubelets;
  readonly queue: SchedulingQueue;
  readonly controllers: ControllerManager;
  readonly nodes: NodeApi;
  readonly scaler: Scaler | null;

  constructor(
    readonly session: Session,
    { timeline = false, preemption = true, autoscale = true }: SimulationOptions = {},
  ) {
    this.cluster = session.cluster;
    this.clock = new EventQueue(() => session.host.checkpoint(), this.cluster.takenAt);
    this.recorder = new Recorder(this, timeline);
    this.api = new ApiServer(this);
    this.nodes = new NodeApi(this, this.api);
    this.vacancies = new Vacancies(this.events);
    this.kubelets = new Kubelets(this, this.api);
    this.queue = new SchedulingQueue(this, preemption);
    this.controllers = new ControllerManager(this);
    const autoscaler = autoscale ? session.autoscaler : null;
    this.scaler = autoscaler && new Scaler(this, autoscaler, () => this.queue.resumePending());
  }

  syncSoon(workload: Workload): void {
    this.controllers.syncSoon(workload);
  }

  run(): void {
    this.clock.run();
  }
}

/** Lets the pods that already wait take the room that there is, as they would before anything new happens. */
export function settlePendingPods(session: Session): void {
  if (session.cluster.pending.size === 0) return;
  const simulation = new Simulation(session);
  simulation.queue.resumePending();
  simulation.queue.wake();
  simulation.run();
}
