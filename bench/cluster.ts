// A synthetic cluster with 30 pods a node. 5,000 nodes and 150,000 pods are Kubernetes' published limits.
import { createHash } from 'node:crypto';
import { CAPACITY_TYPE, nodePool, POOL, TYPE } from '../test/support/karpenter.js';
import { apart, HOST, type Raw, spread, ZONE } from '../test/support/objects.js';

const MACHINES = [
  { type: 'S5.2XLARGE32', cpu: '7800m', memory: '27Gi', pods: '95' },
  { type: 'S5.4XLARGE64', cpu: '15600m', memory: '57Gi', pods: '203' },
  { type: 'S5.8XLARGE128', cpu: '31200m', memory: '115Gi', pods: '203' },
];
const EC2_TYPES = ['m6a.2xlarge', 'm6a.4xlarge', 'm6a.8xlarge'];
const AGENTS = ['logs', 'metrics'];
const APP_PODS_PER_NODE = 28;
export const PODS_PER_NODE = APP_PODS_PER_NODE + AGENTS.length;
const CONDITIONS = ['PodReadyToStartContainers', 'Initialized', 'Ready', 'ContainersReady', 'PodScheduled'];

const pick = <T>(choices: readonly T[], index: number) => choices[index % choices.length] as T;
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
export const nodeName = (index: number) => `node-${String(index).padStart(5, '0')}`;

export const zoneOf = (index: number) => `zone-${index % 3}`;

export function preferred(rule: 'podAffinity' | 'podAntiAffinity', app: string) {
  const podAffinityTerm = { topologyKey: HOST, labelSelector: { matchLabels: { app } } };
  return {
    affinity: { [rule]: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm }] } },
  };
}

interface Rules {
  affinity?: { podAntiAffinity?: { preferredDuringSchedulingIgnoredDuringExecution?: object[] } };
}

function alsoPreferringOtherZones(app: string, rules: Rules = {}): Rules {
  const own = rules.affinity?.podAntiAffinity;
  const term = { weight: 50, podAffinityTerm: { topologyKey: ZONE, labelSelector: { matchLabels: { app } } } };
  const terms = [...(own?.preferredDuringSchedulingIgnoredDuringExecution ?? []), term];
  return {
    ...rules,
    affinity: { podAntiAffinity: { ...own, preferredDuringSchedulingIgnoredDuringExecution: terms } },
  };
}

/** As long as a typical service's, since a dump's size is mostly in its pod specs. */
function template(app: string, cpu: string, memory: string, rules: object = {}) {
  const httpGet = { path: '/healthz', port: 8080, scheme: 'HTTP' };
  const probe = { httpGet, failureThreshold: 3, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1 };
  const container = {
    name: 'app',
    image: `registry.example/${app}:1.4.2`,
    env: Array.from({ length: 10 }, (_, i) => ({ name: `SETTING_${i}`, value: `not-for-storage-${app}-${i}` })),
    ports: [{ containerPort: 8080, protocol: 'TCP' }],
    livenessProbe: probe,
    readinessProbe: probe,
    resources: { requests: { cpu, memory }, limits: { memory } },
    imagePullPolicy: 'IfNotPresent',
    volumeMounts: [{ name: 'config', mountPath: '/etc/app', readOnly: true }],
  };
  return {
    metadata: { labels: { app } },
    spec: {
      containers: [container],
      volumes: [{ name: 'config', configMap: { name: app, defaultMode: 420 } }],
      restartPolicy: 'Always',
      dnsPolicy: 'ClusterFirst',
      schedulerName: 'default-scheduler',
      terminationGracePeriodSeconds: 30,
      ...rules,
    },
  };
}
type Template = ReturnType<typeof template>;

export function newDeployment(name: string, replicas: number, { cpu = '250m', memory = '512Mi', rules = {} } = {}) {
  const spec = { replicas, selector: { matchLabels: { app: name } }, template: template(name, cpu, memory, rules) };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, namespace: 'team-0' }, spec };
}

/** The two workloads that the scheduler and Stowage are compared on, as pod spec fields for an app. */
export const RACE_RULES = {
  plain: () => ({}),
  constrained: (app: string) => ({ ...apart(app), ...spread(app) }),
};
export type RaceWorkload = keyof typeof RACE_RULES;

export interface ClusterOptions {
  readonly nodes: number;
  /** Gives every pod a label and a memory request of its own, so that none share a shape. */
  readonly ownShapes?: boolean;
  /** Makes them EC2 instances that Karpenter has launched. */
  readonly onKarpenter?: boolean;
  /** Has the pods of every Deployment prefer zones that have none of them. */
  readonly prefersOtherZones?: boolean;
}

class Generator {
  private serial = 0;

  constructor(private readonly options: ClusterOptions) {}

  *objects(): Iterable<Raw> {
    const { nodes } = this.options;
    const teams = Math.ceil(nodes / 25);
    for (let i = 0; i < teams; i++) yield { apiVersion: 'v1', kind: 'Namespace', metadata: this.metadata(`team-${i}`) };
    for (let i = 0; i < nodes; i++) yield this.options.onKarpenter ? launched(this.node(i), i) : this.node(i);
    if (this.options.onKarpenter) yield NODE_POOL;
    for (const app of AGENTS) {
      const pod = template(app, '50m', '128Mi', { tolerations: [{ operator: 'Exists' }] });
      const spec = { selector: { matchLabels: { app } }, template: pod };
      const set = { apiVersion: 'apps/v1', kind: 'DaemonSet', metadata: this.metadata(app, 'team-0'), spec };
      yield set;
      for (let i = 0; i < nodes; i++) yield this.pod(`${app}-${i}`, set, pod, i);
    }
    for (let index = 0, placed = 0; placed < nodes * APP_PODS_PER_NODE; index++) {
      const replicas = Math.min(pick([3, 6, 6, 12, 9, 24, 45], index), nodes, nodes * APP_PODS_PER_NODE - placed);
      yield* this.application(index, `team-${index % teams}`, replicas, placed);
      placed += replicas;
    }
  }

  /** Of every ten, one has required anti-affinity, one preferred, and two a zone spread. Every other one has a budget. */
  private *application(index: number, namespace: string, replicas: number, firstSlot: number): Iterable<Raw> {
    const app = `app-${index}`;
    const softSpread = spread(app, { whenUnsatisfiable: 'ScheduleAnyway' });
    const choices: object[] = [apart(app), preferred('podAntiAffinity', app), spread(app), softSpread];
    const rules = choices[index % 10];
    const declared = template(
      app,
      pick(['50m', '100m', '250m', '400m'], index),
      pick(['128Mi', '512Mi', '1Gi'], index),
      this.options.prefersOtherZones ? alsoPreferringOtherZones(app, rules) : rules,
    );
    const labels = { app, 'pod-template-hash': '5d9c7b6f8' };
    const hashed = { ...declared, metadata: { labels } };
    const selector = { matchLabels: { app } };

    const top = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: this.metadata(app, namespace) };
    yield { ...top, spec: { replicas, selector, template: declared } };
    const metadata = { ...this.metadata(`${app}-5d9c7b6f8`, namespace), labels, ownerReferences: ownedBy(top) };
    const set = { apiVersion: 'apps/v1', kind: 'ReplicaSet', metadata };
    yield { ...set, spec: { replicas, selector: { matchLabels: labels }, template: hashed } };
    if (index % 2 === 0) {
      yield {
        apiVersion: 'policy/v1',
        kind: 'PodDisruptionBudget',
        metadata: { ...this.metadata(app, namespace), generation: 1 },
        spec: { maxUnavailable: 1, selector },
        status: {
          observedGeneration: 1,
          expectedPods: replicas,
          currentHealthy: replicas,
          desiredHealthy: replicas - 1,
          disruptionsAllowed: 1,
        },
      };
    }
    for (let i = 0; i < replicas; i++)
      yield this.pod(`${metadata.name}-${i}`, set, hashed, (firstSlot + i) % this.options.nodes);
  }

  private node(index: number): Raw {
    const { type, ...size } = pick(MACHINES, Math.floor(index / 3));
    const allocatable = { ...size, 'ephemeral-storage': '90Gi' };
    const labels = {
      [HOST]: nodeName(index),
      [ZONE]: zoneOf(index),
      'kubernetes.io/os': 'linux',
      'node.kubernetes.io/instance-type': type,
      pool: `pool-${index % 10}`,
    };
    return {
      apiVersion: 'v1',
      kind: 'Node',
      spec: index % 50 === 49 ? { taints: [{ key: 'dedicated', value: 'infra', effect: 'NoSchedule' }] } : {},
      metadata: { ...this.metadata(nodeName(index)), labels },
      status: {
        allocatable,
        capacity: allocatable,
        conditions: [{ type: 'Ready', status: 'True' }],
        nodeInfo: { kubeletVersion: 'v1.34.3' },
      },
    };
  }

  private pod(name: string, owner: Raw, from: Template, node: number): Raw {
    const { metadata, spec } = this.options.ownShapes ? this.individual(from, name) : from;
    const own = {
      ...this.metadata(name, owner.metadata.namespace),
      labels: metadata.labels,
      ownerReferences: ownedBy(owner),
    };
    const startup = 8 + (this.serial % 9);
    const conditions = CONDITIONS.map((type) => {
      const delay = type === 'Ready' || type === 'ContainersReady' ? startup : 0;
      return { type, status: 'True', lastProbeTime: null, lastTransitionTime: this.time(delay) };
    });
    const container = {
      name: 'app',
      image: spec.containers[0]?.image,
      imageID: `sha256:${sha256(owner.metadata.name)}`,
      containerID: `containerd://${sha256(name)}`,
      ready: true,
      started: true,
      restartCount: 0,
      state: { running: { startedAt: this.time(3) } },
    };
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: own,
      spec: { ...spec, nodeName: nodeName(node), priority: 0 },
      status: {
        phase: 'Running',
        startTime: this.time(),
        qosClass: 'Burstable',
        conditions,
        containerStatuses: [container],
      },
    };
  }

  private individual({ metadata, spec }: Template, name: string): Template {
    const containers = spec.containers.map((container) => {
      const requests = { ...container.resources.requests, memory: `${(this.serial % 100_000) + 20_000}Ki` };
      return { ...container, resources: { ...container.resources, requests } };
    });
    return { metadata: { labels: Object.assign({ identity: name }, metadata.labels) }, spec: { ...spec, containers } };
  }

  private metadata(name: string, namespace?: string) {
    const uid = sha256(String(++this.serial)).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
    return { name, namespace, uid, creationTimestamp: this.time() };
  }

  /** When the newest object was made, scattered over some weeks. */
  private time(secondsLater = 0): string {
    const seconds = 1_767_600_000 + ((this.serial * 7919) % 2_000_000) + secondsLater;
    return new Date(seconds * 1000).toISOString().replace('.000', '');
  }
}

const NODE_POOL = nodePool('general', {
  template: {
    nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' },
    expireAfter: 'Never',
  },
});

function launched(node: Raw, index: number): Raw {
  const own = { [POOL]: 'general', [CAPACITY_TYPE]: 'on-demand', [TYPE]: pick(EC2_TYPES, Math.floor(index / 3)) };
  const labels = { ...(node.metadata.labels as object), ...own };
  return {
    ...node,
    metadata: { ...node.metadata, labels },
    spec: { ...(node.spec as object), providerID: `aws:///i-${index}` },
  };
}

function ownedBy({ apiVersion, kind, metadata: { name, uid } }: Raw) {
  return [{ apiVersion, kind, name, uid, controller: true }];
}

export function clusterObjects(options: ClusterOptions): Iterable<Raw> {
  return new Generator(options).objects();
}
