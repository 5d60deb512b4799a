import { GPU, HOSTNAME, present, ZONE } from './objects.js';
import { nodeSelectorTerm } from './placement-rules.js';
import type { Random } from './random.js';

interface PluginSet {
  readonly enabled?: readonly { readonly name: string; readonly weight?: number }[];
  readonly disabled?: readonly { readonly name: string }[];
}

export interface Profile {
  readonly schedulerName?: string;
  readonly plugins?: Readonly<Record<string, PluginSet | undefined>>;
  readonly pluginConfig?: readonly object[];
}

export const DEFAULT_WEIGHTS = {
  TaintToleration: 3,
  NodeAffinity: 2,
  PodTopologySpread: 2,
  InterPodAffinity: 2,
  NodeResourcesFit: 1,
  NodeResourcesBalancedAllocation: 1,
  ImageLocality: 1,
};

const SHAPES = [
  [
    { utilization: 0, score: 0 },
    { utilization: 100, score: 10 },
  ],
  [
    { utilization: 0, score: 10 },
    { utilization: 100, score: 0 },
  ],
  [
    { utilization: 10, score: 2 },
    { utilization: 65, score: 9 },
    { utilization: 90, score: 0 },
  ],
];

function scoredResources(random: Random, maxWeight: number): object[] | undefined {
  const names = random.some(['cpu', 'memory', 'ephemeral-storage', GPU], 1, 4);
  return random.maybe(0.7, () => names.map((name) => ({ name, weight: random.int(1, maxWeight) })));
}

function fitArgs(random: Random): object {
  const type = random.pick(['LeastAllocated', 'MostAllocated', 'RequestedToCapacityRatio']);
  const requestedToCapacityRatio = type === 'RequestedToCapacityRatio' ? { shape: random.pick(SHAPES) } : undefined;
  return {
    scoringStrategy: { type, resources: scoredResources(random, 5), requestedToCapacityRatio },
    ...random.maybePick(0.2, [{ ignoredResources: [GPU] }, { ignoredResourceGroups: ['example.com'] }]),
  };
}

function spreadArgs(random: Random): object {
  const defaultConstraints = random.some([ZONE, HOSTNAME, 'rack'], 0, 2).map((topologyKey) => ({
    topologyKey,
    maxSkew: random.int(1, 3),
    whenUnsatisfiable: random.pick(['DoNotSchedule', 'ScheduleAnyway']),
  }));
  return { defaultingType: 'List', defaultConstraints };
}

function addedAffinity(random: Random): object {
  return {
    requiredDuringSchedulingIgnoredDuringExecution: random.maybe(0.5, () => ({
      nodeSelectorTerms: random.times(2, 3, () => nodeSelectorTerm(random)),
    })),
    preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 30, preference: nodeSelectorTerm(random) }],
  };
}

export function generateProfile(random: Random): Profile {
  const [first, second, third] = random.some(Object.keys(DEFAULT_WEIGHTS), 3, 3) as [string, string, string];
  const reweighted = (name: string): PluginSet['enabled'] =>
    random.maybe(0.5, () => [{ name, weight: random.int(1, 9) }]);
  const dropped = random.maybePick(0.2, ['NodePorts', 'VolumeZone', 'TaintToleration', 'InterPodAffinity']);
  const configure = (probability: number, name: string, args: object): object | undefined =>
    random.maybe(probability, () => ({ name, args }));
  return {
    schedulerName: 'default-scheduler',
    plugins: {
      multiPoint: {
        enabled: reweighted(first),
        disabled: dropped && dropped !== first && dropped !== second ? [{ name: dropped }] : undefined,
      },
      score: { enabled: reweighted(second), disabled: random.maybe(0.4, () => [{ name: third }]) },
    },
    pluginConfig: present([
      configure(0.8, 'NodeResourcesFit', fitArgs(random)),
      configure(0.4, 'NodeResourcesBalancedAllocation', { resources: scoredResources(random, 1) }),
      configure(0.5, 'PodTopologySpread', spreadArgs(random)),
      configure(0.25, 'NodeAffinity', { addedAffinity: addedAffinity(random) }),
      configure(0.4, 'InterPodAffinity', {
        hardPodAffinityWeight: random.pick([0, 1, 40]),
        ignorePreferredTermsOfExistingPods: random.chance(0.5),
      }),
    ]),
  };
}
