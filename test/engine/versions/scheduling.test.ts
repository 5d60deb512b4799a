import { describe, expect, it } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { budget, deployment, HOST, node, pod, priorityClass, quota, statefulSet, ZONE } from '../../support/objects.js';
import {
  claim,
  claimSpec,
  DRIVER,
  mounts,
  reachableFrom,
  storageClass,
  storageObject,
  volume,
} from '../../support/storage.js';
import { configured, reasonsOn, scoresOn, TERMINATING } from '../scheduler/judge.js';
import { codesOf } from './support.js';

const V1_37 = { version: 'v1.37.0' };

describe('scores', () => {
  it.each([
    ['v1.35.6', [100, 75]],
    ['v1.36.0', [87, 62]],
  ])('%s rates balance as %j', async (version, scores) => {
    const objects = [node('a'), node('b'), pod('heavy', { on: 'a', cpu: '2' })];
    expect(await scoresOn('NodeResourcesBalancedAllocation', objects, { memory: '8Gi' }, { version })).toEqual(scores);
  });

  it.each([
    ['v1.35.6', 0],
    ['v1.36.0', 89],
    ['v1.37.0', 44],
  ])('%s gives an image volume %d', async (version, score) => {
    const status = { images: [{ names: ['model:1'], sizeBytes: 1800 * 2 ** 20 }] };
    const spec = { volumes: [{ name: 'model', image: { reference: 'model:1' } }] };
    const objects = [node('a', { status }), node('b')];
    expect(await scoresOn('ImageLocality', objects, { spec }, { version })).toEqual([score, 0]);
  });

  const room = (name: string, capacity: string) =>
    storageObject(
      'CSIStorageCapacity',
      name,
      { storageClassName: 'disks', capacity, nodeTopology: { matchLabels: { [HOST]: name } } },
      'default',
    );
  const storage = [
    ...[node('a'), node('b'), storageClass('disks'), claim('one'), claim('two'), room('a', '30Gi'), room('b', '100Gi')],
    storageObject('CSIDriver', DRIVER, { spec: { storageCapacity: true } }),
  ];
  const packing = configured('VolumeBinding', {
    shape: [
      { utilization: 0, score: 0 },
      { utilization: 100, score: 10 },
    ],
  });
  const existing = volume('old', { capacity: { storage: '20Gi' }, ...reachableFrom(HOST, 'b') });

  it.each([
    ['is not scored before v1.37', ['one'], [], { version: 'v1.36.2' }, [0, 0]],
    [
      'is scored under its gate',
      ['one'],
      [],
      { settings: { featureGates: { StorageCapacityScoring: true } } },
      [67, 90],
    ],
    ["is shared by a class's claims", ['one', 'two'], [], V1_37, [34, 80]],
    ['is that of the existing volumes, where one is taken', ['one', 'two'], [existing], V1_37, [34, 50]],
    ['follows the configured shape', ['one'], [], { ...V1_37, ...packing }, [33, 10]],
  ])('free storage %s', async (_, claims, more, lab, scores) => {
    expect(await scoresOn('VolumeBinding', [storage, more], { spec: mounts(...claims) }, lab)).toEqual(scores);
  });

  it("scores each of a StatefulSet's pods by its own claims", async () => {
    const reserved = volume('kept', {
      claimRef: { namespace: 'default', name: 'data-db-0' },
      ...reachableFrom(HOST, 'b'),
    });
    const workload = {
      podManagementPolicy: 'Parallel',
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }],
    };
    const lab = await Lab.of([storage, reserved, claim('data-db-0')], {
      ...V1_37,
      settings: {
        scheduler: { profiles: [{ plugins: { score: { enabled: [{ name: 'VolumeBinding', weight: 100 }] } } }] },
      },
    });
    expect(lab.fit(statefulSet('db', { replicas: 3, workload })).placements).toMatchObject([
      { node: 'a', replicas: 1 },
      { node: 'b', replicas: 2 },
    ]);
  });
});

describe('filters', () => {
  const declaredFeatures = ['RestartAllContainersOnContainerExits'];
  const restarting = {
    name: 'app',
    image: 'app:1',
    restartPolicy: 'Never',
    restartPolicyRules: [{ action: 'RestartAllContainers' }],
  };
  const LACKS = "node(s) didn't match Pod's required features";

  it.each([
    ['v1.35.6', { containers: [restarting] }, ['', '']],
    ['v1.36.0', { containers: [restarting] }, ['', LACKS]],
    ['v1.36.0', { initContainers: [{ ...restarting, name: 'init' }] }, ['', LACKS]],
    ['v1.36.0', { hostNetwork: true, hostUsers: false }, [LACKS, LACKS]],
    ['v1.36.0', { hostUsers: false }, ['', '']],
  ])('%s holds %j to declared features', async (version, spec, reasons) => {
    const nodes = [node('a', { status: { declaredFeatures } }), node('b')];
    expect(await reasonsOn(nodes, { spec }, { version })).toEqual(reasons);
  });

  it('gives a new node the features of its model', async () => {
    const lab = await Lab.of([node('a', { status: { declaredFeatures } })], V1_37);
    const web = deployment('web', { spec: { containers: [restarting] } });
    expect(lab.fit(web, { changes: [{ addNodes: { like: 'a' } }, { cordon: { node: 'a' } }] }).fits).toBe(true);
  });

  it.each([
    ['v1.36.2', true, 2, []],
    ['v1.37.0', true, 1, []],
    ['v1.37.0', false, 2, []],
    ['v1.37.0', undefined, 2, ['FIELD_UNKNOWN']],
  ])('%s with preventPodSchedulingIfMissing %j leaves %d nodes', async (version, prevents, count, codes) => {
    const objects = [
      ...[node('a'), node('b'), storageClass('disks'), claim('data')],
      storageObject('CSIDriver', DRIVER, { spec: { preventPodSchedulingIfMissing: prevents } }),
      storageObject('CSINode', 'a', { spec: { drivers: [{ name: DRIVER }] } }),
    ];
    const answer = (await Lab.of(objects, { version })).fit(pod('web', { spec: mounts('data') }));
    const reasons = answer.nodes.flatMap((it) => it.reasons.map(({ message }) => message));
    expect(reasons).toEqual(count === 2 ? [] : [`${DRIVER} CSI driver is not installed on the node`]);
    expect(codesOf(answer)).toEqual(codes);
  });
});

describe("a bound pod's zone label", () => {
  const selector = { matchLabels: { [ZONE]: 'z1' } };
  const nodes = [node('a', { zone: 'z1' }), node('b', { zone: 'z1' })];

  it.each([
    ['v1.34.3', 3],
    ['v1.35.0', 2],
  ])('lets %s place %d pods that shun it, each time', async (version, placed) => {
    const terms = [{ topologyKey: HOST, labelSelector: selector }];
    const spec = { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } } };
    const lab = await Lab.of(nodes, { version });
    const ask = () => lab.fit(deployment('web', { replicas: 3, spec })).placed;
    expect([ask(), ask()]).toEqual([placed, placed]);
  });

  it.each([
    ['v1.34.3', 'COMPLETED'],
    ['v1.35.0', 'BLOCKED'],
  ])('leaves a drain on %s %s by a budget that selects it', async (version, outcome) => {
    const lab = await Lab.of([nodes, budget('zone', { selector, maxUnavailable: 0 })], { version });
    const changes = [{ apply: { manifest: JSON.stringify(deployment('web')) } }];
    expect(lab.drain('a', { changes }).outcome).toBe(outcome);
  });
});

describe('preemption', () => {
  const urgent = pod('urgent', { cpu: '4', spec: { priorityClassName: 'high' } });
  const high = priorityClass('high', 10);

  it.each([
    ['v1.36.2', ''],
    ['v1.37.0', ' preemption: found a potential placement for pod on node a, preempting 1 victims'],
  ])('ends the message of %s with "%s"', async (version, suffix) => {
    const lab = await Lab.of([node('a'), high, pod('old', { on: 'a', cpu: '1' })], { version });
    expect(lab.fit(urgent, { preemption: false }).message).toBe(
      `0/1 nodes are available: 1 Insufficient cpu.${suffix}`,
    );
  });

  it('has no word on claims in v1.37', async () => {
    expect((await Lab.of([node('a')], V1_37)).fit(pod('web', { cpu: '9' })).message).toBe(
      '0/1 nodes are available: 1 Insufficient cpu. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.',
    );
  });

  it.each([
    ['v1.34.3', ['default/leaving', 'default/old']],
    ['v1.35.0', ['default/old']],
  ])('on %s strikes %j', async (version, victims) => {
    const pods = [pod('old', { on: 'a', cpu: '1' }), pod('leaving', { on: 'a', cpu: '1', metadata: TERMINATING })];
    const answer = (await Lab.of([node('a'), high, pods], { version })).fit(urgent);
    expect([answer.placed, answer.preemptions[0]?.victims.toSorted()]).toEqual([1, victims]);
  });
});

it('waits on v1.35 for the only victim, which was going anyway', async () => {
  const objects = [node('a'), priorityClass('high', 10), pod('leaving', { on: 'a', cpu: '1', metadata: TERMINATING })];
  const answer = (await Lab.of(objects, { version: 'v1.35.0' })).fit(
    pod('urgent', { cpu: '4', spec: { priorityClassName: 'high' } }),
  );
  expect(answer).toMatchObject({ fits: true, placed: 1, preemptions: [] });
});

describe('a pod that is being resized', () => {
  const cpu = (amount: string) => ({ requests: { cpu: amount } });
  const had = (name: string, amount: string) => ({ name, resources: cpu(amount), allocatedResources: { cpu: amount } });
  const asks = (name: string, amount: string) => ({ name, resources: cpu(amount) });
  const infeasible = { conditions: [{ type: 'PodResizePending', status: 'True', reason: 'Infeasible' }] };
  const podLevel = (amount: string) => ({ resources: cpu(amount), allocatedResources: { cpu: amount } });

  it.each([
    [
      'swaps CPU between containers',
      { containers: [asks('x', '2'), asks('y', '1')] },
      { containerStatuses: [had('x', '1'), had('y', '2')] },
      [4, 4, 3],
    ],
    ['shrinks a container', { containers: [asks('x', '1')] }, { containerStatuses: [had('x', '2')] }, [2, 2, 2]],
    [
      'cannot grow a container',
      { containers: [asks('x', '7')] },
      { ...infeasible, containerStatuses: [had('x', '2')] },
      [2, 2, 2],
    ],
    [
      'shrinks an init container',
      { containers: [asks('x', '1')], initContainers: [asks('i', '1')] },
      { initContainerStatuses: [had('i', '3')] },
      [1, 1, 3],
    ],
    ['shrinks as a whole', { resources: cpu('1') }, podLevel('3'), [1, 3, 3]],
    ['cannot grow as a whole', { resources: cpu('7') }, { ...infeasible, ...podLevel('3') }, [7, 3, 3]],
    ['has only a total in its status', { containers: [asks('x', '1')] }, podLevel('2'), [1, 1, 2]],
  ])('and %s holds what each release says', async (_, spec, status, cores) => {
    const held = [];
    for (const version of ['v1.35.6', 'v1.36.2', 'v1.37.0']) {
      const lab = await Lab.of([node('a', { cpu: '8' }), pod('db', { on: 'a', spec, status })], { version });
      held.push(8 - lab.fit(deployment('web', { cpu: '1', replicas: 8 })).placed);
    }
    expect(held).toEqual(cores);
  });
});

describe('pod-level defaults', () => {
  const limitRange = {
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: { name: 'defaults', namespace: 'default' },
    spec: { limits: [{ type: 'Container', default: { cpu: '1' }, defaultRequest: { cpu: '1' } }] },
  };

  it.each([
    ["a LimitRange's request", [limitRange], { limits: { cpu: '4' } }, [2, 8]],
    ['the request, as a limit', [limitRange, quota('q', { 'limits.cpu': '4' })], { requests: { cpu: '2' } }, [4, 2]],
  ])('take in %s from v1.37', async (_, objects, resources, expected) => {
    const placed = [];
    for (const version of ['v1.36.2', 'v1.37.0']) {
      const lab = await Lab.of([node('a', { cpu: '8' }), objects], { version });
      placed.push(lab.fit(deployment('web', { replicas: 9, spec: { resources } })).placed);
    }
    expect(placed).toEqual(expected);
  });
});

describe('what is off by default', () => {
  const sla = (operator: string) => ({ tolerations: [{ key: 'sla', operator, value: '900' }] });

  it.each([
    [{ workloadRef: { name: 'train', podGroup: 'workers' } }, {}, ['GANG_SCHEDULING_NOT_MODELLED']],
    [{ schedulingGroup: { podGroupName: 'workers' } }, {}, ['GANG_SCHEDULING_NOT_MODELLED']],
    [sla('Gt'), {}, ['FEATURE_GATE_ASSUMED']],
    [sla('Gt'), { TaintTolerationComparisonOperators: true }, []],
    [{}, { GenericWorkload: true }, ['FEATURE_GATE_NOT_MODELLED']],
  ])('warns of %j under the gates %j', async (spec, featureGates, codes) => {
    const lab = await Lab.of([node('a')], { ...V1_37, settings: { featureGates } });
    expect(codesOf(lab.fit(pod('web', { spec })))).toEqual(codes);
  });

  it('warns of eviction responders in a drain', async () => {
    const spec = { evictionResponders: [{ name: 'example.com/migrator' }] };
    const lab = await Lab.of([node('a'), pod('db', { on: 'a', spec })], V1_37);
    expect(codesOf(lab.drain('a', { force: true }))).toContain('EVICTION_RESPONDERS_NOT_MODELLED');
  });

  it.each([
    ['Gt', [true, false, false, false]],
    ['Lt', [false, false, true, false]],
  ])('compares taints by %s', async (operator, tolerated) => {
    const nodes = ['1000', '900', '99', 'high'].map((value, i) =>
      node(`n${i}`, { spec: { taints: [{ key: 'sla', value, effect: 'NoSchedule' }] } }),
    );
    expect((await reasonsOn(nodes, { spec: sla(operator) }, V1_37)).map((reason) => reason === '')).toEqual(tolerated);
  });
});
