import { describe, expect, test } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { added, CAPACITY_TYPE, nodePool, oneOf, TYPE } from '../../support/karpenter.js';
import { deployment, node, type Raw, running, template } from '../../support/objects.js';

const ON_DEMAND = oneOf(CAPACITY_TYPE, 'on-demand');
const taints = [{ key: 'system', effect: 'NoSchedule' }];

/** A cluster of one cloud, with a pool whose class has the given fields. */
function cloud(apiVersion: string, kind: string, system: Raw) {
  return (requirements: object[], nodeClass: object | null = {}, ...others: Raw[]) => {
    const nodeClassRef = { group: apiVersion.split('/')[0], kind, name: 'default' };
    const classes = nodeClass ? [{ apiVersion, kind, metadata: { name: 'default' }, ...nodeClass }] : [];
    return Lab.of([system, nodePool('general', { requirements, template: { nodeClassRef } }), classes, others]);
  };
}

const fits = (lab: Lab, options: object) => lab.fit(deployment('web', { replicas: 1, ...options })).fits;

describe('on AWS', () => {
  const system = node('system', {
    zone: 'us-east-1a',
    pods: 29,
    spec: { taints, providerID: 'aws:///us-east-1a/i-1' },
  });
  const aws = cloud('karpenter.k8s.aws/v1', 'EC2NodeClass', system);
  const m5 = [ON_DEMAND, oneOf(TYPE, 'm5.large')];

  test('the cheapest type that the requirements leave comes, at its list price', async () => {
    const lab = await aws([
      ON_DEMAND,
      oneOf('karpenter.k8s.aws/instance-family', 'm5', 'c5'),
      { key: 'karpenter.k8s.aws/instance-cpu', operator: 'Gte', values: ['4'] },
    ]);
    const answer = lab.fit(deployment('web', { replicas: 1, cpu: '1' }));

    expect(answer.nodesAdded).toMatchObject([{ instanceType: 'c5.xlarge', hourlyPrice: 0.17, uncertainty: null }]);
    expect(answer.priceSources).toMatchObject([{ kind: 'LIST', region: 'us-east-1' }]);
  });

  test('spot is preferred, has no price, and is said to be unsure', async () => {
    const { nodesAdded } = (await aws([])).fit(deployment('web', { replicas: 1, cpu: '1' }));

    expect(nodesAdded).toMatchObject([
      { capacityType: 'spot', hourlyPrice: null, uncertainty: expect.stringContaining('spare capacity') },
    ]);
  });

  test("the class's subnets give the zones, and a disk's zone label is understood", async () => {
    const lab = await aws(m5, { status: { subnets: [{ zone: 'us-east-1c', zoneID: 'use1-az4' }] } });
    const inZone = (nodeSelector: object) => lab.fit(deployment('web', { replicas: 1, spec: { nodeSelector } }));

    expect(added(inZone({ 'topology.ebs.csi.aws.com/zone': 'us-east-1c' }))).toEqual(['m5.large us-east-1c']);
    expect(inZone({ 'topology.k8s.aws/zone-id': 'use1-az4' }).fits).toBe(true);
    expect(inZone({ 'topology.kubernetes.io/zone': 'us-east-1a' }).fits).toBe(false);
  });

  test.each([
    [{}, 6903],
    [{ kubelet: { maxPods: 110 } }, 6903],
    [{ kubelet: { maxPods: 110 }, amiSelectorTerms: [{ alias: 'bottlerocket@latest' }] }, 6012],
    [{ kubelet: { kubeReserved: { memory: '1Gi' }, systemReserved: { memory: '100Mi' } } }, 6353],
  ])('an m5.large with %j has %i MiB for pods', async (spec, mib) => {
    const lab = await aws(m5, { spec });

    expect([fits(lab, { memory: `${mib}Mi` }), fits(lab, { memory: `${mib + 1}Mi` })]).toEqual([true, false]);
  });

  test('a missing class, and a label that the catalogue lacks, are warned of', async () => {
    const bandwidth = { key: 'karpenter.k8s.aws/instance-network-bandwidth', operator: 'Gt', values: ['500'] };
    const answer = (await aws([...m5, bandwidth], null)).fit(deployment('web', { replicas: 1 }));

    expect(answer.fits).toBe(true);
    expect(warningCodes(answer)).toEqual(expect.arrayContaining(['INSTANCE_LABEL_UNKNOWN', 'NODE_CLASS_UNKNOWN']));
  });

  test("the controller's gates are read, and no other setting or user data is kept", async () => {
    const env = [
      { name: 'PREFERENCE_POLICY', value: 'Sometimes' },
      { name: 'AWS_SECRET_ACCESS_KEY', value: 'hunter2' },
    ];
    const container = {
      name: 'controller',
      image: 'public.ecr.aws/karpenter/controller:1.14.1',
      env,
      args: ['--token', 'hunter2'],
    };
    const controller = deployment('karpenter', {
      workload: { template: template('karpenter', { spec: { containers: [container] } }) },
    });
    const lab = await aws(m5, { spec: { userData: 'hunter2' } }, ...running(controller, ['system']));
    const { objects, workloads } = lab.cluster;

    expect(lab.ask('scaleDown', {}).warnings).toContainEqual(
      expect.objectContaining({ subject: '--preference-policy' }),
    );
    expect(
      JSON.stringify([objects.list('EC2NodeClass.karpenter.k8s.aws'), workloads.all.map((it) => it.object)]),
    ).not.toContain('hunter2');
  });
});

test('on Azure, Karpenter plans with the older, larger reservation', async () => {
  const system = node('system', {
    zone: 'eastus-1',
    labels: { 'kubernetes.azure.com/cluster': 'c' },
    spec: { taints },
  });
  const azure = cloud('karpenter.azure.com/v1beta1', 'AKSNodeClass', system);
  const lab = await azure([ON_DEMAND, oneOf('karpenter.azure.com/sku-name', 'Standard_D2s_v5')], {
    spec: { maxPods: 30 },
  });

  expect([fits(lab, { memory: '4984Mi' }), fits(lab, { memory: '4985Mi' })]).toEqual([true, false]);
  expect(lab.fit(deployment('web', { replicas: 31 })).nodesAdded).toHaveLength(2);
});

test('on TKE, a zone has a number and a name, and a type is chosen with no price', async () => {
  const system = node('system', {
    zone: '900001',
    spec: { taints, providerID: 'qcloud:///900001/ins-1', podCIDR: '10.0.0.0/26' },
  });
  const tke = cloud('karpenter.k8s.tke/v1beta1', 'TKEMachineNodeClass', system);
  const subnets = [1, 2].map((n) => ({ zone: `ap-singapore-${n}`, zoneID: `90000${n}` }));
  const lab = await tke([ON_DEMAND, oneOf('karpenter.k8s.tke/instance-family', 'S5')], { status: { subnets } });
  const nodeSelector = { 'topology.com.tencent.cloud.csi.cbs/zone': 'ap-singapore-2' };

  expect(lab.fit(deployment('web', { replicas: 1, cpu: '3', spec: { nodeSelector } })).nodesAdded).toMatchObject([
    {
      instanceType: expect.stringMatching(/^S5\.LARGE/),
      zone: '900002',
      hourlyPrice: null,
      uncertainty: expect.stringContaining('guess'),
    },
  ]);
});
