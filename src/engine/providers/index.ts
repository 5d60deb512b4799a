export {
  bareBlueprint,
  type Blueprint,
  blueprintOfNode,
  isTransientTaint,
  kindOfNode,
  nodeFrom,
  typicalNode,
} from './blueprint.js';
export { type Catalogue, catalogueOf, type CatalogueType } from './catalogue.js';
export { checkProviderSettings } from './check-settings.js';
export { detectProvider, podNetworkOf, type DetectedProvider } from './detect.js';
export type { KarpenterCloud, NodeClassRules, NodeSize } from './karpenter-cloud.js';
export { KARPENTER_CLOUDS } from './karpenter-clouds.js';
export type { CallTarget, CloudStep, CloudWave, ManagedUpgrade } from './managed-upgrade.js';
export { MANAGED_UPGRADES } from './managed-upgrades.js';
export { instanceTypes, maxPods, providerAskedFor } from './max-pods.js';
export type { PodNetwork } from '../model/pod-network.js';
export {
  ARCH_LABEL,
  CAPACITY_TYPE_LABEL,
  INSTANCE_TYPE_LABEL,
  instanceTypeOf,
  isControlPlane,
  KARPENTER_POOL_LABEL,
  OS_LABEL,
  ZONE_LABEL,
  zoneOf,
} from './node-facts.js';
export { otherKindsIn } from './mixed-pools.js';
export { limitOnNodesLike, type NodeLimit } from './node-limits.js';
export { MAX_NEW_NODES, modelOf, nodeModels, nodesOfModel } from './node-models.js';
export { nodeForPod, podMachinesFor } from './pod-machines.js';
export { nodePoolsOf, poolOf, type NodePool } from './pools.js';
export { type Offering, type Price, sourcesOf, totalOf } from './price-book.js';
export type { PodMachines, PoolTraits, ProviderContext } from './provider.js';
export { providerSizes } from './provider-sizes.js';
export { capacityTypeOf, isServerless } from './registry.js';
export { scalingGroupRules } from './scaling-groups.js';
export { inZone, zonesOf } from './zones.js';
export { limitsCriticalPods } from './gke/critical-pods.js';
