import { describe, expect, test } from '@jest/globals';
import { capacityTypeOf } from '../../../src/engine/providers/index.js';
import { detectProvider, machine, maxPods, MIB, nodeModels, podNetworkOf, providerAskedFor } from './nodes.js';

const figure = ({ figures }, name) => figures.find((it) => it.name === name).value;
/** In millicores and MiB, the latter with the eviction threshold. */
const reserved = (answer) => [
  Math.round(figure(answer, 'Reserved CPU') * 1000),
  figure(answer, 'Reserved memory') / MIB,
];
const sized = (vcpu, gib, more = {}) => ({ instanceTypes: [{ name: 'x', vcpu, memory: gib * 2 ** 30, ...more }] });

describe('GKE', () => {
  const gkeNode = (name, options = {}) =>
    machine(name, { type: 'e2-standard-4', labels: { 'cloud.google.com/gke-nodepool': 'main' }, ...options });

  test.each([
    [8, 16],
    [32, 64],
    [110, 256],
    [512, 1024],
  ])('%i pods get a block of %i addresses', (slots, podIps) => {
    expect(maxPods('GKE', { maxPods: slots })).toMatchObject({ maxPods: slots, podIps });
  });

  test('the tighter of the pod range and the node subnet bounds the nodes', () => {
    expect(maxPods('GKE', { containerCidr: '10.0.0.0/21' }).maxNodes).toBe(8);
    expect(maxPods('GKE', { containerCidr: '10.0.0.0/14', nodeCidr: '10.8.0.0/24' }).maxNodes).toBe(252);
  });

  test.each([
    [{ instanceType: 'e2-standard-4', kubernetesVersion: '1.34' }, 'up to 1.36', 80, 2623 + 100],
    [{ instanceType: 'e2-standard-4' }, '1.37 and later', 80, 15 * 110 + 500 + 100],
    [{ instanceType: 'e2-standard-4', kubernetesVersion: '1.34', maxPods: 128 }, 'up to 1.36', 480, 2723],
    [{ instanceType: 'e2-medium' }, '1.37 and later', 1060, 1019 + 100],
  ])('%j reserves as %s', (request, reservationVersions, cpu, mib) => {
    const answer = maxPods('GKE', request);
    expect([answer.reservationVersions, ...reserved(answer)]).toEqual([reservationVersions, cpu, mib]);
  });

  test("another type in a pool keeps the pool's max pods and block", () => {
    const nodes = [gkeNode('a', { capacity: { pods: '32' }, spec: { podCIDR: '10.0.0.0/26' } })];
    const [added] = nodeModels({ count: 1, pool: 'main', instanceType: 'n2-standard-8' }, nodes, {});
    expect(added.status.allocatable).toMatchObject({ cpu: '7910m', pods: '32' });
    expect(podNetworkOf(nodes, {}).podIps(added)).toBe(64);
  });
});

describe('AKS', () => {
  const aksNode = (labels = {}, spec = {}) =>
    machine('a', { labels: { 'kubernetes.azure.com/cluster': 'MC_x', ...labels }, spec });

  test.each([
    ['OVERLAY', aksNode({ 'kubernetes.azure.com/podnetwork-type': 'overlay' })],
    ['POD_SUBNET', aksNode({ 'kubernetes.azure.com/podnetwork-subnet': 'pods' })],
    ['POD_SUBNET_STATIC', aksNode({ 'kubernetes.azure.com/podnetwork-type': 'vnetblock' })],
    ['KUBENET', aksNode({}, { podCIDR: '10.244.0.0/24' })],
    ['NODE_SUBNET', aksNode({ 'kubernetes.azure.com/podnetwork-subnet': '' })],
  ])('%s is detected', (mode, node) => {
    expect(detectProvider([node], {})?.rules.mode).toBe(mode);
  });

  test.each([
    ['OVERLAY', 250, 256, 4],
    ['NODE_SUBNET', 30, 30, 32],
    ['POD_SUBNET_STATIC', 110, 111, 9],
  ] as const)('%s has %i slots and %i addresses, and a /22 holds %i nodes', (networkMode, slots, podIps, maxNodes) => {
    const answer = maxPods('AKS', { networkMode, containerCidr: '10.0.0.0/22' });
    expect(answer).toMatchObject({ maxPods: slots, podIps, maxNodes });
  });

  test('reserves the CPU that Microsoft publishes', () => {
    const cpu = (vcpu) => reserved(maxPods('AKS', { instanceType: 'x' }, sized(vcpu, 8)))[0];
    expect([1, 2, 4, 8, 16, 32, 64].map(cpu)).toEqual([60, 100, 140, 180, 260, 420, 740]);
  });

  test.each([
    [{ maxPods: 30 }, 650 + 100],
    [{ maxPods: 250 }, 2048 + 100],
    [{ kubernetesVersion: '1.28' }, 1843 + 750],
  ])('8 GiB with %j reserve %i MiB', (request, mib) => {
    expect(reserved(maxPods('AKS', { instanceType: 'Standard_D2s_v5', ...request }))[1]).toBe(mib);
  });
});

describe('ACK', () => {
  const ackNode = (name, annotations = {}, options = {}) => {
    const node = machine(name, { type: 'ecs.g7.xlarge', labels: { 'alibabacloud.com/nodepool-id': 'np' }, ...options });
    return { ...node, metadata: { ...node.metadata, annotations } };
  };

  test.each([
    [2, 4, 15, [70, 420], [100, 1024]],
    [16, 32, 213, [110, 2598], [400, 3645]],
    [128, 256, 423, [390, 4908], [2400, 12164]],
  ])('%i cores, %i GiB and %i pods reserve what Alibaba publishes', (vcpu, gib, slots, lean, older) => {
    const on = (kubernetesVersion) => {
      const [cpu, mib] = reserved(
        maxPods('ACK', { instanceType: 'x', maxPods: slots, kubernetesVersion }, sized(vcpu, gib)),
      );
      return [cpu, mib - 300];
    };
    expect([on('1.28'), on('1.27')]).toEqual([lean, older]);
  });

  test.each([
    ['TERWAY', 45],
    ['TERWAY_PREFIX', 672],
    ['TERWAY_EXCLUSIVE', 3],
  ] as const)('%s gives 4 ENIs of 15 addresses %i pod IPs', (networkMode, podIps) => {
    const answer = maxPods('ACK', { networkMode, instanceType: 'ecs.g7.xlarge', enis: 4, ipsPerEni: 15 });
    expect(answer).toMatchObject({ podIps, maxPods: podIps + 3 });
  });

  test("Terway's own count holds for a node, and for a new one of its type", () => {
    const nodes = [ackNode('a', { 'k8s.aliyun.com/max-available-ip': '45' })];
    const added = nodeModels({ count: 1, instanceType: 'ecs.g7.xlarge' }, nodes, {});
    expect([...nodes, ...added].map(podNetworkOf(nodes, {}).podIps)).toEqual([45, 45]);
    expect(() => nodeModels({ count: 1, instanceType: 'ecs.g7.large' }, nodes, {})).toThrow('enis and ipsPerEni');
  });

  test('no limit is assumed for a Terway node that shows none', () => {
    expect(podNetworkOf([ackNode('a')], {}).podIps(ackNode('a'))).toBeNull();
  });
});

test.each([
  [{ 'cloud.google.com/gke-spot': 'true' }, 'spot'],
  [{ 'kubernetes.azure.com/scalesetpriority': 'spot' }, 'spot'],
  [{ 'node.alibabacloud.com/spot-strategy': 'SpotAsPriceGo' }, 'spot'],
  [{ 'node.alibabacloud.com/spot-strategy': 'NoSpot' }, 'on-demand'],
  [{ 'eks.amazonaws.com/capacityType': 'SPOT' }, 'spot'],
  [{ 'karpenter.sh/capacity-type': 'reserved' }, 'reserved'],
])('%j is %s', (labels, capacityType) => {
  expect(capacityTypeOf(labels)).toBe(capacityType);
});

describe('the calculator', () => {
  test.each([
    [{ instanceType: 'm5.large' }, 'EKS'],
    [{ instanceType: 'n2-standard-8' }, 'GKE'],
    [{ instanceType: 'Standard_D4s_v5' }, 'AKS'],
    [{ instanceType: 'ecs.g7.large' }, 'ACK'],
    [{ instanceType: 'SA9.2XLARGE16' }, 'TKE'],
    [{ networkMode: 'KUBENET' }, 'AKS'],
    [{}, 'TKE'],
  ] as const)('takes %j to be of %s', (request, provider) => {
    expect(providerAskedFor(request)).toBe(provider);
  });

  test('looks in every table for a misspelt type', () => {
    expect(() => providerAskedFor({ instanceType: 'M5.Large' })).toThrow('did you mean m5.large?');
  });

  test('refuses max pods where the type decides it', () => {
    expect(() => maxPods('EKS', { instanceType: 'm5.large', maxPods: 50 })).toThrow('maxPods: On EKS');
  });

  test("uses the newest version's reservation, and says so", () => {
    const answer = maxPods('TKE', { instanceType: 'S5.LARGE8' });
    expect(answer).toMatchObject({ allocatableCpu: 3.92, reservationVersions: '1.29 and later' });
  });
});
