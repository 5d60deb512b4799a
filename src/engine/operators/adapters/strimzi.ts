import type { Affinity, ClaimTemplate, Container, PodTemplate, Requirement } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { POD_SET } from '../../model/workload-kinds/operators.js';
import type { FieldPath } from '../../model/workload-kinds/origin.js';
import { type Adapter, adapter, type PodGroup, type Resource } from '../adapter.js';
import type { Kept } from '../fields.js';
import { claim, completed, MAIN_RESOURCES, RESTRICTED, sameNames, scratch, sized } from '../parts.js';

const GROUP = 'kafka.strimzi.io';
const CLUSTER = 'strimzi.io/cluster';
const DISK = { type: 'word', id: 'count', size: 'quantity', class: 'word' } as const;
const COMPONENT = {
  replicas: 'count',
  resources: 'resources',
  storage: { ...DISK, volumes: [DISK] },
  rack: { topologyKey: 'word' },
  template: {
    pod: {
      metadata: 'metadata',
      affinity: 'affinity',
      tolerations: 'tolerations',
      topologySpreadConstraints: 'spread',
      priorityClassName: 'word',
      schedulerName: 'word',
      terminationGracePeriodSeconds: 'count',
    },
  },
} as const;
const KAFKA = {
  kafka: COMPONENT,
  zookeeper: COMPONENT,
  cruiseControl: COMPONENT,
  kafkaExporter: COMPONENT,
  entityOperator: { ...COMPONENT, topicOperator: { resources: 'resources' }, userOperator: { resources: 'resources' } },
} as const;

type Component = Kept<typeof COMPONENT>;

/** Whether containers are restricted is a setting of the operator's, so Pod Security is not held against them. */
const containerOf = (name: string, { resources }: Component): Container => ({
  name,
  image: 'quay.io/strimzi/kafka',
  resources,
  securityContext: RESTRICTED,
});

/** Rack awareness keeps pods to the nodes that have the rack's label. */
function withRack(affinity: Affinity | undefined, key: string | undefined): Affinity | undefined {
  if (key === undefined) return affinity;
  const hasRack: Requirement = { key, operator: 'Exists' };
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [{}];
  const nodeSelectorTerms = terms.map((it) => ({ ...it, matchExpressions: [...(it.matchExpressions ?? []), hasRack] }));
  const required = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
  return { ...affinity, nodeAffinity: { ...affinity?.nodeAffinity, ...required } };
}

function claimsOf({ storage = {} }: Component): ClaimTemplate[] {
  const isJbod = storage.type === 'jbod';
  return (isJbod ? (storage.volumes ?? []) : [storage]).flatMap(({ type, id = 0, size, class: storageClassName }) =>
    type === 'persistent-claim' && size !== undefined
      ? claim(isJbod ? `data-${id}` : 'data', { ...sized(size), storageClassName })
      : [],
  );
}

interface Member {
  readonly cluster: string;
  /** Such as `kafka` or `connect`. */
  readonly role: string;
  readonly kind?: string;
  readonly pool?: string;
  readonly at: FieldPath;
  readonly containers?: readonly Container[];
}

function templateOf({ cluster, role, kind = 'Kafka', pool, containers }: Member, component: Component): PodTemplate {
  const { metadata, ...pod } = component.template?.pod ?? {};
  const spec = {
    ...pod,
    affinity: withRack(pod.affinity, component.rack?.topologyKey),
    containers: containers ?? [containerOf(role === 'connect' ? `${cluster}-${role}` : role, component)],
    volumes: [scratch('strimzi-tmp')],
  };
  return completed(
    { metadata, spec },
    {
      [CLUSTER]: cluster,
      'strimzi.io/kind': kind,
      'strimzi.io/name': `${cluster}-${role}`,
      'app.kubernetes.io/name': role === 'connect' ? 'kafka-connect' : role,
      'app.kubernetes.io/instance': cluster,
      ...(pool !== undefined && { 'strimzi.io/pool-name': pool }),
    },
  );
}

function groupOf(member: Member, component: Component): Pick<PodGroup, 'name' | 'paths'> & { template: PodTemplate } {
  const { cluster, role, pool = role, at, containers } = member;
  const paths = [
    ...(containers ? [] : [[MAIN_RESOURCES, [...at, 'resources']] as const]),
    ...sameNames([...at, 'template', 'pod'], 'affinity', 'tolerations', 'topologySpreadConstraints'),
  ];
  return { name: `${cluster}-${pool}`, paths, template: templateOf(member, component) };
}

function podSet(member: Member, component: Component, replicas: number): PodGroup {
  const { template, ...group } = groupOf(member, component);
  const spec = { replicas, template, volumeClaimTemplates: claimsOf(component), podManagementPolicy: 'Parallel' };
  return { ...group, owner: POD_SET, kind: 'StatefulSet', spec };
}

function deployment(member: Member, component: Component | undefined, strategy?: { type: string }): PodGroup[] {
  if (component === undefined) return [];
  const { template, ...group } = groupOf(member, component);
  return [{ ...group, kind: 'Deployment', spec: { replicas: component.replicas ?? 1, template, strategy } }];
}

export const kafka = adapter(
  { group: GROUP, kind: 'Kafka' },
  KAFKA,
  ({ metadata: { name: cluster }, spec }, { resources }) => {
    const member = (role: string, field: keyof typeof KAFKA): Member => ({ cluster, role, at: ['spec', field] });
    const { kafka: brokers = {}, zookeeper, entityOperator } = spec;
    const hasPools = resources.some(
      (it) => it.kind === 'KafkaNodePool' && labelOf(it.metadata.labels, CLUSTER) === cluster,
    );
    const operators = Object.entries({
      'topic-operator': entityOperator?.topicOperator,
      'user-operator': entityOperator?.userOperator,
    });
    const containers = operators.flatMap(([name, given]) => (given ? containerOf(name, given) : []));
    const own =
      brokers.replicas === undefined
        ? 'its brokers are in KafkaNodePools, and the manifest has none of those'
        : podSet(member('kafka', 'kafka'), brokers, brokers.replicas);
    return [
      ...(zookeeper ? [podSet(member('zookeeper', 'zookeeper'), zookeeper, zookeeper.replicas ?? 1)] : []),
      ...(hasPools ? [] : [own]),
      ...(containers.length > 0
        ? deployment({ ...member('entity-operator', 'entityOperator'), containers }, entityOperator, {
            type: 'Recreate',
          })
        : []),
      ...deployment(member('cruise-control', 'cruiseControl'), spec.cruiseControl),
      ...deployment(member('kafka-exporter', 'kafkaExporter'), spec.kafkaExporter),
    ];
  },
);

/** What a pool leaves out is its Kafka's. Mirrors KafkaPool.java. */
export const kafkaNodePool = adapter(
  { group: GROUP, kind: 'KafkaNodePool' },
  COMPONENT,
  ({ metadata, spec }, { resources }) => {
    const cluster = labelOf(metadata.labels, CLUSTER);
    if (cluster === undefined) return [`it lacks the label ${CLUSTER}`];
    const parent = resources.find(
      (it): it is Resource<typeof KAFKA> =>
        it.kind === 'Kafka' && it.metadata.name === cluster && it.spec !== undefined,
    );
    const member = { cluster, role: 'kafka', pool: metadata.name, at: ['spec'] };
    const group = podSet(member, { ...parent?.spec.kafka, ...spec }, spec.replicas ?? 1);
    return parent || spec.resources
      ? [group]
      : [`its resources are those of the Kafka ${cluster}, which is not in the manifest`];
  },
);

function workers(kind: string, role: string): Adapter {
  return adapter({ group: GROUP, kind }, COMPONENT, ({ metadata: { name: cluster }, spec }) => [
    podSet({ cluster, role, kind, at: ['spec'] }, spec, spec.replicas ?? 3),
  ]);
}

export const kafkaConnect = workers('KafkaConnect', 'connect');
export const kafkaMirrorMaker = workers('KafkaMirrorMaker2', 'mirrormaker2');
