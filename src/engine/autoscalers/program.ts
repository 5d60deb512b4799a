import type { AutoscalerKind } from '../contract/autoscaling.js';
import type { Cluster } from '../model/cluster.js';
import type { Autoscaler } from '../simulation/scaling/autoscaler.js';

/** An autoscaler that Stowage knows. A new one is a folder that exports this, and a line in `index.ts`. */
export interface AutoscalerProgram {
  readonly kind: AutoscalerKind;
  /** Whether the snapshot holds its objects. Every simulation asks, so it must cost next to nothing. */
  isShownBy(cluster: Cluster): boolean;
  /**
   * As the cluster's objects and settings are now; changes can replace both. It is called often, and should remember.
   */
  configuredIn(cluster: Cluster): Autoscaler;
}
