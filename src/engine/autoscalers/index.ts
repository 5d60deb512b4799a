import type { Cluster } from '../model/cluster.js';
import type { Autoscaler } from '../simulation/scaling/autoscaler.js';
import { clusterAutoscaler } from './cluster-autoscaler/index.js';
import { karpenter } from './karpenter/index.js';
import type { AutoscalerProgram } from './program.js';

/** Where a cluster runs several, the first one is simulated. */
const PROGRAMS: readonly AutoscalerProgram[] = [karpenter, clusterAutoscaler];

/**
 * The autoscaler that the settings name, or else the one that the snapshot shows. Pools that merely have bounds are
 * taken for cluster-autoscaler's only where the question `insists` on autoscaling.
 */
export function autoscalerIn(cluster: Cluster, insists = false): Autoscaler | null {
  const { autoscaler, nodePools } = cluster.settings;
  const hasBounds = insists && nodePools?.some(({ maxNodes }) => maxNodes !== undefined);
  const kind =
    autoscaler?.kind ??
    PROGRAMS.find((program) => program.isShownBy(cluster))?.kind ??
    (hasBounds ? 'CLUSTER_AUTOSCALER' : 'NONE');
  return PROGRAMS.find((program) => program.kind === kind)?.configuredIn(cluster) ?? null;
}
