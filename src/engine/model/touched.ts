import type { Workload } from './workload.js';

/** What a question's simulations have acted on, its trials included. */
export class Touched {
  /** Those for which a pod was to be placed. */
  readonly placed = new Set<Workload>();
  /** Those of which a pod was to be evicted. */
  readonly evicted = new Set<Workload>();
  /** The instance types of the nodes that were added. */
  readonly addedTypes = new Set<string | null>();
}
