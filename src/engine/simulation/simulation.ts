import type { Cluster } from '../model/cluster.js';
import { ApiServer } from './api-server.js';
import { ControllerManager } from './controllers/manager.js';
import { EventQueue } from './event-queue.js';
import { Kubelets } from './kubelets.js';
import { NodeController } from './node-controller.js';
import { Recorder } from './recorder.js';
import { SchedulingQueue } from './scheduling-queue.js';
import type { Session } from './session.js';

export interface SimulationOptions {
  readonly timeline?: boolean;
  /** True by default. */
  readonly preemption?: boolean;
}

/**
 * A control plane in virtual time, from second zero. Set something in motion, then `run` it until nothing more changes.
 * Controllers stay asleep until one of their pods is touched, so its cost is that of what happens, not of the cluster.
 */
export class Simulation {
  readonly cluster: Cluster;
  readonly clock: EventQueue;
  readonly recorder: Recorder;
  readonly api: ApiServer;
  readonly kubelets: Kubelets;
  readonly queue: SchedulingQueue;
  readonly controllers: ControllerManager;
  readonly nodes: NodeController;

  constructor(
    readonly session: Session,
    { timeline = false, preemption = true }: SimulationOptions = {},
  ) {
    this.cluster = session.cluster;
    this.clock = new EventQueue(() => session.host.checkpoint());
    this.recorder = new Recorder(this.clock, timeline);
    this.api = new ApiServer(this);
    this.kubelets = new Kubelets(this);
    this.queue = new SchedulingQueue(this, preemption);
    this.controllers = new ControllerManager(this);
    this.nodes = new NodeController(this);
  }

  /** The present, in milliseconds since the epoch. */
  get time(): number {
    return this.cluster.takenAt + this.clock.now;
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
