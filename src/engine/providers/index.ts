export { checkProviderSettings } from './check-settings.js';
export { detectProvider, podNetworkOf, type DetectedProvider } from './detect.js';
export { instanceTypes, maxPods } from './max-pods.js';
export type { PodNetwork } from './network.js';
export { instanceTypeOf, isControlPlane, zoneOf } from './node-facts.js';
export { kindOfNode, MAX_NEW_NODES, nodeModels } from './node-models.js';
export { nodePoolsOf, poolOf, type NodePool } from './pools.js';
export { isServerless } from './registry.js';
