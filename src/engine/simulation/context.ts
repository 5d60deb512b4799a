import type { Cluster } from '../model/cluster.js';
import type { EventQueue } from './event-queue.js';
import type { Events } from './events.js';
import type { Session } from './session.js';

/** What every part of a simulation is given. */
export interface Context {
  readonly session: Session;
  readonly cluster: Cluster;
  readonly clock: EventQueue;
  readonly events: Events;
}
