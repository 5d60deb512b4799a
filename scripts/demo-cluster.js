// Writes examples/demo-cluster.json: an invented shop on TKE, in three zones and two node pools.
//
// Most nodes drain well. memory-2 does not: a budget holds the search pods, and no other node has room for the one
// there. The postgres pods are tied to their zones by their disks, and one reports pod is too large for any node.
// web and catalog can each reach their HPA's maximum, but not together. Its prices are in examples/demo-settings.json.
import {
  add,
  addBudget,
  addDaemonSet,
  addDeployment,
  addPod,
  hash,
  metadataOf,
  PRIORITIES,
  selectorOf,
  template,
  uidOf,
  writeDump,
} from './lib/demo-objects.js';

const ZONE = 'topology.kubernetes.io/zone';
const DISK_ZONE = 'topology.com.tencent.cloud.csi.cbs/zone';
const DISK_DRIVER = 'com.tencent.cloud.csi.cbs';
const HOSTNAME = 'kubernetes.io/hostname';

const POOLS = {
  general: { id: 'np-general0', type: 'S5.LARGE8', capacity: ['4', '7865464Ki'], allocatable: ['3900m', '5875832Ki'] },
  memory: {
    id: 'np-memory00',
    type: 'M5.LARGE32',
    capacity: ['4', '32355400Ki'],
    allocatable: ['3900m', '28931144Ki'],
  },
};
const ZONE_OF = { 'general-1': 3, 'general-2': 4, 'general-3': 6, 'general-4': 3, 'memory-1': 3, 'memory-2': 4 };
const NODES = Object.keys(ZONE_OF);
const zoneOf = (node) => `ap-guangzhou-${ZONE_OF[node]}`;

function addNode(name, index) {
  const pool = name.split('-')[0];
  const { id, type, capacity, allocatable } = POOLS[pool];
  const resources = ([cpu, memory]) => ({ cpu, memory, 'ephemeral-storage': '47Gi', pods: '61' });
  const labels = {
    [HOSTNAME]: name,
    'kubernetes.io/arch': 'amd64',
    'kubernetes.io/os': 'linux',
    'node.kubernetes.io/instance-type': type,
    'topology.kubernetes.io/region': 'gz',
    [ZONE]: zoneOf(name),
    [DISK_ZONE]: zoneOf(name),
    'tke.cloud.tencent.com/nodepool-id': id,
    pool,
  };
  const podCIDR = `172.16.${index >> 2}.${(index % 4) * 64}/26`;
  const taints = pool === 'memory' ? [{ key: 'dedicated', value: 'memory', effect: 'NoSchedule' }] : undefined;
  add(
    'v1',
    'Node',
    { name, labels },
    {
      spec: {
        providerID: `qcloud:///10000${ZONE_OF[name]}/ins-${hash(name, 8)}`,
        podCIDR,
        podCIDRs: [podCIDR],
        taints,
      },
      status: {
        capacity: resources(capacity),
        allocatable: resources(allocatable),
        conditions: [{ type: 'Ready', status: 'True' }],
        nodeInfo: { kubeletVersion: 'v1.34.1-tke.2' },
      },
    },
  );
  const driver = {
    name: DISK_DRIVER,
    nodeID: `ins-${hash(name, 8)}`,
    topologyKeys: [DISK_ZONE],
    allocatable: { count: 18 },
  };
  add('storage.k8s.io/v1', 'CSINode', { name }, { spec: { drivers: [driver] } });
}

function addDisk(namespace, claimName, claim, node) {
  const name = `pvc-${uidOf(claimName)}`;
  const inZone = { matchExpressions: [{ key: DISK_ZONE, operator: 'In', values: [zoneOf(node)] }] };
  add(
    'v1',
    'PersistentVolume',
    { name },
    {
      spec: {
        capacity: claim.resources.requests,
        accessModes: claim.accessModes,
        storageClassName: claim.storageClassName,
        claimRef: { namespace, name: claimName },
        csi: { driver: DISK_DRIVER, volumeHandle: `disk-${hash(claimName, 8)}` },
        nodeAffinity: { required: { nodeSelectorTerms: [inZone] } },
      },
      status: { phase: 'Bound' },
    },
  );
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  add(
    'v1',
    'PersistentVolumeClaim',
    { name: claimName, namespace, annotations },
    {
      spec: { ...claim, volumeName: name },
      status: { phase: 'Bound' },
    },
  );
}

function addStatefulSet(app) {
  const replicas = app.nodes.length;
  const claim = {
    accessModes: ['ReadWriteOnce'],
    storageClassName: 'cbs',
    resources: { requests: { storage: '100Gi' } },
  };
  const ownerReferences = add('apps/v1', 'StatefulSet', metadataOf(app), {
    spec: {
      replicas,
      serviceName: app.name,
      selector: selectorOf(app),
      template: template(app),
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }],
    },
    status: { replicas, readyReplicas: replicas },
  });
  app.nodes.forEach((node, ordinal) => {
    const name = `${app.name}-${ordinal}`;
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: `data-${name}` } }];
    addPod(app, { name, node, ownerReferences, spec: { volumes } });
    addDisk(app.namespace, `data-${name}`, claim, node);
  });
  addBudget(app);
}

function addAutoscaler(name, minReplicas, maxReplicas) {
  const target = { type: 'Utilization', averageUtilization: 70 };
  add('autoscaling/v2', 'HorizontalPodAutoscaler', metadataOf({ name, namespace: 'shop' }), {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      minReplicas,
      maxReplicas,
      metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }],
    },
    status: { currentReplicas: minReplicas, desiredReplicas: minReplicas },
  });
}

const general = (...numbers) => numbers.map((number) => `general-${number}`);
const onMemoryPool = {
  nodeSelector: { pool: 'memory' },
  tolerations: [{ key: 'dedicated', operator: 'Equal', value: 'memory', effect: 'NoSchedule' }],
};
const acrossZones = (name) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'ScheduleAnyway', labelSelector: selectorOf({ name }) },
  ],
});
const onePerNode = (name) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOSTNAME, labelSelector: selectorOf({ name }) }],
    },
  },
});

for (const name of ['default', 'kube-system', 'monitoring', 'shop']) {
  add('v1', 'Namespace', { name, labels: { 'kubernetes.io/metadata.name': name } });
}
for (const [name, value] of Object.entries(PRIORITIES))
  add('scheduling.k8s.io/v1', 'PriorityClass', { name }, { value });
add(
  'storage.k8s.io/v1',
  'StorageClass',
  { name: 'cbs', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
  {
    provisioner: DISK_DRIVER,
    volumeBindingMode: 'WaitForFirstConsumer',
  },
);
add('storage.k8s.io/v1', 'CSIDriver', { name: DISK_DRIVER }, { spec: { attachRequired: true } });
add(
  'v1',
  'Service',
  { name: 'postgres', namespace: 'shop' },
  { spec: { clusterIP: 'None', selector: { app: 'postgres' } } },
);
add(
  'v1',
  'LimitRange',
  { name: 'defaults', namespace: 'monitoring' },
  { spec: { limits: [{ type: 'Container', defaultRequest: { cpu: '50m', memory: '64Mi' } }] } },
);
add(
  'v1',
  'ResourceQuota',
  { name: 'pods', namespace: 'monitoring' },
  { spec: { hard: { pods: '100' } }, status: { hard: { pods: '100' }, used: { pods: `${NODES.length}` } } },
);
NODES.forEach(addNode);

addDaemonSet({ namespace: 'kube-system', name: 'kube-proxy', cpu: '50m', memory: '64Mi' }, NODES);
addDaemonSet({ namespace: 'kube-system', name: 'tke-bridge-agent', cpu: '20m', memory: '32Mi' }, NODES);
addDaemonSet({ namespace: 'monitoring', name: 'node-exporter', cpu: '50m', memory: '64Mi' }, NODES);

const shop = (name, cpu, memory, nodes, more) => ({ namespace: 'shop', name, cpu, memory, nodes, ...more });
addDeployment({
  ...shop('coredns', '100m', '128Mi', general(1, 2), { namespace: 'kube-system', budget: { maxUnavailable: 1 } }),
  spec: { priorityClassName: 'system-cluster-critical', ...onePerNode('coredns') },
});
addDeployment(
  shop('web', '300m', '384Mi', general(1, 1, 1, 2, 3, 3), {
    startupSeconds: 12,
    budget: { maxUnavailable: 1 },
    spec: acrossZones('web'),
  }),
);
addDeployment(
  shop('checkout', '500m', '768Mi', general(1, 2, 3), {
    startupSeconds: 25,
    budget: { minAvailable: 2 },
    spec: onePerNode('checkout'),
  }),
);
addDeployment(shop('catalog', '250m', '512Mi', general(1, 3, 4), { startupSeconds: 8, budget: { maxUnavailable: 1 } }));
addDeployment(shop('mailer', '100m', '256Mi', general(4)));
addDeployment(
  shop('search', '1', '10Gi', ['memory-1', 'memory-2', 'memory-2'], {
    startupSeconds: 40,
    budget: { maxUnavailable: 1 },
    spec: onMemoryPool,
  }),
);
addDeployment(shop('cache', '500m', '9Gi', ['memory-1'], { spec: onMemoryPool }));
addDeployment(
  shop('reports', '500m', '12Gi', [undefined], {
    spec: onMemoryPool,
    pendingMessage:
      "0/6 nodes are available: 2 Insufficient memory, 4 node(s) didn't match Pod's node affinity/selector. " +
      'no new claims to deallocate, preemption: 0/6 nodes are available: ' +
      '2 No preemption victims found for incoming pod, 4 Preemption is not helpful for scheduling.',
  }),
);
addStatefulSet(
  shop('postgres', '1', '2Gi', general(4, 2), {
    startupSeconds: 20,
    budget: { maxUnavailable: 1 },
    spec: onePerNode('postgres'),
  }),
);
addAutoscaler('web', 6, 24);
addAutoscaler('catalog', 3, 15);

writeDump('examples/demo-cluster.json');
