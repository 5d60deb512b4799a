import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Lab, manifestOf } from '../../support/engine.js';
import {
  apart,
  daemonSet,
  deployment,
  node,
  pod,
  priorityClass,
  quota,
  running,
  spread,
  statefulSet,
} from '../../support/objects.js';
import { routedNode, tkeNode } from '../../support/tke.js';

const headroom = (lab, object, options = {}) =>
  lab.ask('headroom', { manifest: manifestOf(object) }, options).workloads[0];
const autoscaler = (name, maxReplicas) => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name, namespace: 'default' },
  spec: { scaleTargetRef: { kind: 'Deployment', name }, maxReplicas },
});

test('counts beside the live replicas, and names what runs out on the nodes that the pod may use', async () => {
  const tainted = node('d', { spec: { taints: [{ key: 'infra', effect: 'NoSchedule' }] } });
  const lab = await Lab.of([
    node('a'),
    node('b'),
    node('c', { pods: 2 }),
    tainted,
    running(deployment('web', { cpu: '1' }), ['a']),
  ]);
  expect(lab.ask('headroom', { workload: { name: 'web' } }).workloads).toMatchObject([
    {
      currentReplicas: 1,
      additionalReplicas: 9,
      capped: false,
      placements: [
        { node: 'a', replicas: 3 },
        { node: 'b', replicas: 4 },
        { node: 'c', replicas: 2 },
      ],
      limitedBy: [
        { message: 'Insufficient cpu', nodes: 2 },
        { message: 'Too many pods', nodes: 1 },
      ],
      message: expect.stringMatching(/^0\/4 nodes are available: 1 Too many pods, .*2 Insufficient cpu\.$/),
    },
  ]);
});

test.each([
  ['anti-affinity', deployment('web', { cpu: '1', spec: apart('web') }), 3],
  ['a hard spread', deployment('web', { cpu: '1', spec: spread('web') }), 9],
  ['a StatefulSet', statefulSet('web', { cpu: '3' }), 3],
  ['a bare pod', pod('web', { cpu: '2' }), 6],
])('with %s is exactly what a fit can place', async (_, object, count) => {
  const lab = await Lab.of([node('a', { zone: 'x' }), node('b', { zone: 'x' }), node('c', { zone: 'y' })]);
  expect(headroom(lab, object).additionalReplicas).toBe(count);
  if (object.kind !== 'Pod') expect(lab.fit(object, { replicas: count + 1 }).placed).toBe(count);
});

test('stops at a quota', async () => {
  const lab = await Lab.of([node('a'), quota('team', { 'requests.cpu': '2500m' })]);
  expect(headroom(lab, deployment('web', { cpu: '1' }))).toMatchObject({
    additionalReplicas: 2,
    limitedBy: [{ plugin: 'ResourceQuota' }],
    message: expect.stringContaining('exceeded quota: team'),
  });
});

test('lets Pending pods go first, and preempts no one', async () => {
  const lab = await Lab.of([
    node('a'),
    pod('low', { cpu: '1', on: 'a' }),
    pod('waiting', { cpu: '1' }),
    priorityClass('high', 9),
  ]);
  expect(headroom(lab, deployment('web', { cpu: '1', spec: { priorityClassName: 'high' } })).additionalReplicas).toBe(
    2,
  );
});

test('counts only replicas that get an address, and none on serverless nodes', async () => {
  const lab = await Lab.of([tkeNode('a'), tkeNode('eklet', { type: 'eklet', pods: 2_000_000 })]);
  const answer = lab.ask('headroom', { manifest: manifestOf(deployment('web')) });
  expect(answer.workloads).toMatchObject([{ additionalReplicas: 5, limitedBy: [{ plugin: 'PodNetwork', nodes: 1 }] }]);
  expect(answer.warnings.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['POD_IPS_RUN_OUT_FIRST', 'SERVERLESS_LEFT_OUT']),
  );
});

test.each([
  [4, true, 0],
  [6, false, 2],
])('tells whether a maxReplicas of %i fits', async (maxReplicas, fits, shortfall) => {
  const lab = await Lab.of([
    node('a'),
    running(deployment('web', { cpu: '1' }), ['a']),
    autoscaler('web', maxReplicas),
  ]);
  const [web] = lab.ask('headroom', { workload: { name: 'web' } }).workloads;
  expect(web).toMatchObject({ additionalReplicas: 3, autoscaler: { maxReplicas, fits, shortfall } });
});

test('measures each workload of a manifest alone, and leaves DaemonSets out', async () => {
  const lab = await Lab.of([node('a')]);
  const manifest = manifestOf(deployment('one', { cpu: '1' }), daemonSet('agent'), deployment('two', { cpu: '2' }));
  expect(lab.ask('headroom', { manifest }).workloads.map((it) => it.additionalReplicas)).toEqual([4, 2]);
});

test('says so where it stops at the limit on replicas', async () => {
  const lab = await Lab.of([node('a')]);
  Object.assign(lab.host, { maxReplicas: 50 });
  expect(headroom(lab, deployment('web'))).toMatchObject({ additionalReplicas: 50, capped: true, message: null });
});

test.each([
  [{}, 'Give either "manifest" or "workload"'],
  [{ workload: { name: 'absent' } }, 'workload: The snapshot has no Deployment "absent"'],
  [{ workload: { kind: 'DaemonSet', name: 'agent' } }, 'has no replicas'],
])('%j is refused', async (request, message) => {
  const lab = await Lab.of([node('a'), running(daemonSet('agent'), ['a'])]);
  expect(() => lab.ask('headroom', request)).toThrow(message);
});

test('counting node by node agrees with placing one by one', async () => {
  const cpu = fc.constantFrom(undefined, '100m', '450m', '2');
  const machine = fc.record({
    cores: fc.integer({ min: 1, max: 4 }),
    slots: fc.integer({ min: 1, max: 20 }),
    isTainted: fc.boolean(),
    pods: fc.array(cpu, { maxLength: 4 }),
    hasNominee: fc.boolean(),
  });
  const hostPort = { containers: [{ name: 'app', image: 'app', ports: [{ containerPort: 80, hostPort: 80 }] }] };
  const spec = fc.constantFrom(
    {},
    { hostNetwork: true },
    hostPort,
    { tolerations: [{ operator: 'Exists' }] },
    apart('web'),
  );
  const podQuota = fc.option(fc.integer({ min: 1, max: 60 }));

  await fc.assert(
    fc.asyncProperty(
      fc.array(machine, { minLength: 1, maxLength: 5 }),
      cpu,
      spec,
      podQuota,
      async (machines, request, podSpec, pods) => {
        const objects = machines.flatMap(({ cores, slots, isTainted, pods: requests, hasNominee }, i) => [
          routedNode(`n${i}`, slots, {
            cpu: String(cores),
            spec: { podCIDR: '172.16.0.0/28', taints: isTainted ? [{ key: 'infra', effect: 'NoSchedule' }] : [] },
          }),
          ...requests.map((each, j) => pod(`p${i}-${j}`, { cpu: each, on: `n${i}` })),
          ...(hasNominee
            ? [
                pod(`nominee${i}`, {
                  cpu: '500m',
                  spec: { schedulerName: 'other' },
                  status: { nominatedNodeName: `n${i}` },
                }),
              ]
            : []),
        ]);
        const lab = await Lab.of([objects, pods === null ? [] : [quota('team', { pods: String(pods) })]]);
        const web = deployment('web', { cpu: request, spec: podSpec });
        expect(headroom(lab, web)).toEqual(headroom(lab, web, { plain: true }));
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});
