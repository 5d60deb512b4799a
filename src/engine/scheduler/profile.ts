import type { z } from 'zod';
import type { ClusterSettings } from '../contract/settings.js';
import { InputError } from '../base/input-error.js';
import type { TopologySpreadConstraint } from '../kubernetes/index.js';
import { getOrCreate } from '../base/collections.js';
import { HOSTNAME, ZONE } from '../kubernetes/labels.js';
import {
  PLUGIN_ARGUMENTS,
  type PluginSet,
  profileConfiguration,
  type ProfileConfiguration,
  schedulerConfiguration,
} from './configuration.js';
import { FILTERS } from './filters/index.js';
import type { WeightedResource } from './framework/arguments.js';
import type { Filter, Profile } from './framework/plugin.js';
import { SCORERS } from './scores/index.js';

export const DEFAULT_SCHEDULER = 'default-scheduler';

const DEFAULT_RESOURCES: readonly WeightedResource[] = [
  { name: 'cpu', weight: 1 },
  { name: 'memory', weight: 1 },
];

const SYSTEM_CONSTRAINTS: readonly TopologySpreadConstraint[] = [
  { topologyKey: HOSTNAME, maxSkew: 3, whenUnsatisfiable: 'ScheduleAnyway' },
  { topologyKey: ZONE, maxSkew: 5, whenUnsatisfiable: 'ScheduleAnyway' },
];

const OTHER_BUILT_INS = ['PrioritySort', 'SchedulingGates', 'DefaultPreemption', 'DefaultBinder'];

export interface Profiles {
  readonly byName: ReadonlyMap<string, Profile>;
  /** Also stands in for schedulers that are not configured. */
  readonly standard: Profile;
}

/** Throws an InputError where the cluster's scheduler configuration is invalid. */
export function profilesOf(settings: ClusterSettings, filters = FILTERS): Profiles {
  const { profiles, extenders } = parse(schedulerConfiguration, settings.scheduler ?? {}, 'settings.scheduler');
  const build = (profile: ProfileConfiguration, i: number): Profile =>
    buildProfile(profile, `settings.scheduler.profiles[${i}]`, filters, Boolean(extenders?.length));
  const byName = new Map(profiles.map(build).map((profile) => [profile.name, profile]));
  const standard = getOrCreate(byName, DEFAULT_SCHEDULER, () => build(profileConfiguration.parse({}), 0));
  return { byName, standard };
}

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, path: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const step = (key: PropertyKey): string => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`);
  const problems = result.error.issues.map((issue) => ({
    path: path + issue.path.map(step).join(''),
    message: issue.message,
  }));
  throw new InputError('INVALID_SETTINGS', problems);
}

function buildProfile(
  { schedulerName, plugins, pluginConfig }: ProfileConfiguration,
  path: string,
  filters: readonly Filter[],
  hasExtenders: boolean,
): Profile {
  const argumentsOf = <Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> => {
    const index = pluginConfig.findIndex((entry) => entry.name === name);
    return parse(schema, pluginConfig[index]?.args ?? {}, `${path}.pluginConfig[${index}].args`);
  };
  const weightAt = (point: string, name: string, defaultWeight = 1): number =>
    weightIn(plugins[point], name, weightIn(plugins.multiPoint, name, defaultWeight));
  const orDefaults = (resources: readonly WeightedResource[] = []): readonly WeightedResource[] =>
    resources.length > 0 ? resources.map(({ name, weight }) => ({ name, weight: weight || 1 })) : DEFAULT_RESOURCES;

  const {
    scoringStrategy,
    ignoredResources = [],
    ignoredResourceGroups = [],
  } = argumentsOf('NodeResourcesFit', PLUGIN_ARGUMENTS.NodeResourcesFit);
  const spread = argumentsOf('PodTopologySpread', PLUGIN_ARGUMENTS.PodTopologySpread);
  const affinity = argumentsOf('InterPodAffinity', PLUGIN_ARGUMENTS.InterPodAffinity);
  const known = new Set([...filters, ...SCORERS].map(({ name }) => name).concat(OTHER_BUILT_INS));
  const enabled = Object.values(plugins).flatMap((set) => set.enabled?.map(({ name }) => name) ?? []);
  return {
    name: schedulerName,
    reservations: filters.flatMap(({ reservation }) => reservation ?? []),
    filters: filters.filter(({ name }) => weightAt('filter', name) > 0),
    scorers: SCORERS.map((scorer) => ({ scorer, weight: weightAt('score', scorer.name, scorer.defaultWeight) })).filter(
      ({ weight }) => weight > 0,
    ),
    preempts: weightAt('postFilter', 'DefaultPreemption') > 0,
    deallocatesClaims: weightAt('postFilter', 'DynamicResources') > 0,
    strategy: {
      type: scoringStrategy?.type ?? 'LeastAllocated',
      resources: orDefaults(scoringStrategy?.resources),
      shape: scoringStrategy?.requestedToCapacityRatio?.shape ?? [],
    },
    ignoredResources,
    ignoredResourceGroups,
    balancedResources: orDefaults(
      argumentsOf('NodeResourcesBalancedAllocation', PLUGIN_ARGUMENTS.NodeResourcesBalancedAllocation).resources,
    ).map(({ name }) => name),
    storageShape: argumentsOf('VolumeBinding', PLUGIN_ARGUMENTS.VolumeBinding).shape,
    defaultConstraints: spread.defaultingType === 'System' ? SYSTEM_CONSTRAINTS : spread.defaultConstraints,
    hasSystemConstraints: spread.defaultingType === 'System',
    hardPodAffinityWeight: affinity.hardPodAffinityWeight,
    ignoresPreferredTermsOfExistingPods: affinity.ignorePreferredTermsOfExistingPods,
    addedAffinity: argumentsOf('NodeAffinity', PLUGIN_ARGUMENTS.NodeAffinity).addedAffinity,
    unmodelled: [...new Set(enabled.filter((name) => !known.has(name))), ...(hasExtenders ? ['extenders'] : [])],
  };
}

/** Zero for a plugin that is off. One that is enabled by name has the weight given there, or 1; never its default. */
function weightIn(set: PluginSet | undefined, plugin: string, inherited: number): number {
  const enabled = set?.enabled?.find(({ name }) => name === plugin);
  if (enabled) return Math.max(1, enabled.weight ?? 1);
  return set?.disabled?.some(({ name }) => name === plugin || name === '*') ? 0 : inherited;
}
