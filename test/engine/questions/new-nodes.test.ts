import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { budget, deployment, node, pod, running, ZONE } from '../../support/objects.js';
import { TYPE } from '../../support/tke.js';

const GROUP = 'eks.amazonaws.com/nodegroup';
const ARCH = 'kubernetes.io/arch';
const inPool = (name, pool, options = {}) => node(name, { ...options, labels: { [GROUP]: pool, ...options.labels } });
const full = { spec: { unschedulable: true } };
const add = (addNodes) => ({ changes: [{ addNodes }] });
const web = (replicas, spec = {}) => deployment('web', { cpu: '1', replicas, spec });
const scaleUp = (lab, objects, request = {}) => lab.ask('scaleUp', { manifest: manifestOf(...objects), ...request });

describe('what a new node starts with', () => {
  const proxyOn = (on, name = 'proxy') =>
    pod(`${name}-${on}`, { on, cpu: '1', annotations: { 'kubernetes.io/config.mirror': 'x' } });
  const nodes = [inPool('a', 'main', full), inPool('b', 'main', full), inPool('c', 'bare', full)];
  const cluster = [nodes, proxyOn('a'), proxyOn('b'), proxyOn('a', 'by-hand')];

  test.each([
    ['main', 3],
    ['bare', 4],
  ])('the static pods that most nodes of the pool %s have leave room for %i', async (pool, placed) => {
    expect((await Lab.of(cluster)).fit(web(5), add({ pool })).placed).toBe(placed);
  });

  test('they outlast the nodes that showed them', async () => {
    const changes = [{ removeNode: { selector: `${GROUP}=main` } }, { addNodes: { pool: 'main' } }];
    const settings = { nodePools: [{ name: 'main', template: { allocatable: { cpu: '4', memory: '8Gi' } } }] };
    const lab = await Lab.of(cluster, { settings });
    expect(lab.fit(web(5), { changes }).placed).toBe(3);
  });

  test("a worker gets none of the control plane's", async () => {
    const master = node('m', { ...full, labels: { 'node-role.kubernetes.io/control-plane': '' } });
    const lab = await Lab.of([master, proxyOn('m', 'etcd'), node('w', full)]);
    expect(lab.fit(web(5), add({ like: 'w' })).placed).toBe(4);
  });

  test("an upgrade's replacement has them, and an operator's daemon too", async () => {
    const ownerReferences = [{ apiVersion: 'apps.kruise.io/v1alpha1', kind: 'DaemonSet', name: 'd', controller: true }];
    const daemon = pod('d-1', { on: 'a', cpu: '1', metadata: { ownerReferences } });
    const lab = await Lab.of([inPool('a', 'main', full), proxyOn('a'), daemon]);
    expect(lab.fit(web(5), add({ pool: 'main' })).placed).toBe(2);
    const moved = await Lab.of([inPool('a', 'main'), proxyOn('a'), running(web(4), ['a', 'a', 'a', 'a'])]);
    const plan = moved.ask('upgrade', { nodes: ['a'], strategy: 'REPLACE', maxSurge: 1, maxUnavailable: 0 });
    expect(plan.strandedPods).toHaveLength(1);
  });
});

describe('another type', () => {
  const taints = [{ key: 'batch', effect: 'NoSchedule' }];
  const labels = { [TYPE]: 'm5.large', team: 'data', 'karpenter.k8s.aws/instance-family': 'm5' };
  const member = (name, zone) => inPool(name, 'batch', { cpu: '2', pods: 29, zone, labels, spec: { taints } });
  const cluster = [member('a', 'x'), member('b', 'y'), inPool('c', 'other', { ...full, zone: 'z' })];
  const picky = (selector = {}) =>
    web(10, { nodeSelector: { team: 'data', ...selector }, tolerations: [{ key: 'batch', operator: 'Exists' }] });
  const larger = add({ pool: 'batch', instanceType: 'c5.xlarge', count: 3 });

  test("keeps the pool's labels, taints and zones, but not what told of the old type", async () => {
    const lab = await Lab.of(cluster);
    expect(lab.fit(picky(), larger).fits).toBe(true);
    expect(lab.fit(web(1), larger).placed).toBe(0);
    expect(lab.fit(picky({ [ZONE]: 'z' }), larger).placed).toBe(0);
    expect(lab.fit(picky({ 'karpenter.k8s.aws/instance-family': 'c5' }), larger).placed).toBe(9);
  });

  test('is tried by scale-up in the pool that the pods ask for', async () => {
    const answer = scaleUp(await Lab.of(cluster), [picky()], { candidates: [{ instanceType: 'm5.2xlarge' }] });
    expect(answer).toMatchObject({
      options: [{ description: 'Add 1 node of the type m5.2xlarge to the pool batch', hourlyPrice: 0.384 }],
      rejected: [],
    });
  });

  test('is modelled on the nodes that have it already', async () => {
    const lab = await Lab.of([inPool('a', 'main', { ...full, cpu: '3', pods: 58, labels: { [TYPE]: 'm5.xlarge' } })]);
    const answer = lab.fit(deployment('web', { cpu: '500m', replicas: 9 }), add({ instanceType: 'm5.xlarge' }));
    expect(answer.placed).toBe(6);
    expect(warningCodes(answer)).not.toContain('NODE_SIZE_ESTIMATED');
  });

  test('is capped at 110 pods by Auto Mode', async () => {
    const auto = { 'eks.amazonaws.com/compute-type': 'auto', [TYPE]: 'c5.large' };
    const lab = await Lab.of([node('a', { ...full, pods: 27, labels: auto })]);
    expect(lab.fit(deployment('web', { replicas: 200 }), add({ instanceType: 'm5.8xlarge' })).placed).toBe(110);
  });

  test('does not come first on an architecture where the workload never ran, unless it selects that', async () => {
    const instanceTypes = [
      { name: 'm6i.xlarge', hourlyPrice: 2 },
      { name: 'm7g.xlarge', hourlyPrice: 1 },
    ];
    const objects = [inPool('a', 'main', { labels: { [ARCH]: 'amd64' } }), running(web(1), ['a'])];
    const lab = await Lab.of(objects, { settings: { instanceTypes } });
    const { options } = scaleUp(lab, [web(6)]);
    expect(options.map(({ instanceType }) => instanceType)).toEqual(['m6i.xlarge', null, 'm7g.xlarge']);
    expect(options[2].doubt).toContain('arm64');
    const nodeSelectorTerms = [{ matchExpressions: [{ key: ARCH, operator: 'In', values: ['amd64', 'arm64'] }] }];
    const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
    const portable = deployment('portable', { cpu: '1', replicas: 6, spec: { affinity } });
    expect(scaleUp(lab, [portable]).options[0]).toMatchObject({ instanceType: 'm7g.xlarge', doubt: null });
  });
});

describe('limits', () => {
  const pool = [inPool('a', 'main'), inPool('b', 'main')];
  const upTo = (maxNodes) => Lab.of(pool, { settings: { nodePools: [{ name: 'main', maxNodes }] } });
  const surging = { nodes: ['a', 'b'], strategy: 'REPLACE', maxSurge: 2, maxUnavailable: 0 } as const;

  test.each([{ pool: 'main' }, { like: 'a' }])("%j stops at the pool's maximum", async (source) => {
    const answer = (await upTo(3)).fit(web(20), add({ ...source, count: 3 }));
    expect(answer.placed).toBe(12);
    expect(warningCodes(answer)).toContain('POOL_LIMIT_REACHED');
  });

  test('a surge shrinks to the room that there is', async () => {
    const plan = (await upTo(3)).ask('upgrade', surging);
    expect(plan).toMatchObject({ outcome: 'COMPLETED', waves: [{ nodes: ['a'] }, { nodes: ['b'] }] });
    expect(warningCodes(plan)).toContain('POOL_LIMIT_REACHED');
  });

  test('with no room, an upgrade is blocked unless a node may be unavailable', async () => {
    const lab = await upTo(2);
    expect(lab.ask('upgrade', surging)).toMatchObject({
      outcome: 'BLOCKED',
      firstBlocker: { code: 'POOL_LIMIT_REACHED' },
      nodes: [{ outcome: 'BLOCKED' }, { outcome: 'BLOCKED' }],
    });
    expect(lab.ask('upgrade', { ...surging, maxUnavailable: 1 }).outcome).toBe('COMPLETED');
  });

  test('a full pod range stops new nodes and a surge', async () => {
    const gke = ['a', 'b'].map((name) => node(name, { labels: { 'cloud.google.com/gke-nodepool': 'main' } }));
    const lab = await Lab.of(gke, { settings: { network: { containerCidrs: ['10.0.0.0/23'] } } });
    expect(lab.fit(web(9), add({ pool: 'main' })).fits).toBe(false);
    expect(lab.ask('upgrade', surging).firstBlocker?.code).toBe('CONTAINER_CIDR_EXHAUSTED');
  });
});

test('scale-up buys each zone exactly what it needs, also when the pool allows no more', async () => {
  const zones = ['x', 'y', 'z'];
  const nodes = zones.map((zone) => inPool(zone, 'main', { ...full, zone }));
  const needs = fc.array(fc.nat(5), { minLength: 3, maxLength: 3 }).filter((counts) => counts.some(Boolean));
  const property = fc.asyncProperty(needs, fc.boolean(), async (counts, isTight) => {
    const total = counts.reduce((sum, count) => sum + count);
    const lab = await Lab.of(nodes, {
      settings: { nodePools: [{ name: 'main', maxNodes: isTight ? 3 + total : 99 }] },
    });
    const workloads = zones.map((zone, i) =>
      deployment(zone, { cpu: '2', replicas: 2 * counts[i], spec: { nodeSelector: { [ZONE]: zone } } }),
    );
    const [best] = scaleUp(lab, workloads).options;
    expect(best.nodes).toBe(total);
    expect(lab.fit(workloads, { changes: best.changes }).fits).toBe(true);
  });
  await fc.assert(property, { seed: 13, numRuns: 40 });
});

describe('Fargate', () => {
  const key = 'eks.amazonaws.com/compute-type';
  const taints = [{ key, value: 'fargate', effect: 'NoSchedule' }];
  const machines = ['f1', 'f2'].map((name) => node(name, { pods: 1, labels: { [key]: 'fargate' }, spec: { taints } }));
  const live = running(web(2), ['f1', 'f2'], { spec: { schedulerName: 'fargate-scheduler' } });
  const cluster = [machines, live, budget('web', { minAvailable: 1 })];

  test('makes a node for each new pod, so that no node need be added', async () => {
    const lab = await Lab.of(cluster);
    const answer = lab.fit(web(5));
    expect(answer).toMatchObject({ verdict: 'FITS', placed: 5 });
    expect(warningCodes(answer)).toContain('SERVERLESS_PLACEMENT');
    expect(scaleUp(lab, [web(5)]).needed).toBe(false);
  });

  test('replaces the pods of a drain', async () => {
    const answer = (await Lab.of(cluster)).ask('drain', { nodes: ['f1', 'f2'] });
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: true });
  });

  test('has no node for a pod beyond its largest size', async () => {
    expect((await Lab.of(cluster)).fit(deployment('web', { cpu: '17', replicas: 2 })).fits).not.toBe(true);
  });
});
