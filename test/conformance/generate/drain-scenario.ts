import { type Draft, draft, present, workload, type WorkloadKind, ZONE, ZONES } from './objects.js';
import { Random } from './random.js';
import {
  generateTimedNodes,
  generateTiming,
  onePerNode,
  slotQuota,
  type TemplateOptions,
  type TimedScenario,
  timedTemplate,
} from './timed-scenario.js';

export interface DrainFlags {
  readonly ignoreDaemonSets?: boolean;
  readonly deleteEmptyDirData?: boolean;
  readonly force?: boolean;
  readonly disableEviction?: boolean;
  readonly gracePeriodSeconds?: number;
  readonly timeoutSeconds?: number;
  readonly podSelector?: string;
}

export interface DrainScenario extends TimedScenario {
  readonly drained: readonly string[];
  readonly flags: DrainFlags;
  /** Workloads whose pods on the first node are Running but not Ready. */
  readonly unready: readonly string[];
}

interface Application {
  readonly name: string;
  readonly slotsPerNode: number;
  readonly workloads: Draft[];
  readonly policies: Draft[];
}

function budget(random: Random, namespace: string, name: string, replicas: number, suffix = ''): Draft {
  const bound = random.pick([
    { maxUnavailable: 1 },
    { maxUnavailable: 1 },
    { maxUnavailable: random.pick([0, 2, 3]) },
    { maxUnavailable: random.pick(['10%', '34%', '50%']) },
    { minAvailable: Math.max(0, replicas - random.pick([0, 1, 1, 2, 2])) },
    { minAvailable: random.pick(['30%', '50%', '66%']) },
  ]);
  const unhealthyPodEvictionPolicy = random.maybePick(0.3, ['AlwaysAllow']);
  const spec = { selector: { matchLabels: { instance: name } }, ...bound, unhealthyPodEvictionPolicy };
  return draft('policy/v1', 'PodDisruptionBudget', { name: name + suffix, namespace }, { spec });
}

function placementRule(random: Random, name: string, fitsOnePerNode: boolean): TemplateOptions {
  const spread = {
    topologyKey: ZONE,
    maxSkew: random.int(1, 2),
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: { matchLabels: { instance: name } },
    nodeTaintsPolicy: random.pick(['Honor', 'Ignore']),
  };
  return random.pick([
    {},
    {},
    { spec: { topologySpreadConstraints: [spread] } },
    { spec: { tolerations: [{ operator: 'Exists' }] } },
    { spec: { volumes: [{ name: 'scratch', emptyDir: {} }] } },
    { spec: { terminationGracePeriodSeconds: 1 } },
    ...(fitsOnePerNode ? [{ spec: onePerNode(name) }, { hostPort: 8000 + name.charCodeAt(0) }] : []),
  ]);
}

function controllerSpec(random: Random, kind: WorkloadKind): object {
  if (kind === 'Job') return random.pick([{}, { backoffLimit: 0 }, { podReplacementPolicy: 'Failed' }]);
  if (kind !== 'StatefulSet') return {};
  const spec = {
    storageClassName: 'disks',
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
  };
  return {
    podManagementPolicy: random.pick(['OrderedReady', 'Parallel']),
    volumeClaimTemplates: random.maybe(0.4, () => [{ metadata: { name: 'state' }, spec }]),
  };
}

function application(random: Random, namespace: string, name: string, nodes: number): Application {
  const kind = random.pick<WorkloadKind>([
    ...(['Deployment', 'Deployment', 'Deployment', 'Deployment', 'ReplicaSet'] as const),
    ...(['StatefulSet', 'StatefulSet', 'StatefulSet', 'Job', 'DaemonSet', 'Pod'] as const),
  ]);
  const replicas = kind === 'Pod' ? 1 : kind === 'DaemonSet' ? nodes : random.int(1, kind === 'Job' ? 4 : 9);
  const extraSlots = random.pick([0, 1, 1, 5, 5]);
  const template = timedTemplate(namespace, name, placementRule(random, name, replicas <= nodes));
  // A zone may have only one node, which must then hold that zone's share of a spread workload.
  const fewestSlots = 'topologySpreadConstraints' in template.spec ? Math.ceil(replicas / ZONES.length) : 0;
  const slotsPerNode = Math.max(fewestSlots, Math.ceil(replicas / nodes) + extraSlots);
  const spareSlots = slotsPerNode * nodes - replicas;
  const filler = (): Draft => {
    const options = { slotsName: name, spec: { priorityClassName: 'filler' } };
    const fillerName = `${name}-filler`;
    return workload(
      'Deployment',
      { name: fillerName, namespace },
      timedTemplate(namespace, fillerName, options),
      spareSlots,
    );
  };
  const hasBudget = random.chance(kind === 'Job' || kind === 'Pod' ? 0.2 : 0.75);
  const hasFiller = kind === 'Deployment' && spareSlots > 0 && spareSlots < 8 && random.chance(0.35);
  return {
    name,
    slotsPerNode,
    workloads: present([
      workload(kind, { name, namespace }, template, replicas, controllerSpec(random, kind)),
      hasFiller && filler(),
    ]),
    policies: present([
      hasBudget && budget(random, namespace, name, replicas),
      hasBudget && random.chance(0.05) && budget(random, namespace, name, replicas, '-too'),
      !hasFiller && random.chance(0.1) && slotQuota(namespace, name, replicas),
    ]),
  };
}

export function generateDrainScenario(seed: number, namespace: string): DrainScenario {
  const random = new Random(seed);
  if (seed % 20 === 0) return crowdedNode(random, namespace);
  const nodeCount = random.int(3, 5);
  const names = random.some(['web', 'api', 'db', 'cache'], 1, 3);
  const applications = names.map((name) => application(random, namespace, name, nodeCount));
  const slots = Object.fromEntries(applications.map(({ name, slotsPerNode }) => [name, slotsPerNode]));
  const nodes = generateTimedNodes(namespace, nodeCount, slots);
  return {
    namespace,
    nodes,
    workloads: applications.flatMap(({ workloads }) => workloads),
    policies: applications.flatMap(({ policies }) => policies),
    timing: generateTiming(random),
    drained: nodes.slice(0, random.pick([1, 1, 2])).map(({ name }) => name),
    unready: names.filter(() => random.chance(0.12)),
    flags: {
      ignoreDaemonSets: random.maybePick(0.85, [true]),
      deleteEmptyDirData: random.maybePick(0.85, [true]),
      force: random.maybePick(0.75, [true]),
      disableEviction: random.maybePick(0.08, [true]),
      gracePeriodSeconds: random.maybePick(0.15, [0, 1, 60]),
      timeoutSeconds: random.maybePick(0.2, [8, 18]),
      podSelector: random.maybe(0.08, () => `instance!=${random.pick(names)}`),
    },
  };
}

/** So many pods on one node that kubectl's own rate limit sets the pace. */
function crowdedNode(random: Random, namespace: string): DrainScenario {
  const replicas = random.int(60, 105);
  const first = `${namespace}-node-1`;
  const preference = { matchFields: [{ key: 'metadata.name', operator: 'In', values: [first] }] };
  const spec = {
    affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] } },
    // A constraint that counts nothing switches off the default spread.
    topologySpreadConstraints: [{ topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway' }],
  };
  const limit = { selector: { matchLabels: { instance: 'web' } }, maxUnavailable: '100%' };
  return {
    namespace,
    nodes: generateTimedNodes(namespace, 2, { web: 110 }),
    workloads: [
      workload('Deployment', { name: 'web', namespace }, timedTemplate(namespace, 'web', { spec }), replicas),
    ],
    policies: random.chance(0.3)
      ? [draft('policy/v1', 'PodDisruptionBudget', { name: 'web', namespace }, { spec: limit })]
      : [],
    timing: generateTiming(random),
    drained: [first],
    unready: [],
    flags: { disableEviction: random.maybePick(0.2, [true]) },
  };
}
