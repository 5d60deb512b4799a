import { deployment, list } from '../support/dumps.js';

export const GIB = 2 ** 30;
export const ZONE = 'topology.kubernetes.io/zone';
const POOL = 'tke.cloud.tencent.com/nodepool-id';

/** A TKE GlobalRouter node whose /29 gives 5 pod addresses to its 10 slots. */
export const tkeNode = (name: string, labels: Record<string, string> = {}, allocatable: object = {}) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { 'kubernetes.io/hostname': name, ...labels } },
  spec: { providerID: `qcloud:///100003/ins-${name}`, podCIDR: '172.16.0.0/29' },
  status: {
    allocatable: { cpu: '4', memory: '8Gi', pods: '10', 'hugepages-2Mi': '0', ...allocatable },
    conditions: [{ type: 'Ready', status: 'True' }],
    nodeInfo: { kubeletVersion: 'v1.34.3' },
  },
});

export const podOn = (
  id: string,
  nodeName: string | undefined,
  requests: object,
  more: Record<string, object> = {},
) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { namespace: id.split('/')[0], name: id.split('/')[1], ...more.metadata },
  spec: {
    nodeName,
    containers: [{ name: 'app', image: 'app', resources: { requests, limits: requests } }],
    ...more.spec,
  },
  status:
    more.status ??
    (nodeName ? { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] } : { phase: 'Pending' }),
});

const ownedBy = (kind: string, name: string) => [{ apiVersion: 'apps/v1', kind, name, uid: name, controller: true }];

/** The Deployment shop/web, with a pod of 100m and 1 GiB on each of the nodes. */
export function web(nodes: string[], { image = 'web:1', hash = 'h1', env = 'one' } = {}) {
  const requests = { cpu: '100m', memory: '1Gi' };
  const container = { name: 'app', image, env: [{ name: 'MODE', value: env }], resources: { requests } };
  const { spec, ...base } = deployment(nodes.length, container);
  const labels = { app: 'api' };
  const metadata = { labels, ownerReferences: ownedBy('ReplicaSet', `web-${hash}`) };
  return [
    { ...base, metadata: { namespace: 'shop', name: 'web', labels }, spec },
    {
      ...base,
      kind: 'ReplicaSet',
      metadata: { namespace: 'shop', name: `web-${hash}`, ownerReferences: ownedBy('Deployment', 'web') },
      spec,
    },
    ...nodes.map((node, index) => podOn(`shop/web-${index}`, node, requests, { metadata })),
  ];
}

export const AUTOSCALER = {
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { namespace: 'shop', name: 'web' },
  spec: { maxReplicas: 8, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
};

export const CLOSED_BUDGET = {
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { namespace: 'shop', name: 'web' },
  spec: { maxUnavailable: 0, selector: { matchLabels: { app: 'api' } } },
};

export const NODES = [
  tkeNode('a', { [POOL]: 'general', [ZONE]: 'z1', rack: '1' }),
  tkeNode('b', { [POOL]: 'general', [ZONE]: 'z2', rack: '12', zone: 'dmz' }),
  tkeNode('c', { [ZONE]: 'z2', rack: 'x' }, { 'nvidia.com/gpu': '2' }),
  tkeNode('eklet', { 'node.kubernetes.io/instance-type': 'eklet', [ZONE]: 'z1' }, { cpu: '100k', pods: '4000' }),
];

export const BARE_PODS = [
  podOn('ml/train', 'c', { cpu: '2', 'nvidia.com/gpu': '1' }),
  podOn('ml/done', 'c', { cpu: '1' }, { status: { phase: 'Succeeded' } }),
  podOn('ml/waiting', undefined, { cpu: '64' }),
  podOn('ml/burst', 'eklet', { cpu: '8' }),
  podOn('system/agent', 'c', { cpu: '200m' }, { spec: { hostNetwork: true } }),
];

/** Three machines and a serverless node. Only c holds pods that a drain refuses to evict, besides the serverless one. */
export const FLEET = list([...NODES, ...web(['a', 'a', 'b']), ...BARE_PODS]);

export const minute = (n: number) => new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString();
