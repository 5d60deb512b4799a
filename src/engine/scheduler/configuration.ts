import { z } from 'zod';

const pluginList = z.array(z.object({ name: z.string(), weight: z.int().min(0).max(1_000_000).nullish() })).nullish();
const pluginSet = z.object({ enabled: pluginList, disabled: pluginList });
export type PluginSet = z.output<typeof pluginSet>;

const resources = z.array(z.object({ name: z.string(), weight: z.int().min(0).max(100).default(1) })).optional();
const requirements = z
  .array(
    z.object({
      key: z.string(),
      operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']),
      values: z.array(z.string()).optional(),
    }),
  )
  .optional();
const nodeTerm = z.strictObject({ matchExpressions: requirements, matchFields: requirements });
const policy = z.enum(['Honor', 'Ignore']).optional();
const typeFields = { apiVersion: z.string().optional(), kind: z.string().optional() };

const shape = z
  .array(z.strictObject({ utilization: z.int().min(0).max(100), score: z.int().min(0).max(10) }))
  .min(1)
  .refine((points) => points.every(({ utilization }, i) => utilization > (points[i - 1]?.utilization ?? -1)), {
    error: 'Utilization values must rise',
  });

const scoringStrategy = z
  .strictObject({
    type: z.enum(['LeastAllocated', 'MostAllocated', 'RequestedToCapacityRatio']).default('LeastAllocated'),
    resources,
    requestedToCapacityRatio: z.strictObject({ shape }).optional(),
  })
  .refine((strategy) => strategy.type !== 'RequestedToCapacityRatio' || strategy.requestedToCapacityRatio, {
    error: 'RequestedToCapacityRatio needs requestedToCapacityRatio.shape',
  });

/** The arguments that change an answer, by plugin. */
export const PLUGIN_ARGUMENTS = {
  NodeResourcesFit: z.strictObject({
    ...typeFields,
    scoringStrategy: scoringStrategy.optional(),
    ignoredResources: z.array(z.string()).optional(),
    ignoredResourceGroups: z.array(z.string()).optional(),
  }),
  NodeResourcesBalancedAllocation: z.strictObject({ ...typeFields, resources }),
  VolumeBinding: z.object({
    shape: shape.default([
      { utilization: 0, score: 10 },
      { utilization: 100, score: 0 },
    ]),
  }),
  PodTopologySpread: z
    .strictObject({
      ...typeFields,
      defaultingType: z.enum(['System', 'List']).default('System'),
      defaultConstraints: z
        .array(
          z.strictObject({
            topologyKey: z.string().min(1),
            maxSkew: z.int().min(1),
            whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
            minDomains: z.int().min(1).optional(),
            matchLabelKeys: z.array(z.string()).optional(),
            nodeAffinityPolicy: policy,
            nodeTaintsPolicy: policy,
          }),
        )
        .default([]),
    })
    .refine(({ defaultingType, defaultConstraints }) => defaultingType === 'List' || defaultConstraints.length === 0, {
      error: 'defaultConstraints need defaultingType: List',
    }),
  InterPodAffinity: z.strictObject({
    ...typeFields,
    hardPodAffinityWeight: z.int().min(0).max(100).default(1),
    ignorePreferredTermsOfExistingPods: z.boolean().default(false),
  }),
  NodeAffinity: z.strictObject({
    ...typeFields,
    addedAffinity: z
      .strictObject({
        requiredDuringSchedulingIgnoredDuringExecution: z
          .strictObject({ nodeSelectorTerms: z.array(nodeTerm) })
          .optional(),
        preferredDuringSchedulingIgnoredDuringExecution: z
          .array(z.strictObject({ weight: z.int().min(1).max(100), preference: nodeTerm }))
          .optional(),
      })
      .optional(),
  }),
};

export const profileConfiguration = z.strictObject({
  schedulerName: z.string().default('default-scheduler'),
  percentageOfNodesToScore: z.number().nullish(),
  plugins: z.record(z.string(), pluginSet).default({}),
  pluginConfig: z.array(z.strictObject({ name: z.string(), args: z.unknown().optional() })).default([]),
});
export type ProfileConfiguration = z.output<typeof profileConfiguration>;

/** The parts of a KubeSchedulerConfiguration that bear on placement. */
export const schedulerConfiguration = z.object({
  kind: z.literal('KubeSchedulerConfiguration').optional(),
  profiles: z.array(profileConfiguration).default([]),
  extenders: z.array(z.unknown()).nullish(),
});
