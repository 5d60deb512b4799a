import { describe, expect, test } from '@jest/globals';
import { isServerless, nodePoolsOf, poolOf } from '../../../src/engine/providers/index.js';
import {
  checkProviderSettings,
  nodeModels,
  podNetworkOf,
  eksNode,
  ENI_IP,
  machine,
  MIB,
  tkeNode,
  TYPE,
  ZONE,
} from './nodes.js';

const POOL = 'tke.cloud.tencent.com/nodepool-id';
const DISK_ZONE = 'topology.com.tencent.cloud.csi.cbs/zone';
const dedicated = { key: 'dedicated', value: 'db', effect: 'NoSchedule' } as const;

const member = (name, zone, labels = {}) =>
  tkeNode(name, {
    labels: { [POOL]: 'np-web', [ZONE]: `16000${zone}`, [DISK_ZONE]: `ap-chengdu-${zone}`, ...labels },
    spec: { podCIDR: '172.16.0.64/26' },
    allocatable: { cpu: '3900m' },
  });
const cluster = [member('a', 1, { debug: 'true' }), member('b', 1), member('c', 2)];
const labelOf = (nodes, key) => nodes.map(({ metadata }) => metadata.labels[key]);

describe('a copy of a node', () => {
  const original = tkeNode('a', {
    labels: { disk: 'ssd', 'cloud.tencent.com/node-instance-id': 'ins-a' },
    spec: {
      podCIDR: '172.16.0.32/27',
      unschedulable: true,
      taints: [
        dedicated,
        { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' },
        { key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule' },
        { key: 'tke.cloud.tencent.com/eni-ip-unavailable', effect: 'NoSchedule' },
      ],
    },
  });

  test('has its size, labels and lasting taints, and nothing of its identity or state', () => {
    const [copy] = nodeModels({ count: 1, like: 'a' }, [original], {});
    expect(copy.metadata).toEqual({
      name: 'new-a-0001',
      labels: { 'kubernetes.io/hostname': 'new-a-0001', [TYPE]: 'S5.LARGE8', disk: 'ssd' },
    });
    expect(copy.spec).toEqual({ taints: [dedicated], providerID: 'qcloud://', podCIDR: '0.0.0.0/27' });
    expect(copy.status.allocatable).toEqual(original.status.allocatable);
    expect(podNetworkOf([original], {}).podIps(copy)).toBe(29);
  });

  test('takes labels and taints, and a name that is free', () => {
    const first = nodeModels({ count: 9, like: 'a' }, [original], {});
    const more = nodeModels({ count: 2, like: 'a', labels: { disk: 'hdd' }, taints: [] }, [original, ...first], {});
    expect(more.map(({ metadata }) => metadata.name)).toEqual(['new-a-0010', 'new-a-0011']);
    expect(more[0]).toMatchObject({ metadata: { labels: { disk: 'hdd' } }, spec: { taints: [] } });
  });
});

describe("a pool's new nodes", () => {
  test('are like most of its nodes, and even out its zones in every spelling', () => {
    const added = nodeModels({ count: 3, pool: 'np-web' }, cluster, {});
    expect(labelOf(added, ZONE)).toEqual(['160002', '160001', '160002']);
    expect(labelOf(added, DISK_ZONE)).toEqual(['ap-chengdu-2', 'ap-chengdu-1', 'ap-chengdu-2']);
    expect(labelOf(added, 'debug')).toEqual([undefined, undefined, undefined]);
    expect(added.map((node) => poolOf(node, {}))).toEqual(['np-web', 'np-web', 'np-web']);
  });

  test('go to the zone that a label names', () => {
    const added = nodeModels({ count: 2, pool: 'np-web', labels: { [ZONE]: '160001' } }, cluster, {});
    expect(labelOf(added, DISK_ZONE)).toEqual(['ap-chengdu-1', 'ap-chengdu-1']);
  });

  test.each([undefined, 'tier=gpu'])('come from its template while it has none (selector %s)', (selector) => {
    const template = { instanceType: 'GN7.2XLARGE32', taints: [dedicated], zones: ['160002'] };
    const settings = { nodePools: [{ name: 'gpu', selector, template }] };
    const [node] = nodeModels({ count: 1, pool: 'gpu' }, cluster, settings);
    expect(poolOf(node, settings)).toBe('gpu');
    expect(node.metadata.labels[DISK_ZONE]).toBe('ap-chengdu-2');
    expect(node).toMatchObject({ spec: { taints: [dedicated] }, status: { allocatable: { 'nvidia.com/gpu': '1' } } });
  });

  test('can be given by their resources alone', () => {
    const settings = { nodePools: [{ name: 'metal', template: { allocatable: { cpu: '64', memory: '256Gi' } } }] };
    const [node] = nodeModels({ count: 1, pool: 'metal' }, [machine('a')], settings);
    expect(node.status.allocatable).toEqual({ cpu: '64', memory: '256Gi', pods: '61' });
    expect(poolOf(node, settings)).toBe('metal');
  });
});

describe('a node of an instance type', () => {
  test("has the reservations that the cluster's nodes show, its block size and a zone", () => {
    const [node] = nodeModels({ count: 1, instanceType: 'S5.2XLARGE16' }, cluster, {});
    const memory = String((Math.floor((16_384 - 256) * 0.925) - 2662 - 100) * MIB);
    expect(node.status.allocatable).toMatchObject({ cpu: '7800m', memory, pods: '61' });
    expect(node.metadata.labels).toMatchObject({
      [TYPE]: 'S5.2XLARGE16',
      [ZONE]: '160002',
      'kubernetes.io/os': 'linux',
    });
    expect(poolOf(node, {})).toBeNull();
    expect(podNetworkOf(cluster, {}).podIps(node)).toBe(61);
  });

  test('offers ENI addresses where the other nodes do', () => {
    const nodes = [tkeNode('a', { capacity: { [ENI_IP]: '27' } })];
    const [node] = nodeModels({ count: 1, instanceType: 'S5.SMALL2' }, nodes, {});
    expect(node.status.allocatable).toMatchObject({ cpu: '940m', pods: '61', [ENI_IP]: '5' });
    expect(podNetworkOf(nodes, {}).podIps(node)).toBe(5);
  });

  test('is capped like the managed node groups beside it', () => {
    const slots = (labels) =>
      nodeModels({ count: 1, instanceType: 'm6g.4xlarge' }, [eksNode('a', { labels })], {})[0].status.allocatable.pods;
    expect(slots({})).toBe('234');
    expect(slots({ 'eks.amazonaws.com/nodegroup': 'web' })).toBe('110');
  });

  test('from the settings reserves nothing where there is no provider', () => {
    const settings = { instanceTypes: [{ name: 'rack', vcpu: 32, memory: 2 ** 37 }] };
    const [node] = nodeModels({ count: 1, instanceType: 'rack' }, [machine('a')], settings);
    expect(node.status.allocatable).toMatchObject({ cpu: '32', memory: String(2 ** 37), pods: '110' });
  });
});

test.each([
  [{}, 'Give like, pool or instanceType'],
  [{ like: 'a', pool: 'np-web' }, 'Give like or pool, not both'],
  [{ like: 'z' }, 'like: The snapshot has no node "z"'],
  [{ pool: 'web' }, 'pool: There is no pool "web"; the cluster has the pools empty, np-web'],
  [{ pool: 'empty' }, 'pool: The pool "empty" has no nodes'],
  [{ instanceType: 'm5.large' }, 'instanceType: The instance type "m5.large" is not known'],
  [{ like: 'a', count: 5001 }, 'count: One change may add at most 5000 nodes'],
])('adding %j is refused', (spec, message) => {
  expect(() => nodeModels({ count: 1, ...spec }, cluster, { nodePools: [{ name: 'empty' }] })).toThrow(message);
});

test("pools come from selectors first, then from providers' labels, and hold no serverless node", () => {
  const fargate = eksNode('f', { labels: { 'eks.amazonaws.com/compute-type': 'fargate', debug: 'true' } });
  const pools = nodePoolsOf([...cluster, fargate], { nodePools: [{ name: 'debug', selector: 'debug', maxNodes: 2 }] });
  expect(isServerless(fargate)).toBe(true);
  expect(pools).toEqual([
    { name: 'debug', selector: 'debug', maxNodes: 2, nodes: [cluster[0]] },
    { name: 'np-web', nodes: cluster.slice(1) },
  ]);
});

test.each([
  [{ network: { provider: 'EKS', mode: 'MIXED' } }, 'network.mode: EKS has no mode MIXED'],
  [{ instanceTypes: [{ name: 'rack', hourlyPrice: 1 }] }, 'instanceTypes[0]: No table has the type "rack"'],
  [{ nodePools: [{ name: 'a', selector: 'a in (' }] }, 'nodePools[0].selector'],
  [{ nodePools: [{ name: 'a', template: { instanceType: 'M5.Large' } }] }, 'did you mean m5.large?'],
])('the settings %j are refused', (settings, message) => {
  expect(() => checkProviderSettings(settings)).toThrow(message);
});
