import { partName, SPARK_APP, SPARK_APPLICATION } from '../../model/workload-kinds/operators.js';
import { adapter, type PodGroup } from '../adapter.js';
import type { Kept } from '../fields.js';
import { amend, completed, sameNames, scratch } from '../parts.js';

const LEAST_OVERHEAD = 384;
const ROLE = {
  instances: 'count',
  cores: 'count',
  coreRequest: 'quantity',
  coreLimit: 'quantity',
  memory: 'javaSize',
  memoryOverhead: 'javaSize',
  gpu: { name: 'word', quantity: 'count' },
  labels: 'labels',
  nodeSelector: 'labels',
  affinity: 'affinity',
  tolerations: 'tolerations',
  priorityClassName: 'word',
  schedulerName: 'word',
  podSecurityContext: 'podSecurity',
  securityContext: 'containerSecurity',
  sidecars: 'containers',
  initContainers: 'containers',
  template: 'partialTemplate',
} as const;
const FIELDS = {
  type: 'word',
  image: 'image',
  batchScheduler: 'word',
  memoryOverheadFactor: 'numeral',
  nodeSelector: 'labels',
  driver: ROLE,
  executor: ROLE,
  dynamicAllocation: { enabled: 'flag', initialExecutors: 'count', minExecutors: 'count' },
  sparkConf: {
    'spark.driver.cores': 'numeral',
    'spark.driver.memory': 'javaSize',
    'spark.driver.memoryOverhead': 'javaSize',
    'spark.executor.cores': 'numeral',
    'spark.executor.memory': 'javaSize',
    'spark.executor.memoryOverhead': 'javaSize',
    'spark.executor.instances': 'numeral',
    'spark.executor.pyspark.memory': 'javaSize',
    'spark.memory.offHeap.enabled': 'word',
    'spark.memory.offHeap.size': 'javaSize',
  },
} as const;

type Spec = Kept<typeof FIELDS>;
type Role = 'driver' | 'executor';

/** The JVM's units are binary, and a bare number is in mebibytes. */
function mebibytes(size = '0'): number {
  const unit = /[kmgtp]|b/i.exec(size)?.[0].toLowerCase() ?? 'm';
  return Math.floor(Number.parseInt(size, 10) * 1024 ** ('bkmgtp'.indexOf(unit) - 2));
}

/** 4g of heap asks for 4505Mi, and in Python for 5734Mi. Mirrors scheduler/yunikorn/resourceusage/memory.go. */
function memoryOf({ type = 'Scala', memoryOverheadFactor, sparkConf: conf = {}, ...spec }: Spec, role: Role): string {
  const heap = mebibytes(spec[role]?.memory ?? conf[`spark.${role}.memory`] ?? '1g');
  const factor = Number(memoryOverheadFactor ?? (type === 'Java' || type === 'Scala' ? 0.1 : 0.4));
  const given = spec[role]?.memoryOverhead ?? conf[`spark.${role}.memoryOverhead`];
  const overhead = given === undefined ? Math.max(LEAST_OVERHEAD, Math.floor(heap * factor)) : mebibytes(given);
  const python = type === 'Python' ? mebibytes(conf['spark.executor.pyspark.memory']) : 0;
  const offHeap = conf['spark.memory.offHeap.enabled'] === 'true' ? mebibytes(conf['spark.memory.offHeap.size']) : 0;
  return `${heap + overhead + (role === 'executor' ? python + offHeap : 0)}Mi`;
}

/** Mirrors GetInitialExecutorNumber in pkg/util/sparkapplication.go. */
function executorsOf({ executor, dynamicAllocation: dynamic, sparkConf }: Spec): number {
  const given = executor?.instances ?? sparkConf?.['spark.executor.instances'];
  if (!dynamic?.enabled) return Math.floor(Number(given ?? 2));
  return Math.max(Math.floor(Number(given ?? 0)), dynamic.initialExecutors ?? 0, dynamic.minExecutors ?? 0);
}

function groupOf(application: string, spec: Spec, role: Role): PodGroup {
  const { cores, coreRequest, coreLimit, gpu, securityContext, sidecars = [], ...given } = spec[role] ?? {};
  const base = completed(given.template ?? {}, { ...given.labels, [SPARK_APP]: application, 'spark-role': role });
  const name = `spark-kubernetes-${role}`;
  const memory = memoryOf(spec, role);
  const devices = gpu?.name === undefined ? {} : { [gpu.name]: String(gpu.quantity ?? 0) };
  const resources = {
    requests: { cpu: coreRequest ?? String(cores ?? spec.sparkConf?.[`spark.${role}.cores`] ?? 1), memory, ...devices },
    limits: { ...(coreLimit !== undefined && { cpu: coreLimit }), memory, ...devices },
  };
  const [written, others] = [
    base.spec.containers.find((it) => it.name === name),
    base.spec.containers.filter((it) => it.name !== name),
  ];
  const main = { name, image: spec.image, securityContext: securityContext ?? written?.securityContext, resources };
  const template = amend(base, {
    containers: [main, ...others, ...sidecars],
    initContainers: [...(base.spec.initContainers ?? []), ...(given.initContainers ?? [])],
    nodeSelector: { ...base.spec.nodeSelector, ...spec.nodeSelector, ...given.nodeSelector },
    tolerations: [...(base.spec.tolerations ?? []), ...(given.tolerations ?? [])],
    affinity: given.affinity ?? base.spec.affinity,
    priorityClassName: given.priorityClassName ?? base.spec.priorityClassName,
    schedulerName: spec.batchScheduler ?? given.schedulerName ?? base.spec.schedulerName,
    securityContext: given.podSecurityContext ?? base.spec.securityContext,
    volumes: [...(base.spec.volumes ?? []), scratch('spark-local-dir')],
  });
  return {
    owner: SPARK_APPLICATION,
    name: role === 'driver' ? application : partName(application, role),
    kind: 'ReplicaSet',
    spec: { replicas: role === 'driver' ? 1 : executorsOf(spec), template },
    recreates: true,
    paths: sameNames(['spec', role], 'nodeSelector', 'affinity', 'tolerations'),
  };
}

export const sparkApplication = adapter(SPARK_APPLICATION, FIELDS, ({ metadata: { name }, spec }) => [
  groupOf(name, spec, 'driver'),
  groupOf(name, spec, 'executor'),
]);
