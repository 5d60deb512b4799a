import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { milli } from '../../../src/engine/base/quantity.js';
import { ClusterBuilder } from '../../../src/engine/index.js';
import { catalogueOf, totalOf } from '../../../src/engine/providers/index.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { deployment, node, ZONE } from '../../support/objects.js';
import { tkeNode, TYPE } from '../../support/tke.js';
import { checkProviderSettings, instanceTypes } from './nodes.js';

const catalogue = async (settings, objects = [node('a')]) => catalogueOf((await Lab.of(objects, { settings })).cluster);
const on = (provider, settings = {}) => catalogue({ network: { provider }, ...settings });
const SPOT = { 'karpenter.sh/capacity-type': 'spot' };

describe('types', () => {
  test('all 1,363 of AWS have the allocatable pods, CPU and memory that Karpenter publishes', async () => {
    const text = readFileSync(new URL('published/karpenter-allocatable.csv', import.meta.url), 'utf8');
    const rows = text.trim().split('\n').slice(1);
    const amounts = (name, ...quantities) => [name, ...quantities.map(milli)].join();
    const computed = (await on('EKS'))
      .types()
      .map(({ name, allocatable: it }) => amounts(name, it.pods, it.cpu, it.memory));
    expect(rows).toHaveLength(1363);
    expect(computed.sort()).toEqual(rows.map((row) => amounts(...(row.split(',') as [string]))).sort());
  });

  test.each([
    ['EKS', 1363, 1345],
    ['AKS', 1369, 1292],
    ['GKE', 560, 516],
    ['ACK', 696, 630],
    ['TKE', 464, 0],
  ] as const)('%s has %i, of which %i have a price above zero and a source', (provider, all, priced) => {
    const types = instanceTypes(provider, {});
    expect(types.filter(({ vcpu, memory }) => vcpu > 0 && memory > 0)).toHaveLength(all);
    expect(types.filter(({ hourlyPrice, priceSource }) => hourlyPrice > 0 && priceSource)).toHaveLength(priced);
    expect(types.filter(({ hourlyPrice }) => hourlyPrice === null)).toHaveLength(all - priced);
  });

  test("have Karpenter's labels", async () => {
    expect((await on('EKS')).find('g5.xlarge')?.labels).toMatchObject({
      'karpenter.k8s.aws/instance-category': 'g',
      'karpenter.k8s.aws/instance-memory': '16384',
      'karpenter.k8s.aws/instance-gpu-name': 'a10g',
    });
    expect((await on('AKS')).find('Standard_E8-4s_v5')?.labels).toMatchObject({
      'karpenter.azure.com/sku-family': 'E',
      'karpenter.azure.com/sku-version': '5',
    });
  });

  test("with no provider, the settings' are all there is", async () => {
    const [capacity, allocatable] = [{ cpu: '2', memory: '8Gi', pods: '20' }, { cpu: '1900m' }];
    const offerings = [{ zone: 'a', capacityType: 'spot', hourlyPrice: 0.04 }, { zone: 'b' }];
    const instanceTypes = [{ name: 'std', capacity, allocatable, labels: { tier: 'x' }, offerings }];
    expect((await catalogue({ instanceTypes })).types()).toMatchObject([
      {
        capacity,
        allocatable: { ...capacity, ...allocatable },
        labels: { tier: 'x', [TYPE]: 'std' },
        offerings: [
          { zone: 'a', capacityType: 'spot', price: { hourly: 0.04 } },
          { zone: 'b', capacityType: 'on-demand', price: null },
        ],
      },
    ]);
  });

  test('no table is read to load a cluster that has no use for one', () => {
    const facts = { id: 'a', cluster: 'a', takenAt: '2026-01-01T00:00:00Z', kubernetesVersion: null, kinds: [] };
    const asked: string[] = [];
    const builder = new ClusterBuilder(facts, {}, (provider) => {
      asked.push(provider);
      return { types: new Map(), priceList: null };
    });
    builder.add(node('a', { labels: { 'cloud.google.com/gke-nodepool': 'main' } }) as never);
    const cluster = builder.build();
    expect(asked).toEqual([]);
    catalogueOf(cluster).types();
    expect(new Set(asked)).toEqual(new Set(['GKE']));
  });
});

describe('prices', () => {
  const m5 = { [TYPE]: 'm5.large' };

  test("a list's come with its currency, region and date", async () => {
    expect((await on('EKS')).priceOf(m5)).toMatchObject({
      hourly: 0.096,
      source: { kind: 'LIST', currency: 'USD', region: 'us-east-1', date: '2026-07-20' },
    });
    expect((await on('GKE')).priceOf({ [TYPE]: 'e2-medium', 'cloud.google.com/gke-spot': 'true' })?.hourly).toBe(
      0.020106,
    );
  });

  test('one that no list has is null, and so is any sum with it', async () => {
    const eks = await on('EKS');
    const unknown = [{ ...m5, ...SPOT }, { ...m5, 'kubernetes.io/os': 'windows' }, { [TYPE]: 'hpc6a.48xlarge' }, {}];
    expect(unknown.map((labels) => eks.priceOf(labels))).toEqual([null, null, null, null]);
    expect([totalOf([eks.priceOf(m5), eks.priceOf(m5)]), totalOf([eks.priceOf(m5), null])]).toEqual([0.192, null]);
  });

  test.each([
    [undefined, null],
    [{ currency: 'EUR' }, null],
    [{ currency: 'USD' }, 0.096],
    [{ currency: 'USD', listPrices: false }, null],
  ])("with %j, the list fills a gap in the settings' prices with %j", async (pricing, hourly) => {
    const eks = await on('EKS', { pricing, instanceTypes: [{ name: 'c5.large', hourlyPrice: 0.07 }] });
    expect(eks.priceOf({ [TYPE]: 'c5.large' })).toMatchObject({ hourly: 0.07, source: { kind: 'SETTINGS' } });
    expect(eks.priceOf(m5)?.hourly ?? null).toBe(hourly);
  });

  test("a pool's price is not that of another type in it", async () => {
    const labels = { ...m5, 'eks.amazonaws.com/nodegroup': 'web' };
    const settings = { pricing: { currency: 'USD' }, nodePools: [{ name: 'web', hourlyPrice: 0.05 }] };
    const eks = await catalogue(settings, [node('a', { labels })]);
    expect([labels, { ...labels, [TYPE]: 'm5.xlarge' }].map((it) => eks.priceOf(it)?.hourly)).toEqual([0.05, 0.192]);
  });

  test("a request's price is not ranked against a list's", async () => {
    const lab = await Lab.of([node('a', { labels: { ...m5, 'eks.amazonaws.com/nodegroup': 'web' } })]);
    const manifest = manifestOf(deployment('web', { cpu: '4', replicas: 2 }));
    const listed = lab.ask('scaleUp', { manifest });
    expect(listed).toMatchObject({ options: [{ hourlyPrice: 0.096 }], priceSources: [{ kind: 'LIST' }] });
    const candidates = [{ pool: 'web' }, { instanceType: 'm5.4xlarge', hourlyPrice: 5 }];
    expect(lab.ask('scaleUp', { manifest, candidates })).toMatchObject({
      options: [{ hourlyPrice: 5 }, { hourlyPrice: null }],
      priceSources: [{ kind: 'REQUEST' }],
    });
  });
});

describe("TKE's own prices", () => {
  const row = (Zone, InstanceChargeType, Price, more = {}) => {
    return { Zone, InstanceType: 'SA9.LARGE8', InstanceChargeType, Cpu: 4, Memory: 8, Status: 'SELL', Price, ...more };
  };
  const zoned = { [ZONE]: '100003', 'topology.com.tencent.cloud.csi.cbs/zone': 'ap-guangzhou-3' };

  test("a reply brings types and offerings, in the cluster's spelling of each zone", async () => {
    const InstanceTypeQuotaSet = [
      row('ap-guangzhou-3', 'POSTPAID_BY_HOUR', { UnitPrice: 0.9, UnitPriceDiscount: 0.8 }),
      row('ap-guangzhou-3', 'SPOTPAID', { UnitPrice: 0 }),
      row('ap-guangzhou-3', 'PREPAID', { OriginalPrice: 400 }),
      row('ap-guangzhou-4', 'POSTPAID_BY_HOUR', { UnitPrice: 1 }, { Status: 'SOLD_OUT' }),
    ];
    const pricing = { currency: 'CNY', quotes: { Response: { InstanceTypeQuotaSet } } };
    const tke = await catalogue({ pricing }, [tkeNode('a', { labels: zoned })]);
    expect(tke.find('SA9.LARGE8')?.offerings).toMatchObject([
      {
        zone: '100003',
        capacityType: 'on-demand',
        price: { hourly: 0.8, source: { kind: 'ACCOUNT', currency: 'CNY' } },
      },
      { zone: '100003', capacityType: 'spot', price: null },
    ]);
    expect(tke.find('S5.LARGE8')?.offerings).toEqual([]);
  });

  test('a damaged reply is refused with its place', () => {
    const quotes = { InstanceTypeQuotaSet: [row('z', 'SPOTPAID', { UnitPrice: -1 })] };
    expect(() => checkProviderSettings({ pricing: { quotes } })).toThrow(
      'pricing.quotes.InstanceTypeQuotaSet[0].Price.UnitPrice',
    );
  });

  test('a Machine prices its node, and new nodes of that type; its spec is not kept', async () => {
    const machine = (name, price) => ({
      apiVersion: 'node.tke.cloud.tencent.com/v1beta1',
      kind: 'Machine',
      metadata: { name, annotations: { 'karpenter.k8s.tke/unit-price': price } },
      spec: { providerSpec: { value: { lifecycle: { preInit: 'secret' } } } },
    });
    const native = (name, type) =>
      tkeNode(name, { type, labels: { 'node.tke.cloud.tencent.com/machine': `np-${name}` } });
    const objects = [native('a', 'S5.LARGE8'), machine('np-a', '0.75'), native('b', 'S5.SMALL2'), machine('np-b', '0')];
    const { cluster } = await Lab.of(objects);
    const labels = [
      ...cluster.nodes.all.map((it) => it.labels),
      { [TYPE]: 'S5.LARGE8' },
      { [TYPE]: 'S5.LARGE8', ...SPOT },
    ];
    expect(labels.map((it) => catalogueOf(cluster).priceOf(it)?.hourly ?? null)).toEqual([0.75, null, 0.75, null]);
    expect(cluster.objects.get('Machine.node.tke.cloud.tencent.com', 'np-a')).not.toHaveProperty('spec');
  });
});
