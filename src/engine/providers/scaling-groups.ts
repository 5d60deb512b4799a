import type { NodeObject } from '../kubernetes/index.js';
import type { ScalingGroupRules } from './provider.js';
import { ALL_PROVIDERS } from './registry.js';

/** How the cloud of these nodes names its scaling groups, and runs cluster-autoscaler. */
export function scalingGroupRules(nodes: readonly NodeObject[]): ScalingGroupRules {
  return ALL_PROVIDERS.find((provider) => nodes.some((node) => provider.owns(node)))?.scalingGroups ?? {};
}
