import type {
  CronJob,
  DaemonSet,
  Deployment,
  HorizontalPodAutoscaler,
  IntOrPercent,
  JobSpec,
  PodDisruptionBudget,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
  UpdateStrategy,
} from '../../engine/kubernetes/index.js';
import { isEmptySelector } from '../../engine/kubernetes/selectors.js';
import { withAppliedAnnotations } from './last-applied.js';
import { conditions, kubeObject, labels, objectMeta, templateMeta } from './meta.js';
import { podTemplate } from './pod.js';
import type { Reader } from './reading.js';
import { replicaFailure } from './replica-failure.js';
import { count, countOrPercent, flag, integer, integerIn, oneOf, reference, text, timestamp } from './scalars.js';
import { labelSelector } from './selectors.js';
import { amended, anything, dropped, each, listOf, mapOf, some, struct } from './structures.js';
import { claimSpec } from './volumes.js';
import { checkAtMostAll, checkController, checkJob, checkStrategy } from './workload-rules.js';

const controllerFields = { selector: labelSelector, template: podTemplate, minReadySeconds: count };
const controllerRules = { required: ['template'], check: checkController };

const replicaCounts = {
  ...each(integer, 'replicas', 'readyReplicas', 'availableReplicas', 'unavailableReplicas', 'updatedReplicas'),
  ...each(integer, 'currentReplicas', 'terminatingReplicas', 'fullyLabeledReplicas', 'observedGeneration'),
};

function strategy(alternative: string, defaultSurge: IntOrPercent): Reader {
  const rollingUpdate = struct(
    { ...each(countOrPercent, 'maxSurge', 'maxUnavailable'), partition: count },
    { unknown: 'refused' },
  );
  return struct<UpdateStrategy>(
    { type: oneOf('RollingUpdate', alternative), rollingUpdate },
    { unknown: 'refused', check: checkStrategy(defaultSurge) },
  );
}

function workload(spec: Reader, status: Reader = some({ ...replicaCounts, conditions: replicaFailure })): Reader {
  return withAppliedAnnotations(kubeObject({ spec, status }, 'spec'));
}

export const deployment = workload(
  struct<Deployment['spec']>(
    {
      ...controllerFields,
      ...each(count, 'replicas', 'revisionHistoryLimit', 'progressDeadlineSeconds'),
      strategy: strategy('Recreate', '25%'),
      paused: flag,
    },
    controllerRules,
  ),
);

export const replicaSet = workload(
  struct<ReplicaSet['spec']>({ ...controllerFields, replicas: count }, controllerRules),
);

export const replicationController = workload(
  struct<ReplicationController['spec']>(
    { ...controllerFields, selector: labels, replicas: count },
    {
      required: ['template'],
      check({ selector, template }, reading) {
        checkController({ selector: { matchLabels: selector ?? template.metadata?.labels }, template }, reading);
      },
    },
  ),
);

const claimTemplate = struct(
  { ...each(dropped, 'apiVersion', 'kind', 'status'), metadata: objectMeta, spec: claimSpec },
  { required: ['metadata', 'spec'] },
);

export const statefulSet = workload(
  struct<StatefulSet['spec']>(
    {
      ...controllerFields,
      ...each(count, 'replicas', 'revisionHistoryLimit'),
      serviceName: text,
      podManagementPolicy: oneOf('OrderedReady', 'Parallel'),
      updateStrategy: strategy('OnDelete', 0),
      volumeClaimTemplates: listOf(claimTemplate),
      persistentVolumeClaimRetentionPolicy: struct(each(text, 'whenDeleted', 'whenScaled')),
      ordinals: struct({ start: count }),
    },
    controllerRules,
  ),
  some({ ...replicaCounts, ...each(text, 'currentRevision', 'updateRevision') }),
);

export const daemonSet = workload(
  struct<DaemonSet['spec']>(
    { ...controllerFields, updateStrategy: strategy('OnDelete', 0), revisionHistoryLimit: count },
    controllerRules,
  ),
  some({
    ...each(integer, 'currentNumberScheduled', 'desiredNumberScheduled', 'updatedNumberScheduled', 'numberReady'),
    ...each(integer, 'numberAvailable', 'numberUnavailable', 'numberMisscheduled', 'observedGeneration'),
  }),
);

const failureRule = struct(
  {
    action: text,
    onExitCodes: struct({ ...each(text, 'containerName', 'operator'), values: listOf(integer) }),
    onPodConditions: listOf(struct(each(text, 'type', 'status'), { required: ['type'] })),
  },
  { required: ['action'] },
);

const jobSpec = struct<JobSpec>(
  {
    ...controllerFields,
    ...each(count, 'parallelism', 'completions', 'backoffLimit', 'backoffLimitPerIndex', 'maxFailedIndexes'),
    ...each(integer, 'activeDeadlineSeconds', 'ttlSecondsAfterFinished'),
    ...each(flag, 'suspend', 'manualSelector'),
    ...each(text, 'completionMode', 'managedBy'),
    podReplacementPolicy: oneOf('TerminatingOrFailed', 'Failed'),
    podFailurePolicy: struct({ rules: listOf(failureRule) }, { required: ['rules'] }),
    successPolicy: struct({ rules: listOf(struct({ succeededIndexes: text, succeededCount: count })) }),
  },
  { required: ['template'], check: checkJob },
);

export const job = workload(
  jobSpec,
  some({
    ...each(integer, 'active', 'ready', 'succeeded', 'failed', 'terminating'),
    ...each(timestamp, 'startTime', 'completionTime'),
    conditions,
  }),
);

export const cronJob = workload(
  struct<CronJob['spec']>(
    {
      ...each(text, 'schedule', 'timeZone', 'concurrencyPolicy'),
      ...each(integer, 'startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'),
      suspend: flag,
      jobTemplate: struct({ metadata: templateMeta, spec: jobSpec }, { required: ['spec'] }),
    },
    { required: ['schedule', 'jobTemplate'] },
  ),
  some(each(timestamp, 'lastScheduleTime', 'lastSuccessfulTime')),
);

export const horizontalPodAutoscaler = workload(
  struct<HorizontalPodAutoscaler['spec']>(
    {
      scaleTargetRef: struct(each(reference, 'apiVersion', 'kind', 'name'), { required: ['kind', 'name'] }),
      ...each(count, 'minReplicas', 'targetCPUUtilizationPercentage'),
      maxReplicas: integerIn(1),
      ...each(anything(), 'metrics', 'behavior'),
    },
    {
      required: ['scaleTargetRef', 'maxReplicas'],
      unknown: 'refused',
      check({ minReplicas = 1, maxReplicas }, reading) {
        if (maxReplicas < minReplicas) reading.refuse(`${maxReplicas} is less than minReplicas`, 'maxReplicas');
      },
    },
  ),
  some(each(integer, 'currentReplicas', 'desiredReplicas', 'observedGeneration')),
);

const budget = kubeObject({
  spec: struct<NonNullable<PodDisruptionBudget['spec']>>(
    {
      selector: labelSelector,
      ...each(countOrPercent, 'minAvailable', 'maxUnavailable'),
      unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
    },
    {
      unknown: 'refused',
      check({ minAvailable, maxUnavailable }, reading) {
        if (minAvailable !== undefined && maxUnavailable !== undefined) {
          reading.refuse('A budget has minAvailable or maxUnavailable, not both');
        }
        checkAtMostAll(minAvailable, reading, 'minAvailable');
        checkAtMostAll(maxUnavailable, reading, 'maxUnavailable');
      },
    },
  ),
  status: some({
    ...each(integer, 'observedGeneration', 'expectedPods', 'currentHealthy', 'desiredHealthy', 'disruptionsAllowed'),
    disruptedPods: mapOf(timestamp),
    conditions,
  }),
});

/** An empty selector matches nothing in policy/v1beta1 and everything in policy/v1, where none matches nothing. */
export const podDisruptionBudget = amended<PodDisruptionBudget>(budget, (kept) => {
  if (kept.apiVersion !== 'policy/v1beta1') return kept;
  const { selector = {}, ...withoutSelector } = kept.spec ?? {};
  return { ...kept, apiVersion: 'policy/v1', spec: isEmptySelector(selector) ? withoutSelector : kept.spec };
});
