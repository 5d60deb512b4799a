import type { NodeAffinity, TopologySpreadConstraint } from '../../kubernetes/index.js';

export interface WeightedResource {
  readonly name: string;
  readonly weight: number;
}

export type ScoreShape = readonly { readonly utilization: number; readonly score: number }[];

export interface ScoringStrategy {
  readonly type: 'LeastAllocated' | 'MostAllocated' | 'RequestedToCapacityRatio';
  readonly resources: readonly WeightedResource[];
  readonly shape: ScoreShape;
}

/** A profile's `pluginConfig`, with its defaults filled in. Mirrors pkg/scheduler/apis/config/types_pluginargs.go. */
export interface PluginArguments {
  readonly strategy: ScoringStrategy;
  readonly ignoredResources: readonly string[];
  readonly ignoredResourceGroups: readonly string[];
  readonly balancedResources: readonly string[];
  readonly storageShape: ScoreShape;
  readonly defaultConstraints: readonly TopologySpreadConstraint[];
  readonly hasSystemConstraints: boolean;
  readonly hardPodAffinityWeight: number;
  readonly ignoresPreferredTermsOfExistingPods: boolean;
  readonly addedAffinity: NodeAffinity | undefined;
}
