// Generated clusters and workloads. They are small and crowded, so that the rules get in each other's way.
import fc from 'fast-check';
import { claim, claimTemplate, gpuClass, gpus, ofModel, slice, usesClaim, usesTemplate } from './devices.js';
import {
  budget,
  daemonSet,
  deployment,
  HOST,
  node,
  pod,
  priorityClass,
  quota,
  type Raw,
  running,
  statefulSet,
  ZONE,
} from './objects.js';
import { boundClaim, mounts, reachableFrom } from './storage.js';

const APPS = ['a', 'b', 'c', 'd', 'e'];
const PRIORITIES = { low: -10, high: 100, top: 1000 };
const RACK = 'rack';

const maybe = <T>(arbitrary: fc.Arbitrary<T>, oneIn = 3) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, { arbitrary, weight: 1 });
const few = <T>(arbitrary: fc.Arbitrary<T>) => fc.array(arbitrary, { minLength: 1, maxLength: 2 });
const topologyKey = fc.constantFrom(HOST, HOST, ZONE, RACK);

const nodeOptions = fc
  .record({
    cpu: fc.constantFrom('2', '4', '4', '8'),
    memory: fc.constantFrom('4Gi', '16Gi'),
    pods: fc.constantFrom(4, 8, 110),
    zone: fc.constantFrom('z1', 'z2', 'z3', 'z1', 'z2', undefined),
    rack: maybe(fc.constantFrom('r1', 'r2', 'r3', 'r4'), 2),
    disk: fc.constantFrom('ssd', 'hdd'),
    effect: maybe(fc.constantFrom('NoSchedule', 'PreferNoSchedule'), 5),
    unschedulable: maybe(fc.constant(true), 12),
    hasImage: fc.boolean(),
  })
  .map(({ rack, disk, effect, unschedulable, hasImage, ...size }) => ({
    ...size,
    labels: { disk, ...(rack && { [RACK]: rack }) },
    spec: { unschedulable, taints: effect && [{ key: 'special', effect }] },
    status: {
      declaredFeatures: disk === 'ssd' ? ['RestartAllContainersOnContainerExits'] : [],
      images: hasImage ? [{ names: ['big:1'], sizeBytes: 900e6 }] : [],
    },
  }));

const inlineDisk = (pdName: string) => [{ name: 'disk', gcePersistentDisk: { pdName } }];
const volumes = fc.constantFrom<object[]>(
  ...[['in-z1'], ['in-z2'], ['on-node-0'], ['on-node-1'], ['single'], ['one', 'two'], ['two', 'three', 'in-z1']].map(
    (claims) => mounts(...claims).volumes,
  ),
  inlineDisk('first'),
  inlineDisk('second'),
);

/** The claims that `volumes` names: tied to a zone by label, to a node by affinity, to one pod, or to nothing. */
function sharedClaims(): Raw[] {
  const disk = (name: string, spec: object = {}, labels?: object) =>
    boundClaim(
      name,
      { accessModes: ['ReadWriteMany'], csi: { driver: 'disk.example', volumeHandle: name }, ...spec },
      labels,
    );
  const forOnePod = (object: Raw): Raw => ({
    ...object,
    spec: { ...(object.spec as object), accessModes: ['ReadWriteOncePod'] },
  });
  return [
    ...['z1', 'z2'].flatMap((zone) => disk(`in-${zone}`, {}, { [ZONE]: zone })),
    ...['node-0', 'node-1'].flatMap((name) => disk(`on-${name}`, reachableFrom(HOST, name))),
    ...disk('single').map(forOnePod),
    ...['one', 'two', 'three'].flatMap((name) => disk(name)),
  ];
}

const resourceClaims = fc.constantFrom<object[]>(
  ...['one', 'pair', 'either', 'either'].map((name) => usesTemplate(name).resourceClaims),
  usesClaim('shared').resourceClaims,
);

/** Two nodes in three have GPUs of their own, and a few more are attached to one zone. */
function devicesFor(names: readonly string[]): Raw[] {
  const inZone = { nodeSelectorTerms: [{ matchExpressions: [{ key: ZONE, operator: 'In', values: ['z1'] }] }] };
  return [
    gpuClass(),
    ...names.flatMap((name, i) => (i % 3 === 2 ? [] : slice(name, gpus(1 + (i % 4), i % 3 === 0 ? 'a100' : 'l4')))),
    slice('z1', gpus(3, 'l4'), { nodeName: undefined, nodeSelector: inZone }),
    claimTemplate('one', [{}]),
    claimTemplate('pair', [{ count: 2 }]),
    claimTemplate('either', [[ofModel('a100'), ofModel('l4')]]),
    claim('shared', [{}]),
  ];
}

/** Pod options whose rules are mostly about the pod's own app. */
function podOptions(app: string) {
  const labelSelector = fc.constantFrom(app, app, ...APPS).map((target) => ({ matchLabels: { app: target } }));
  const term = fc.record({ topologyKey, labelSelector });
  const podAffinity = (requiredOneIn: number) =>
    fc.record({
      requiredDuringSchedulingIgnoredDuringExecution: maybe(few(term), requiredOneIn),
      preferredDuringSchedulingIgnoredDuringExecution: maybe(
        few(fc.record({ weight: fc.integer({ min: 1, max: 100 }), podAffinityTerm: term })),
        2,
      ),
    });
  const constraint = fc.record({
    topologyKey,
    labelSelector,
    maxSkew: fc.integer({ min: 1, max: 2 }),
    whenUnsatisfiable: fc.constantFrom('DoNotSchedule', 'ScheduleAnyway'),
    nodeTaintsPolicy: maybe(fc.constant('Honor')),
  });
  const onSsd = { matchExpressions: [{ key: 'disk', operator: 'In', values: ['ssd'] }] };
  return fc
    .record({
      cpu: fc.constantFrom(undefined, '100m', '500m', '1', '1500m'),
      memory: fc.constantFrom(undefined, '256Mi', '2Gi'),
      image: fc.constantFrom('app:1', 'big:1'),
      hostPort: maybe(fc.constantFrom(8080, 8443, 9090), 4),
      spec: fc.record({
        priorityClassName: maybe(fc.constantFrom('low', 'high', 'top'), 2),
        volumes: maybe(volumes),
        resourceClaims: maybe(resourceClaims, 4),
        nodeSelector: maybe(fc.constant({ disk: 'ssd' }), 6),
        tolerations: maybe(fc.constant([{ key: 'special', operator: 'Exists' }])),
        topologySpreadConstraints: maybe(
          fc.uniqueArray(constraint, { minLength: 1, maxLength: 2, selector: (it) => it.topologyKey }),
        ),
        affinity: fc.record({
          nodeAffinity: maybe(
            fc.constant({ preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 5, preference: onSsd }] }),
            5,
          ),
          podAffinity: maybe(podAffinity(4), 4),
          podAntiAffinity: maybe(podAffinity(2)),
        }),
      }),
    })
    .map(({ cpu, memory, image, hostPort, spec }) => {
      const restarts = hostPort === 9090 && {
        restartPolicy: 'Never',
        restartPolicyRules: [{ action: 'RestartAllContainers' }],
      };
      const ports = hostPort && [{ containerPort: hostPort, hostPort }];
      return {
        spec: {
          ...spec,
          containers: [{ name: 'app', image, ports, ...restarts, resources: { requests: { cpu, memory } } }],
        },
      };
    });
}

const claimTemplates = (storageClassName: string) => ({
  volumeClaimTemplates: [
    {
      metadata: { name: 'data' },
      spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    },
  ],
});

/** A manifest for this app: mostly a Deployment. */
export function arbitraryWorkload(app: string, mostReplicas = 12): fc.Arbitrary<Raw> {
  const kind = fc.constantFrom('Deployment', 'Deployment', 'Deployment', 'OrderedReady', 'Parallel', 'DaemonSet');
  const storage = maybe(fc.constantFrom('local', 'zonal'), 2);
  const nodeName = maybe(fc.constantFrom('node-0', 'node-1'), 8);
  return fc
    .tuple(kind, podOptions(app), fc.integer({ min: 1, max: mostReplicas }), storage, nodeName)
    .map(([chosen, options, replicas, className, named]) => {
      // Nothing is allocated for a pod that names its node.
      const direct = named && { nodeName: named, resourceClaims: undefined };
      if (chosen === 'Deployment') return deployment(app, { spec: { ...options.spec, ...direct }, replicas });
      if (chosen === 'DaemonSet') return daemonSet(app, options);
      const workload = { podManagementPolicy: chosen, ...(className && claimTemplates(className)) };
      return statefulSet(app, { ...options, replicas, workload });
    });
}

function storageFor(names: readonly string[]): Raw[] {
  const storageClass = (name: string, provisioner: string): Raw => ({
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name },
    provisioner,
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  const perNode = names.flatMap((name, i): Raw[] => [
    {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: `local-${name}` },
      spec: {
        storageClassName: 'local',
        capacity: { storage: `${2 + (i % 4)}Gi` },
        accessModes: ['ReadWriteOnce'],
        nodeAffinity: {
          required: { nodeSelectorTerms: [{ matchExpressions: [{ key: HOST, operator: 'In', values: [name] }] }] },
        },
      },
    },
    {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'CSINode',
      metadata: { name },
      spec: { drivers: [{ name: 'disk.example', nodeID: name, topologyKeys: [ZONE], allocatable: { count: 2 } }] },
    },
  ]);
  return [storageClass('local', 'kubernetes.io/no-provisioner'), storageClass('zonal', 'disk.example'), ...perNode];
}

export interface GeneratedCluster {
  readonly nodes: string[];
  readonly objects: Raw[];
}

const budgetSpec = fc.oneof(
  fc.record({ maxUnavailable: fc.constantFrom<number | string>(0, 1, 1, 2, '50%') }),
  fc.record({ minAvailable: fc.constantFrom<number | string>(1, 2, '50%') }),
);

/** Running pods sit wherever they fall, as after years of change: a node may be overfull, and a rule already broken. */
export function arbitraryCluster(mostNodes = 12): fc.Arbitrary<GeneratedCluster> {
  const place = fc.oneof({ arbitrary: fc.nat(1000), weight: 14 }, { arbitrary: fc.constant(null), weight: 1 });
  const apps = APPS.map((app) =>
    fc.record({
      app: fc.constant(app),
      make: fc.constantFrom(deployment, deployment, deployment, statefulSet),
      options: podOptions(app),
      places: fc.array(place, { maxLength: 7 }),
      limit: maybe(budgetSpec, 2),
    }),
  );
  return fc
    .record({
      sizes: fc.array(nodeOptions, { minLength: 2, maxLength: mostNodes, size: 'max' }),
      workloads: fc.tuple(...apps),
      hasAgent: fc.boolean(),
      leaving: maybe(fc.nat(1000)),
      podQuota: maybe(fc.integer({ min: 15, max: 40 }), 6),
    })
    .map(({ sizes, workloads, hasAgent, leaving, podQuota }) => {
      const nodes = sizes.map((_, i) => `node-${i}`);
      const nameAt = (index: number | null) => (index === null ? null : (nodes[index % nodes.length] ?? null));
      const live = workloads.flatMap(({ app, make, options, places, limit }) => {
        const { priorityClassName } = options.spec;
        const spec = { priority: priorityClassName ? PRIORITIES[priorityClassName] : 0 };
        return [...running(make(app, options), places.map(nameAt), { spec }), ...(limit ? [budget(app, limit)] : [])];
      });
      const terminating = {
        cpu: '500m',
        labels: { app: 'a' },
        metadata: { deletionTimestamp: '2026-01-01T00:00:20Z' },
      };
      return {
        nodes,
        objects: [
          ...sizes.map((options, i) => node(`node-${i}`, options)),
          ...Object.entries(PRIORITIES).map(([name, value]) => priorityClass(name, value)),
          ...storageFor(nodes),
          ...sharedClaims(),
          ...devicesFor(nodes),
          ...live,
          ...(hasAgent
            ? running(daemonSet('agent', { cpu: '50m', spec: { tolerations: [{ operator: 'Exists' }] } }), nodes)
            : []),
          ...(leaving === undefined ? [] : [pod('leaving', { ...terminating, on: nameAt(leaving) ?? undefined })]),
          ...(podQuota === undefined ? [] : [quota('pods', { pods: String(podQuota) })]),
        ],
      };
    });
}

/** The same cases on every run. Set PROPERTY_RUNS and PROPERTY_SEED for a longer search. */
export function seeded(numRuns: number) {
  return { seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: Number(process.env.PROPERTY_RUNS ?? numRuns) };
}
