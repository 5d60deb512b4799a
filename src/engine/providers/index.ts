export { checkProviderSettings } from './check-settings.js';
export { detectProvider, podNetworkOf, type DetectedProvider } from './detect.js';
export { instanceTypes, maxPods } from './max-pods.js';
export { caveatsOfNewNodes, nodesLeftInRanges } from './new-node-caveats.js';
export type { PodNetwork } from '../model/pod-network.js';
export { HOSTNAME_LABEL, instanceTypeOf, isControlPlane, ZONE_LABEL, zoneOf } from './node-facts.js';
export { kindOfNode, MAX_NEW_NODES, nodeModels, zonesOfNewNodes } from './node-models.js';
export { KARPENTER_POOL_LABEL, nodePoolsOf, poolOf, type NodePool } from './pools.js';
export { isServerless } from './registry.js';
