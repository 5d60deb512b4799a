import { describe, expect, test } from '@jest/globals';
import { Lab, manifestOf } from '../../support/engine.js';
import { budget, daemonSet, deployment, node, running } from '../../support/objects.js';
import { allOn, ENI_IP, routedNode, tkeNode, TYPE } from '../../support/tke.js';

const agent = daemonSet('agent', { spec: { hostNetwork: true } });

describe('a node with more slots than addresses', () => {
  test.each([
    ['a 1-core S5', tkeNode('a'), 5],
    ['a node whose max pods was raised', routedNode('a', 30), 13],
  ])('binds pods that never start: %s', async (_, small, podIps) => {
    const lab = await Lab.of([small, running(agent, ['a'])]);
    expect(lab.fit(deployment('web', { replicas: podIps }))).toMatchObject({ fits: true, withoutIp: 0 });
    expect(lab.fit(deployment('web', { replicas: podIps + 2 }))).toMatchObject({
      fits: false,
      placed: podIps + 2,
      withoutIp: 2,
      message: `a has no pod IP left: all ${podIps} are in use`,
    });
    expect(lab.fit(deployment('web', { replicas: 20, spec: { hostNetwork: true } })).fits).toBe(true);
  });

  test('gets no address from a higher max pods', async () => {
    const lab = await Lab.of([routedNode('a', 13)]);
    const web = deployment('web', { replicas: 15 });
    expect(lab.fit(web)).toMatchObject({ placed: 13, withoutIp: 0, message: expect.stringContaining('Too many pods') });
    expect(lab.fit(web, { changes: [{ setMaxPods: { node: 'a', maxPods: 20 } }] }).withoutIp).toBe(2);
  });

  test('gives a drain a replacement that never turns Ready, and so blocks it behind a budget', async () => {
    const lab = await Lab.of([
      [tkeNode('a'), tkeNode('b')],
      running(deployment('web'), ['a', 'a']),
      running(deployment('filler'), allOn('b', 5)),
      budget('web', { maxUnavailable: 1 }),
    ]);
    const answer = lab.drain('a');
    expect(answer).toMatchObject({
      outcome: 'BLOCKED',
      recovered: false,
      blockers: [{ code: 'REPLACEMENT_WITHOUT_IP' }],
    });
    expect(answer.pods[0].replacement).toMatchObject({ node: 'b', readyAtSeconds: null });
  });

  test("keeps a new node of an instance type to that type's addresses", async () => {
    const lab = await Lab.of([tkeNode('a', { spec: { unschedulable: true } })]);
    const changes = [{ addNodes: { instanceType: 'S5.MEDIUM4' } }];
    expect(lab.fit(deployment('web', { replicas: 30 }), { changes })).toMatchObject({ placed: 30, withoutIp: 3 });
  });
});

describe('a warning marks', () => {
  const codes = ({ warnings }) => warnings.map(({ code }) => code);

  test('a fallback, where it decides the answer', async () => {
    const lab = await Lab.of([tkeNode('a', { type: 'SA5.SMALL2' })]);
    expect(codes(lab.fit(deployment('web', { replicas: 5 })))).not.toContain('POD_IPS_ASSUMED');
    expect(codes(lab.fit(deployment('web', { replicas: 6 })))).toContain('POD_IPS_ASSUMED');
  });

  test('a new node whose size is read from its name', async () => {
    const changes = [{ addNodes: { instanceType: 'S5.LARGE9' } }];
    expect(codes((await Lab.of([tkeNode('a')])).ask('podLimits', { changes }))).toContain('INSTANCE_TYPE_GUESSED');
  });

  test('more nodes than the container CIDR holds, which a scale-up never proposes', async () => {
    const lab = await Lab.of([routedNode('a', 13)], {
      settings: { network: { containerCidrs: ['172.16.0.0/26'], serviceLimit: 32 } },
    });
    const adding = (count) => codes(lab.ask('podLimits', { changes: [{ addNodes: { like: 'a', count } }] }));
    expect(adding(1)).not.toContain('CONTAINER_CIDR_EXHAUSTED');
    expect(adding(2)).toContain('CONTAINER_CIDR_EXHAUSTED');
    const answer = lab.ask('scaleUp', { manifest: manifestOf(deployment('web', { replicas: 27 })) });
    expect(answer).toMatchObject({ options: [], rejected: [{ message: expect.stringContaining('container CIDR') }] });
  });

  test('EKS nodes that leave their network open', async () => {
    const wide = node('a', { labels: { [TYPE]: 'm5.large' }, spec: { providerID: 'aws:///us-east-1a/i-1' } });
    expect(codes((await Lab.of([wide])).ask('podLimits', {}))).toContain('POD_IPS_UNKNOWN');
  });
});

describe('where nodes offer eni-ip', () => {
  const offering = (spec = {}) =>
    tkeNode('a', { resources: { [ENI_IP]: '2' }, status: { capacity: { cpu: '1', [ENI_IP]: '5' } }, spec });

  test('pods request one, and the scheduler stops at the capacity', async () => {
    const lab = await Lab.of([offering()]);
    expect(lab.fit(deployment('web', { replicas: 7 }))).toMatchObject({
      placed: 5,
      withoutIp: 0,
      message: expect.stringContaining(`1 Insufficient ${ENI_IP}`),
    });
  });

  test('a namespace that opts out of the webhook still runs out of addresses', async () => {
    const labels = { 'not-add-pod-eni-ip-limit': 'true' };
    const lab = await Lab.of([
      offering(),
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels } },
    ]);
    expect(lab.fit(deployment('web', { replicas: 7 }))).toMatchObject({ placed: 7, withoutIp: 2 });
  });

  test('in a mixed cluster only annotated pods request one', async () => {
    const lab = await Lab.of([offering({ podCIDR: '172.16.0.0/26' })]);
    const annotations = { 'tke.cloud.tencent.com/networks': 'tke-route-eni' };
    expect(lab.fit(deployment('web', { replicas: 7 })).fits).toBe(true);
    expect(lab.fit(deployment('web', { replicas: 7, annotations })).placed).toBe(5);
  });
});

describe('pod limits', () => {
  test('give the safe max pods of each node, and the nodes that the range has room for', async () => {
    const settings = { network: { containerCidrs: ['172.16.0.0/23'] } };
    const objects = [routedNode('a', 30), tkeNode('eklet', { type: 'eklet' }), running(agent, ['a'])];
    const lab = await Lab.of([...objects, running(deployment('web'), ['a', 'a'])], { settings });
    const answer = lab.ask('podLimits', {});
    expect(answer).toMatchObject({
      provider: 'TKE',
      networkMode: 'GLOBAL_ROUTER',
      additionalNodes: 15,
      nodes: [{ name: 'a', maxPods: 30, pods: 3, hostNetworkPods: 1, podIps: 13, usedPodIps: 2, safeMaxPods: 14 }],
    });
    expect(answer.nodes[0].figures[1].arithmetic).toBe('13 pod IPs + 1 hostNetwork pods = 14');
    expect(lab.ask('podLimits', { changes: [{ addNodes: { like: 'a', count: 4 } }] }).additionalNodes).toBe(11);
  });

  test('are not made up for an unknown network', async () => {
    expect((await Lab.of([node('a')])).ask('podLimits', {})).toMatchObject({
      provider: null,
      additionalNodes: null,
      nodes: [{ podIps: null, safeMaxPods: null }],
    });
  });
});
