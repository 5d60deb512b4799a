import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { detectProvider, instanceTypes, maxPods, podNetworkOf, eksNode, MIB } from './nodes.js';

test('every type has the max pods that Amazon publishes', () => {
  const lines = readFileSync(new URL('published/eni-max-pods.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const published = lines.slice(1).flatMap((line) => {
    const [pods, ...types] = line.split(' ');
    return types.map((type) => [type, Number(pods)]);
  });
  const computed = instanceTypes('EKS', {}).map(({ name }) => [name, maxPods('EKS', { instanceType: name }).maxPods]);
  expect(Object.fromEntries(computed)).toEqual(Object.fromEntries(published));
});

test.each([
  [{ instanceType: 'm5.large' }, 29, 27],
  [{ instanceType: 'm5.large', customNetworking: true }, 20, 18],
  [{ instanceType: 'm5.large', networkMode: 'PREFIX_DELEGATION' }, 110, 432],
  [{ instanceType: 'm5.8xlarge', networkMode: 'PREFIX_DELEGATION' }, 250, 3712],
  [{ instanceType: 't3.nano', networkMode: 'PREFIX_DELEGATION' }, 34, 32],
  [{ instanceType: 'm4.large', networkMode: 'PREFIX_DELEGATION' }, 20, 18],
] as const)('%j has %i slots and %i addresses', (request, slots, podIps) => {
  expect(maxPods('EKS', request)).toMatchObject({ maxPods: slots, podIps });
});

test('reservations go by cores and by slots', () => {
  const { allocatableCpu, figures } = maxPods('EKS', { instanceType: 'm5.large' });
  expect(allocatableCpu).toBe(1.93);
  expect(figures.find(({ name }) => name === 'Reserved memory')?.value).toBe((574 + 100) * MIB);
});

test('the table is filtered, and has the types and prices of the settings', () => {
  const settings = { instanceTypes: [{ name: 'g5g.xlarge', hourlyPrice: 0.42 }] };
  expect(instanceTypes('EKS', { architecture: 'arm64', minGpus: 1, maxVcpu: 4 }, settings)).toMatchObject([
    { name: 'g5g.xlarge', gpuResource: 'nvidia.com/gpu', hourlyPrice: 0.42, origin: 'TABLE' },
  ]);
});

test('nodes whose slots follow the ENI formula have its limit', () => {
  const node = eksNode('a');
  expect(podNetworkOf([node], {}).podIps(node)).toBe(27);
});

test('no limit is assumed where the nodes leave the network open, until the settings name it', () => {
  const nodes = [eksNode('a'), eksNode('b', { capacity: { pods: '110' } })];
  const ips = (network) => nodes.map(podNetworkOf(nodes, { network }).podIps);
  expect(ips({})).toEqual([null, null]);
  expect(ips({ mode: 'VPC_CNI' })).toEqual([27, 27]);
  expect(ips({ mode: 'PREFIX_DELEGATION' })).toEqual([432, 432]);
});

test('OpenShift on EC2 is not EKS', () => {
  expect(detectProvider([eksNode('a', { labels: { 'node.openshift.io/os_id': 'rhcos' } })], {})).toBeNull();
});
