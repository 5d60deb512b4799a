// Writes examples/demo-autoscaled.json: an invented shop on EKS, whose nodes Karpenter launches.
//
// general-1 is far larger than its pods need, and general-4 is empty. An annotation keeps general-2, and a budget that
// allows no disruption keeps general-3. The pool is limited to 32 cores.
import { add, addDaemonSet, addDeployment, hash, later, PRIORITIES, writeDump } from './lib/demo-objects.js';

const TYPES = {
  'm6i.large': { cpu: ['2', '1930m'], memory: ['7577Mi', '6903Mi'], pods: '29' },
  'm6i.xlarge': { cpu: ['4', '3920m'], memory: ['15155Mi', '14162Mi'], pods: '58' },
  'm6i.2xlarge': { cpu: ['8', '7910m'], memory: ['30310Mi', '29317Mi'], pods: '58' },
};
const NODES = {
  'general-1': ['m6i.2xlarge', 'a'],
  'general-2': ['m6i.xlarge', 'b'],
  'general-3': ['m6i.large', 'c'],
  'general-4': ['m6i.large', 'a'],
  'system-1': ['m6i.large', 'a'],
};
const CRITICAL_ONLY = { key: 'CriticalAddonsOnly', effect: 'NoSchedule' };
const nodeClassRef = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' };

function addNode([name, [type, zone]]) {
  const isKarpenters = name.startsWith('general');
  const ownLabels = isKarpenters
    ? {
        'karpenter.sh/nodepool': 'general',
        'karpenter.sh/capacity-type': 'on-demand',
        'karpenter.sh/initialized': 'true',
        'karpenter.k8s.aws/instance-family': 'm6i',
        pool: 'general',
      }
    : { 'eks.amazonaws.com/nodegroup': 'system' };
  const labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/arch': 'amd64',
    'kubernetes.io/os': 'linux',
    'node.kubernetes.io/instance-type': type,
    'topology.kubernetes.io/region': 'us-east-1',
    'topology.kubernetes.io/zone': `us-east-1${zone}`,
    ...ownLabels,
  };
  const { cpu, memory, pods } = TYPES[type];
  const [capacity, allocatable] = ['20Gi', '17Gi'].map((disk, i) => ({
    cpu: cpu[i],
    memory: memory[i],
    pods,
    'ephemeral-storage': disk,
  }));
  add(
    'v1',
    'Node',
    { name, labels },
    {
      spec: {
        providerID: `aws:///us-east-1${zone}/i-${hash(name, 17)}`,
        taints: isKarpenters ? undefined : [CRITICAL_ONLY],
      },
      status: {
        capacity,
        allocatable,
        conditions: [{ type: 'Ready', status: 'True' }],
        nodeInfo: { kubeletVersion: 'v1.34.1' },
      },
    },
  );
  if (!isKarpenters) return;
  const conditions = [{ type: 'Initialized', status: 'True', lastTransitionTime: later(45) }];
  add(
    'karpenter.sh/v1',
    'NodeClaim',
    { name: `general-${hash(name, 5)}`, labels },
    {
      spec: { nodeClassRef, expireAfter: 'Never' },
      status: { nodeName: name, capacity, allocatable, conditions },
    },
  );
}

for (const name of ['default', 'kube-system', 'shop']) add('v1', 'Namespace', { name });
for (const [name, value] of Object.entries(PRIORITIES))
  add('scheduling.k8s.io/v1', 'PriorityClass', { name }, { value });
add(
  'karpenter.k8s.aws/v1',
  'EC2NodeClass',
  { name: 'default' },
  {
    spec: { amiSelectorTerms: [{ alias: 'al2023@latest' }] },
    status: { subnets: ['a', 'b', 'c'].map((zone) => ({ zone: `us-east-1${zone}` })) },
  },
);
const requirements = [
  { key: 'karpenter.sh/capacity-type', operator: 'In', values: ['on-demand'] },
  { key: 'karpenter.k8s.aws/instance-family', operator: 'In', values: ['c6i', 'm6i', 'r6i'] },
];
add(
  'karpenter.sh/v1',
  'NodePool',
  { name: 'general' },
  {
    spec: {
      template: {
        metadata: { labels: { pool: 'general' } },
        spec: { nodeClassRef, requirements, expireAfter: 'Never' },
      },
      disruption: {
        consolidationPolicy: 'WhenEmptyOrUnderutilized',
        consolidateAfter: '0s',
        budgets: [{ nodes: '10%' }],
      },
      limits: { cpu: '32' },
    },
  },
);
Object.entries(NODES).forEach(addNode);

for (const name of ['aws-node', 'kube-proxy']) {
  addDaemonSet({ namespace: 'kube-system', name, cpu: '50m', memory: '64Mi' }, Object.keys(NODES));
}
const spec = {
  priorityClassName: 'system-cluster-critical',
  tolerations: [{ key: CRITICAL_ONLY.key, operator: 'Exists' }],
};
addDeployment({ namespace: 'kube-system', name: 'coredns', cpu: '100m', memory: '70Mi', nodes: ['system-1'], spec });

const shop = (name, cpu, memory, numbers, more) =>
  addDeployment({ namespace: 'shop', name, cpu, memory, nodes: numbers.map((number) => `general-${number}`), ...more });
shop('web', '700m', '1Gi', [1, 1, 1, 1, 2, 2, 2], { startupSeconds: 12, budget: { maxUnavailable: 1 } });
shop('exporter', '1500m', '4Gi', [2], { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } });
shop('ledger', '1250m', '2Gi', [3], { budget: { minAvailable: 1 } });

writeDump('examples/demo-autoscaled.json');
