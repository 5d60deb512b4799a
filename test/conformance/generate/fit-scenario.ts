import type { NodeDescription } from '../../support/kubernetes/control-plane.js';
import { runningStatus } from '../../support/kubernetes/kubelets.js';
import { generateNodes } from './nodes.js';
import { type Draft, IMAGES, NAMESPACES, workload, type WorkloadKind } from './objects.js';
import { generatePod } from './pods.js';
import { generateClasses, generatePolicies } from './policies.js';
import { generateProfile, type Profile } from './profile.js';
import { Random } from './random.js';
import { claimSpec, generateStorage, STORAGE_NAMESPACE } from './storage.js';
import { type Theme, THEMES } from './themes.js';

export interface Resident {
  readonly pod: Draft;
  readonly status: object;
  readonly isTerminating: boolean;
}

export interface Batch {
  /** Created before the snapshot while the scheduler is held, so that its pods are Pending there. */
  readonly queued?: Draft;
  readonly manifest: Draft;
}

export interface FitScenario {
  readonly theme: string;
  readonly profile?: Profile;
  readonly nodes: readonly NodeDescription[];
  /** Classes and storage, which come before the pods. */
  readonly foundations: readonly Draft[];
  readonly residents: readonly Resident[];
  /** Large pods that the scheduler binds, nominates or leaves Pending before the snapshot is taken. */
  readonly latecomers: readonly Draft[];
  readonly policies: readonly Draft[];
  /** Workloads of one replica, each asked of the same snapshot. */
  readonly probes: readonly Draft[];
  /** Workloads of many replicas, which are really placed. */
  readonly batches: readonly Batch[];
}

const EPOCH = Date.parse('2025-01-01T00:00:00Z');

function resizeStatus(random: Random): object {
  const requests = (): object => ({ cpu: random.pick(['100m', '1', '2']), memory: random.pick(['128Mi', '2Gi']) });
  const container = {
    name: 'app',
    image: IMAGES[0],
    resources: { requests: requests() },
    allocatedResources: requests(),
  };
  const reason = random.maybePick(0.6, ['Infeasible', 'Deferred']);
  return {
    containerStatuses: [container],
    ...(reason && { conditions: [{ type: 'PodResizePending', status: 'True', reason }] }),
  };
}

function resident(random: Random, theme: Theme, name: string, nodeName: string, startedAt: Date): Resident {
  const { namespace, template } = generatePod(random, theme, name, 'resident');
  const activeDeadlineSeconds = random.maybePick(0.1, [1_000_000_000]);
  const spec = { ...template.spec, nodeName, activeDeadlineSeconds, terminationGracePeriodSeconds: 86_400 };
  return {
    pod: workload('Pod', { name, namespace }, { ...template, spec }, 1),
    status: {
      ...runningStatus(startedAt, random.chance(0.92)),
      ...random.maybe(0.08, () => resizeStatus(random)),
      ...random.maybePick(0.06, [{ phase: 'Succeeded' }, { phase: 'Failed' }]),
    },
    isTerminating: random.chance(0.05),
  };
}

function residents(random: Random, theme: Theme, nodes: readonly NodeDescription[]): Resident[] {
  const homes = nodes.flatMap(({ name }) =>
    theme.crowded ? random.times(3, 5, () => name) : random.times(0, 6, () => name),
  );
  // Start times are distinct, because preemption's last tie-break is arbitrary.
  return random
    .some(homes, homes.length, homes.length)
    .map((node, index) =>
      resident(random, theme, `pod-${random.int(100, 999)}-${index}`, node, new Date(EPOCH + index * 60_000)),
    );
}

/** With resources as its only rule, so that no probe can make it schedulable. */
function latecomer(random: Random, name: string): Draft {
  const resources = { requests: { cpu: random.pick(['2', '3', '3800m', '200']) } };
  const spec = {
    containers: [{ name: 'app', image: IMAGES[0], resources }],
    nodeSelector: { pool: random.pick(['general', 'compute']) },
    priorityClassName: random.pick(['low', 'medium', 'medium', 'high', 'patient']),
  };
  return workload(
    'Pod',
    { name, namespace: 'default' },
    { metadata: { labels: { app: 'web', instance: name } }, spec },
    1,
  );
}

function statefulSetSpec(random: Random, theme: Theme, namespace: string): object {
  // Their sizes differ, because the controller lists the claims in no fixed order and the scheduler goes by size.
  const sizes = [
    ['1Gi', '10G'],
    ['5Gi', '20Gi'],
  ];
  const claims = random.times(1, 2, (index) => ({
    metadata: { name: `state-${index}` },
    spec: claimSpec(random, sizes[index]),
  }));
  return {
    podManagementPolicy: random.pick(['OrderedReady', 'Parallel']),
    volumeClaimTemplates: theme.volumes > 0 && namespace === STORAGE_NAMESPACE ? claims : undefined,
  };
}

function probe(random: Random, theme: Theme, name: string): Draft {
  const { namespace, template } = generatePod(random, theme, name, 'probe');
  const kind = random.pick<WorkloadKind>(['Pod', 'Pod', 'Deployment', 'Deployment', 'ReplicaSet', 'StatefulSet']);
  const activeDeadlineSeconds = kind === 'Pod' ? random.maybePick(0.25, [3600]) : undefined;
  const spec = kind === 'StatefulSet' ? statefulSetSpec(random, theme, namespace) : {};
  return workload(
    kind,
    { name, namespace },
    { ...template, spec: { ...template.spec, activeDeadlineSeconds } },
    1,
    spec,
  );
}

function batch(random: Random, theme: Theme, name: string): Batch {
  const kind = random.pick<WorkloadKind>([
    'Deployment',
    'Deployment',
    'StatefulSet',
    'StatefulSet',
    'Job',
    'DaemonSet',
  ]);
  // A DaemonSet's pods differ in their node and come in no fixed order, so they must not bear on one another.
  const rules = kind === 'DaemonSet' ? { ...theme, podRules: 0, volumes: 0 } : theme;
  const { namespace, template } = generatePod(random, rules, name, 'replica');
  const spec = kind === 'StatefulSet' ? statefulSetSpec(random, theme, namespace) : {};
  const manifest = workload(kind, { name, namespace }, template, random.int(2, 24), spec);
  if (random.chance(0.65)) return { manifest };

  const ahead = generatePod(random, { ...theme, podRules: 0, volumes: 0 }, `${name}-ahead`, 'replica');
  const { priorityClassName } = template.spec as { priorityClassName?: string };
  const samePriority = { ...ahead.template, spec: { ...ahead.template.spec, priorityClassName } };
  const meta = { name: `${name}-ahead`, namespace: ahead.namespace };
  return { manifest, queued: workload('Deployment', meta, samePriority, random.int(1, 6)) };
}

export function generateFitScenario(seed: number, probes: number, batches: number): FitScenario {
  const random = new Random(seed);
  const theme = THEMES[seed % THEMES.length] as Theme;
  const nodes = generateNodes(random, theme);
  return {
    theme: theme.name,
    profile: random.maybe(theme.profile, () => generateProfile(random)),
    nodes,
    foundations: [...generateClasses(random), ...(theme.volumes > 0 ? generateStorage(random, nodes) : [])],
    residents: residents(random, theme, nodes),
    latecomers: random.chance(0.4) ? random.times(1, 3, (index) => latecomer(random, `late-${index}`)) : [],
    policies: Object.keys(NAMESPACES).flatMap((namespace) => generatePolicies(random, theme, namespace)),
    probes: Array.from({ length: probes }, (_, index) => probe(random, theme, `probe-${index}`)),
    batches: Array.from({ length: batches }, (_, index) => batch(random, theme, `batch-${index}`)),
  };
}
