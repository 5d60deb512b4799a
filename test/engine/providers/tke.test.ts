import { describe, expect, test } from '@jest/globals';
import { clusterSettings } from '../../../src/engine/contract/settings.js';
import {
  detectProvider,
  instanceTypes,
  maxPods,
  podNetworkOf,
  DIRECT_ENI,
  ENI_IP,
  machine,
  MIB,
  podOn,
  tkeNode,
} from './nodes.js';

const vpcCni = (instanceType, more = {}, settings = {}) =>
  maxPods('TKE', { networkMode: 'VPC_CNI', instanceType, ...more }, settings);
const figure = (answer, name) => answer.figures.find((entry) => entry.name === name);

describe('max pods', () => {
  test.each([
    [16, 13],
    [32, 29],
    [33, 61],
    [64, 61],
    [128, 125],
    [256, 253],
    [undefined, 61],
  ])('a block of %s addresses holds %i pods', (nodePodLimit, pods) => {
    for (const networkMode of ['GLOBAL_ROUTER', 'CILIUM_OVERLAY', 'MIXED'] as const) {
      expect(maxPods('TKE', { networkMode, nodePodLimit })).toMatchObject({ maxPods: pods, podIps: pods });
    }
  });

  test.each([
    ['S5.SMALL2', 61, 5, 5],
    ['S5.MEDIUM4', 61, 27, 9],
    ['S5.2XLARGE16', 95, 95, 19],
    ['S5.4XLARGE32', 203, 203, 29],
    ['SA1.SMALL1', 61, 1, 1],
    ['S5se.LARGE16', 61, 57, 19],
  ])('%s has %i slots and %i addresses, or %i with one ENI', (type, slots, podIps, withOneEni) => {
    expect(vpcCni(type)).toMatchObject({ maxPods: slots, podIps, fallback: false });
    expect(vpcCni(type, { singleEni: true }).podIps).toBe(withOneEni);
  });

  test("slots follow the cluster's setting until the addresses exceed it", () => {
    expect(vpcCni('S5.2XLARGE16', { nodePodLimit: 128 })).toMatchObject({ maxPods: 125, podIps: 95 });
    expect(vpcCni('S5.MEDIUM4', { nodePodLimit: 16 })).toMatchObject({ maxPods: 27, podIps: 27 });
  });

  test('the explanation has the arithmetic and the source', () => {
    expect(vpcCni('S5.SMALL2').explanation).toContain('(2 ENIs − 1) × (6 IPs − 1) = 5 (Tencent Cloud, ENI use limits');
  });

  test('a mixed cluster keeps its block, and has ENI addresses beside it', () => {
    const answer = maxPods('TKE', { networkMode: 'MIXED', instanceType: 'S5.2XLARGE16' });
    expect(answer).toMatchObject({ maxPods: 61, podIps: 61, eniIps: 95 });
  });

  test.each([
    ['SA2.SMALL1', 4],
    ['SA2.MEDIUM4', 9],
    ['S5.LARGE8', 19],
    ['S5.2XLARGE16', 39],
    ['SA3.2XLARGE16', 15],
    ['SA2.32XLARGE256', 23],
  ])('%s has %i exclusive ENIs', (instanceType, podIps) => {
    expect(maxPods('TKE', { networkMode: 'VPC_CNI_EXCLUSIVE', instanceType }).podIps).toBe(podIps);
  });

  test.each([
    ['SA5.SMALL2', undefined, 5],
    ['SA5.MEDIUM4', undefined, 27],
    ['S6.2XLARGE16', undefined, 95],
    ['S8.3XLARGE48', undefined, 203],
    ['S8.LARGE56', 10, 95],
    ['custom', 6, 27],
  ])('%s (vcpu %s) falls back to %i addresses, and says so', (type, vcpu, podIps) => {
    const answer = vpcCni(type, { vcpu });
    expect(answer).toMatchObject({ podIps, fallback: true, explanation: expect.stringContaining('a fallback') });
  });

  test("the table agrees with TKE's defaults by vCPU, but for the five types that are known to differ", () => {
    const published = instanceTypes('TKE', {}).filter(({ enis }) => enis !== null);
    const differing = published.filter(({ name, vcpu }) => vpcCni(name).podIps !== vpcCni('any', { vcpu }).podIps);
    expect(instanceTypes('TKE', {})).toHaveLength(464);
    expect(published).toHaveLength(308);
    expect(differing.map(({ name }) => name).sort()).toEqual([
      'S5se.LARGE16',
      'SA1.LARGE16',
      'SA1.MEDIUM4',
      'SA1.MEDIUM8',
      'SA1.SMALL1',
    ]);
  });

  test('a /16 has room for 1,020 nodes', () => {
    expect(maxPods('TKE', { containerCidr: '172.16.0.0/16' }).maxNodes).toBe(1020);
    expect(maxPods('TKE', { containerCidr: '172.16.0.0/16', serviceLimit: 1000 }).maxNodes).toBe(1008);
    expect(vpcCni('S5.LARGE8', { containerCidr: '172.16.0.0/16' }).maxNodes).toBeNull();
  });

  test.each([
    [{ networkMode: 'VPC_CNI' }, 'instanceType: VPC_CNI needs an instance type'],
    [{ networkMode: 'VPC_CNI', instanceType: 's5.large8' }, 'did you mean S5.LARGE8?'],
    [{ networkMode: 'VPC_CNI_EXCLUSIVE', instanceType: 'C3.LARGE8' }, 'no exclusive ENI limit for the family C3'],
    [{ networkMode: 'PREFIX_DELEGATION' }, 'networkMode: TKE has no mode PREFIX_DELEGATION'],
  ] as const)('%j is refused', (request, message) => {
    expect(() => maxPods('TKE', request)).toThrow(message);
  });
});

describe('a DescribeVpcCniPodLimits reply', () => {
  const row = (Zone, nonStatic) => ({
    Zone,
    InstanceType: 'SA2.4XLARGE32',
    PodLimits: { TKERouteENINonStaticIP: nonStatic, TKERouteENIStaticIP: 29, TKEDirectENI: 22, TKESubENI: 100 },
  });
  const reply = { TotalCount: 2, PodLimitsInstanceSet: [row('ap-guangzhou-3', 280), row('ap-guangzhou-4', 273)] };

  test.each([reply, { Response: reply }])('wins over the table, by its worst zone', (vpcCniPodLimits) => {
    const settings = clusterSettings.parse({ network: { vpcCniPodLimits } });
    expect(vpcCni('SA2.4XLARGE32', {}, settings)).toMatchObject({ maxPods: 273, podIps: 273 });
    expect(vpcCni('SA2.4XLARGE32', { staticIp: true }, settings).podIps).toBe(29);
    expect(vpcCni('SA2.4XLARGE32', { networkMode: 'VPC_CNI_EXCLUSIVE' }, settings).podIps).toBe(22);
    expect(vpcCni('SA2.8XLARGE64', {}, settings).podIps).toBe(203);
  });

  test('is refused where it is something else', () => {
    const { error } = clusterSettings.safeParse({ network: { vpcCniPodLimits: { Response: { Error: {} } } } });
    expect(error?.issues[0].path).toEqual(['network', 'vpcCniPodLimits', 'Response', 'PodLimitsInstanceSet']);
  });
});

describe('reservations', () => {
  const sized = (vcpu, gib, kubernetesVersion = 'v1.28') =>
    vpcCni('own', {}, { kubernetesVersion, instanceTypes: [{ name: 'own', vcpu, memory: gib * 1024 * MIB }] });

  test.each([
    [1, 0.1],
    [2, 0.1],
    [32, 0.8],
    [96, 2],
    [196, 2.74],
  ])('%i cores reserve %d', (vcpu, cores) => {
    expect(figure(sized(vcpu, 8), 'Reserved CPU').value).toBe(cores);
  });

  test.each([
    [2, 512],
    [8, 1843],
    [12, 2252],
    [32, 3645],
    [320, 13_475],
  ])('%i GiB reserve %i MiB, and 100 for eviction', (gib, mib) => {
    expect(figure(sized(4, gib), 'Reserved memory').value).toBe((mib + 100) * MIB);
  });

  test('from 1.29 less is reserved, and memory goes by the slots where that is less', () => {
    expect(sized(4, 32, 'v1.30').allocatableCpu).toBe(3.92);
    expect(figure(sized(4, 32, 'v1.30'), 'Reserved memory').value).toBe((20 * 61 + 256 + 100) * MIB);
    expect(figure(sized(4, 2, 'v1.30'), 'Reserved memory').value).toBe((512 + 100) * MIB);
  });

  test('the estimate for S3.MEDIUM2 is a little below a real node', () => {
    const answer = maxPods('TKE', { instanceType: 'S3.MEDIUM2', kubernetesVersion: 'v1.28' });
    expect(answer.allocatableCpu).toBe(1.9);
    expect(answer.allocatableMemory / (1_136_400 * 1024)).toBeGreaterThan(0.9);
    expect(answer.allocatableMemory / (1_136_400 * 1024)).toBeLessThan(1);
  });
});

describe("a cluster's network", () => {
  const routed = tkeNode('routed', { spec: { podCIDR: '172.16.0.0/26' }, capacity: { pods: '110' } });
  const shared = tkeNode('shared', { capacity: { [ENI_IP]: '27' }, allocatable: { [ENI_IP]: '9' } });
  const exclusive = tkeNode('exclusive', { capacity: { [DIRECT_ENI]: '19' } });
  const mixed = tkeNode('mixed', { spec: { podCIDR: '172.16.0.0/27' }, capacity: { [ENI_IP]: '27' } });

  test.each([
    [routed, 'GLOBAL_ROUTER', 61],
    [shared, 'VPC_CNI', 27],
    [exclusive, 'VPC_CNI_EXCLUSIVE', 19],
    [mixed, 'MIXED', 29],
    [tkeNode('small', { type: 'S5.SMALL2' }), 'VPC_CNI', 5],
    [tkeNode('old', { type: 'QCLOUD', capacity: { cpu: '8' } }), 'VPC_CNI', 95],
  ])('is detected from node %#', (node, mode, podIps) => {
    expect(detectProvider([node], {})?.rules.mode).toBe(mode);
    expect(podNetworkOf([node], {}).podIps(node)).toBe(podIps);
  });

  test('has no limit where no provider is seen, nor on foreign and serverless nodes', () => {
    const foreign = machine('own', { type: 'S5.SMALL2', spec: { podCIDR: '10.0.0.0/26' } });
    const eklet = tkeNode('eklet', { type: 'eklet' });
    expect(podNetworkOf([foreign], {}).podIps(foreign)).toBeNull();
    expect([foreign, eklet, shared].map(podNetworkOf([foreign, eklet, shared], {}).podIps)).toEqual([null, null, 27]);
  });

  test('follows the settings', () => {
    const plain = machine('plain', { type: 'S5.SMALL2' });
    const ips = (node, network) => podNetworkOf([node], { network }).podIps(node);
    expect(ips(routed, { provider: 'NONE' })).toBeNull();
    expect(ips(routed, { mode: 'VPC_CNI' })).toBe(27);
    expect(ips(plain, { mode: 'VPC_CNI' })).toBe(5);
    expect(ips(plain, { mode: 'CILIUM_OVERLAY', nodePodLimit: 32 })).toBe(29);
    expect(ips(plain, { mode: 'GLOBAL_ROUTER' })).toBeNull();
  });

  test('is planned against the capacity of ENI addresses', () => {
    expect(podNetworkOf([shared], {}).allocatable(shared)[ENI_IP]).toBe('27');
  });

  const byHand = { containers: [{ name: 'app' }, { name: 'b', resources: { limits: { [ENI_IP]: '1' } } }] };
  test.each([
    ['a plain pod', shared, podOn(), true, { [ENI_IP]: '1' }],
    ['a hostNetwork pod', shared, podOn(undefined, { hostNetwork: true }), false, {}],
    ['a pod that asks by hand', shared, podOn(undefined, byHand), true, {}],
    ['a plain pod on exclusive ENIs', exclusive, podOn(), true, { [DIRECT_ENI]: '1' }],
    ['a plain pod in a mixed cluster', mixed, podOn(), true, {}],
    ['an annotated pod in a mixed cluster', mixed, podOn('tke-route-eni'), false, { [ENI_IP]: '1' }],
    ['a pod where no node offers the resource', tkeNode('bare'), podOn(), true, {}],
  ])('gives %s its address and request', (_, node, pod, takesPodIp, requests) => {
    const network = podNetworkOf([node], {});
    expect(network.takesPodIp(pod)).toBe(takesPodIp);
    expect(network.injectedRequests(pod, {})).toEqual(requests);
    expect(network.injectedRequests(pod, { 'not-add-pod-eni-ip-limit': 'true' })).toEqual({});
  });

  test("counts each node's own block against the container ranges", () => {
    const settings = { network: { containerCidrs: ['172.16.0.0/22', '172.17.0.0/24'] } };
    const large = tkeNode('large', { spec: { podCIDR: '172.16.1.0/24' } });
    expect(detectProvider([routed, large], settings)?.rules.additionalNodes()).toMatchObject({
      value: 11,
      arithmetic: '(1280 addresses − 256 for Services − 320 on nodes) ÷ 64 a node = 11',
    });
  });
});
