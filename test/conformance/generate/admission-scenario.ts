import type { NodeDescription } from '../../support/kubernetes/control-plane.js';
import { generateMutatingPolicies, generateValidatingPolicy, GOLD, GOVERNED } from './admission-policies.js';
import { type Draft, draft, GPU, IMAGES, workload, type WorkloadKind, ZONE, ZONES } from './objects.js';
import { Random } from './random.js';
import { generateSecuredSpec, generateSecurityLabels } from './security.js';

export interface AdmissionScenario {
  readonly nodes: readonly NodeDescription[];
  /** With the labels that mutating policies select, and then again with those of Pod Security. */
  readonly namespaces: { readonly before: readonly Draft[]; readonly after: readonly Draft[] };
  readonly classes: readonly Draft[];
  readonly mutatingPolicies: readonly Draft[];
  /** Workloads of one replica, whose pods show what the mutating policies do. */
  readonly residents: readonly { readonly object: Draft; readonly node: string }[];
  /** Quotas and validating policies, which come after the residents. */
  readonly rules: readonly Draft[];
  /** New workloads of one replica. */
  readonly probes: readonly Draft[];
  /** New versions of the residents. */
  readonly updates: readonly Draft[];
}

const SETTLED = ['tenant-a', 'tenant-b', 'tenant-c'];
/** The last has no pods, so only its labels tell what happens in it. */
const TENANTS = [...SETTLED, 'tenant-new'];
const COUNTED = ['deployments.apps', 'replicasets.apps', 'statefulsets.apps', 'jobs.batch', 'pods'];

const CLASSES = [
  draft('scheduling.k8s.io/v1', 'PriorityClass', { name: 'patient' }, { value: 100, preemptionPolicy: 'Never' }),
  draft(
    'node.k8s.io/v1',
    'RuntimeClass',
    { name: 'heavy' },
    { handler: 'heavy', overhead: { podFixed: { cpu: '250m' } } },
  ),
];

function generateNodes(random: Random): NodeDescription[] {
  return random.times(4, 8, (index) => ({
    name: `node-${index + 1}`,
    labels: {
      [ZONE]: random.pick(ZONES),
      pool: random.pick(['general', 'compute']),
      disk: random.pick(['ssd', 'hdd']),
    },
    taints: random.maybePick(0.35, [[{ key: 'dedicated', value: 'batch', effect: 'NoSchedule' }]]),
    allocatable: { cpu: random.pick(['2', '4', '8']), memory: '16Gi', pods: '110', [GPU]: random.pick(['0', '8']) },
  }));
}

interface Resident {
  readonly kind: WorkloadKind;
  readonly name: string;
  readonly namespace: string;
  readonly labels: object;
  readonly limits?: object;
}

interface Edits {
  readonly image?: string;
  readonly storage?: string;
  readonly spec?: object;
}

function residentOf({ kind, name, namespace, labels, limits }: Resident, edits: Edits = {}): Draft {
  const { image = IMAGES[0], storage = '1Gi', spec } = edits;
  const containers = [{ name: 'app', image, resources: { requests: { memory: '64Mi' }, limits } }];
  const template = { metadata: { labels: { ...labels, instance: name, tier: 'back' } }, spec: { containers } };
  const claim = {
    metadata: { name: 'data' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } },
  };
  const own = kind === 'StatefulSet' ? { volumeClaimTemplates: [claim] } : {};
  return workload(kind, { name, namespace }, template, 1, { ...own, ...spec });
}

function updateOf(random: Random, resident: Resident): Draft {
  const selector = { matchLabels: { instance: resident.name, tier: 'back' } };
  const edits: Partial<Record<WorkloadKind, Edits[]>> = {
    Deployment: [{ spec: { selector } }, { spec: { minReadySeconds: 5 } }],
    StatefulSet: [
      ...[{ storage: '2Gi' }, { storage: '1024Mi' }],
      ...[
        { selector },
        { serviceName: 'other' },
        { podManagementPolicy: 'Parallel' },
        { podManagementPolicy: 'OrderedReady' },
        { minReadySeconds: 5 },
      ].map((spec) => ({ spec })),
    ],
    Job: [{ spec: { completions: 3 } }, { spec: { parallelism: 2 } }, {}],
  };
  return residentOf(resident, { image: random.maybePick(0.4, IMAGES), ...random.pick(edits[resident.kind] ?? [{}]) });
}

function probe(random: Random, name: string): Draft {
  const requests = {
    cpu: random.maybePick(0.6, ['100m', '1700m', '3800m', '7800m']),
    memory: random.pick(['64Mi', '1Gi', '1Gi', '6Gi']),
  };
  const spec = {
    ...generateSecuredSpec(random, { requests, limits: random.maybePick(0.25, [{ [GPU]: '1' }]) }),
    nodeSelector: random.maybePick(0.2, [{ disk: 'ssd' }]),
  };
  const template = { metadata: { labels: { ...random.maybePick(0.35, [GOLD]), instance: name } }, spec };
  const kind = random.pick<WorkloadKind>(['Pod', 'Deployment', 'Deployment', 'ReplicaSet', 'StatefulSet', 'Job']);
  return workload(kind, { name, namespace: random.pick(TENANTS) }, template, 1);
}

function countQuota(random: Random, namespace: string): Draft {
  const hard = random
    .some(COUNTED, 1, 2)
    .map((resource) => [`count/${resource}`, String(random.int(0, resource === 'pods' ? 6 : 3))]);
  return draft(
    'v1',
    'ResourceQuota',
    { name: 'counts', namespace },
    { spec: { hard: Object.fromEntries(hard) as object } },
  );
}

/** Every settled namespace has a plain workload, a labelled one and one with a GPU, so each mutation's reach can be told. */
export function generateAdmissionScenario(seed: number, probes: number, updates: number): AdmissionScenario {
  const random = new Random(seed);
  const nodes = generateNodes(random);
  const governed = [...random.some(SETTLED, 1, 2), ...random.times(0, 1, () => 'tenant-new')];
  const namespace = (name: string, labels?: object): Draft =>
    draft('v1', 'Namespace', { name, labels: { ...(governed.includes(name) && GOVERNED), ...labels } });
  const residents = SETTLED.flatMap((home) =>
    [{ labels: {} }, { labels: GOLD }, { labels: {}, limits: { [GPU]: '1' } }].map((traits, i): Resident => ({
      kind: random.pick<WorkloadKind>(['Deployment', 'Deployment', 'StatefulSet', 'StatefulSet', 'Job']),
      name: `resident${seed}-${home.slice(-1)}${i}`,
      namespace: home,
      ...traits,
    })),
  );
  return {
    nodes,
    namespaces: {
      before: TENANTS.map((name) => namespace(name)),
      after: TENANTS.map((name) => namespace(name, generateSecurityLabels(random))),
    },
    classes: CLASSES,
    mutatingPolicies: generateMutatingPolicies(random),
    residents: residents.map((it) => ({ object: residentOf(it), node: random.pick(nodes).name })),
    rules: [...random.some(TENANTS, 1, 2).map((name) => countQuota(random, name)), ...generateValidatingPolicy(random)],
    probes: Array.from({ length: probes }, (_, index) => probe(random, `probe${seed}-${index}`)),
    updates: Array.from({ length: updates }, () => updateOf(random, random.pick(residents))),
  };
}
