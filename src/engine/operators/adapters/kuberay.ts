import { partName, RAY_CLUSTER, RAY_GROUP, RAY_ROLE } from '../../model/workload-kinds/operators.js';
import type { FieldPath } from '../../model/workload-kinds/origin.js';
import type { Workload } from '../../model/workload.js';
import { adapter, type PodGroup } from '../adapter.js';
import type { Kept, PartialTemplate } from '../fields.js';
import { completed, guaranteed, SIDE_BY_SIDE, TEMPLATE, withContainers } from '../parts.js';

const RAY_JOB = { group: RAY_CLUSTER.group, kind: 'RayJob' };
const SUBMITTER = { requests: { cpu: '500m', memory: '200Mi' }, limits: { cpu: '1', memory: '1Gi' } };
const CLUSTER = {
  enableInTreeAutoscaling: 'flag',
  autoscalerOptions: { resources: 'resources', securityContext: 'containerSecurity' },
  headGroupSpec: { template: 'partialTemplate' },
  workerGroupSpecs: [
    {
      groupName: 'word',
      replicas: 'count',
      minReplicas: 'count',
      maxReplicas: 'count',
      numOfHosts: 'count',
      suspend: 'flag',
      template: 'partialTemplate',
    },
  ],
} as const;

/** Mirrors GetWorkerGroupDesiredReplicas in utils/util.go, and BuildAutoscalerContainer in common/pod.go. */
function groupsOf(cluster: string, spec: Kept<typeof CLUSTER>, at: FieldPath): PodGroup[] {
  const {
    headGroupSpec,
    workerGroupSpecs = [],
    enableInTreeAutoscaling: isAutoscaled = false,
    autoscalerOptions,
  } = spec;
  const groupOf = (group: string | null, replicas: number, given: PartialTemplate, place: FieldPath): PodGroup => {
    const labels = {
      'ray.io/cluster': cluster,
      [RAY_ROLE]: group ? 'worker' : 'head',
      [RAY_GROUP]: group ?? 'headgroup',
    };
    const written = completed(given, labels);
    const image = written.spec.containers[0]?.image;
    const autoscaler = {
      name: 'autoscaler',
      image,
      resources: guaranteed({ cpu: '500m', memory: '512Mi' }),
      ...autoscalerOptions,
    };
    const template = isAutoscaled && group === null ? withContainers(written, autoscaler) : written;
    return {
      owner: RAY_CLUSTER,
      name: group === null ? cluster : partName(cluster, group),
      kind: 'Deployment',
      spec: { replicas, template, strategy: { type: 'Recreate' } },
      isAutoscaled,
      paths: [[TEMPLATE, [...at, ...place, 'template']]],
    };
  };
  const workers = workerGroupSpecs.map((group, i) => {
    const { groupName = `group-${i}`, replicas = 0, minReplicas = 0, maxReplicas = Infinity, numOfHosts = 1 } = group;
    const wanted = group.suspend ? 0 : Math.max(minReplicas, Math.min(replicas, maxReplicas)) * numOfHosts;
    return groupOf(groupName, wanted, group.template ?? {}, ['workerGroupSpecs', i]);
  });
  return [groupOf(null, 1, headGroupSpec?.template ?? {}, ['headGroupSpec']), ...workers];
}

/** A job's or a service's cluster has five random characters in its name: `serve-x7k2p`, `serve-raycluster-x7k2p`. */
function ofGeneratedCluster(resource: string, group: PodGroup): PodGroup {
  const part = group.name.slice(resource.length);
  const isLive = ({ type, ref: { name } }: Workload): boolean =>
    type === RAY_CLUSTER &&
    name.startsWith(resource) &&
    name.endsWith(part) &&
    /^(-raycluster)?-\w{5}$/.test(name.slice(resource.length, name.length - part.length));
  return { ...group, isLive };
}

export const rayCluster = adapter(RAY_CLUSTER, CLUSTER, ({ metadata, spec }) =>
  groupsOf(metadata.name, spec, ['spec']),
);

/** An upgrade starts a second cluster beside the first. */
export const rayService = adapter(
  { group: RAY_CLUSTER.group, kind: 'RayService' },
  { rayClusterConfig: CLUSTER, upgradeStrategy: { type: 'word' } },
  ({ metadata: { name }, spec: { rayClusterConfig = {}, upgradeStrategy } }) =>
    groupsOf(name, rayClusterConfig, ['spec', 'rayClusterConfig']).map((group) => ({
      ...ofGeneratedCluster(name, group),
      stages: upgradeStrategy?.type === 'None' ? undefined : SIDE_BY_SIDE,
    })),
);

export const rayJob = adapter(
  RAY_JOB,
  { rayClusterSpec: CLUSTER, submissionMode: 'word', submitterPodTemplate: 'partialTemplate' },
  ({ metadata: { name }, spec: { rayClusterSpec, submissionMode = 'K8sJobMode', submitterPodTemplate } }) => {
    const groups = rayClusterSpec ? groupsOf(name, rayClusterSpec, ['spec', 'rayClusterSpec']) : [];
    const image = groups[0]?.spec.template.spec.containers[0]?.image;
    const byDefault = { spec: { containers: [{ name: 'ray-job-submitter', image, resources: SUBMITTER }] } };
    const submitter: PodGroup = {
      owner: RAY_JOB,
      name,
      kind: 'ReplicaSet',
      spec: { replicas: 1, template: completed(submitterPodTemplate ?? byDefault, {}) },
      recreates: true,
    };
    return [
      ...groups.map((group) => ofGeneratedCluster(name, group)),
      ...(submissionMode === 'K8sJobMode' ? [submitter] : []),
    ];
  },
);
