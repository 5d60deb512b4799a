import type { NodeDescription } from '../../support/kubernetes/control-plane.js';
import type { PodTiming } from '../../support/kubernetes/kubelets.js';
import { type Draft, draft, type DraftTemplate, HOSTNAME, ZONE, ZONES } from './objects.js';
import type { Random } from './random.js';

/** A small cluster that can share a control plane with others: it has its own namespace and its own nodes. */
export interface TimedScenario {
  readonly namespace: string;
  readonly nodes: readonly NodeDescription[];
  /** Created one at a time, each once the pods of the one before are Ready. */
  readonly workloads: readonly Draft[];
  readonly policies: readonly Draft[];
  readonly timing: PodTiming;
}

/** What every timed scenario relies on. */
export const SHARED_OBJECTS = [
  draft('scheduling.k8s.io/v1', 'PriorityClass', { name: 'filler' }, { value: -100 }),
  draft(
    'storage.k8s.io/v1',
    'StorageClass',
    { name: 'disks' },
    { provisioner: 'disk.example.com', volumeBindingMode: 'WaitForFirstConsumer' },
  ),
];

/** No pod turns Ready just as kubectl polls, which it does every second, or retries, which it does every five. */
const TIMINGS = [
  [1.5, 1],
  [6.5, 1],
  [6.5, 2],
  [1.5, 2],
  [2.5, 4],
  [7.5, 4],
] as const;

export function generateTiming(random: Random): PodTiming {
  const [podStartupSeconds, podShutdownSeconds] = random.pick(TIMINGS);
  return { podStartupSeconds, podShutdownSeconds };
}

/**
 * Each workload draws on an extended resource of its own. Room can thus run out without two workloads racing for it,
 * which would make Kubernetes' answer depend on the order of kubectl's parallel evictions.
 */
export const slotsOf = (workload: string): string => `example.com/${workload}`;

export function generateTimedNodes(namespace: string, count: number, slots: Record<string, number>): NodeDescription[] {
  const extended = Object.entries(slots).map(([name, amount]) => [slotsOf(name), `${amount}`] as const);
  return Array.from({ length: count }, (_, index) => ({
    name: `${namespace}-node-${index + 1}`,
    labels: { scenario: namespace, [ZONE]: `${namespace}-${ZONES[index % ZONES.length]}` },
    allocatable: { cpu: '64', memory: '256Gi', pods: '110', ...Object.fromEntries(extended) },
  }));
}

export interface TemplateOptions {
  readonly image?: string;
  readonly slots?: number;
  readonly slotsName?: string;
  readonly hostPort?: number;
  readonly spec?: object;
}

export function timedTemplate(namespace: string, name: string, options: TemplateOptions = {}): DraftTemplate {
  const { image = 'registry.example/app:1', slots = 1, slotsName = name, hostPort, spec } = options;
  const resources = { requests: { cpu: '100m' }, limits: { [slotsOf(slotsName)]: `${slots}` } };
  const ports = hostPort && [{ containerPort: hostPort, hostPort }];
  return {
    metadata: { labels: { instance: name } },
    spec: { nodeSelector: { scenario: namespace }, containers: [{ name: 'app', image, resources, ports }], ...spec },
  };
}

export function onePerNode(name: string): object {
  const term = { topologyKey: HOSTNAME, labelSelector: { matchLabels: { instance: name } } };
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
}

export function slotQuota(namespace: string, name: string, slots: number): Draft {
  return draft(
    'v1',
    'ResourceQuota',
    { name, namespace },
    { spec: { hard: { [`requests.${slotsOf(name)}`]: `${slots}` } } },
  );
}
