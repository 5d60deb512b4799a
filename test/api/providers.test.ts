import { expect, test } from '@jest/globals';
import { useServer } from './support/server.js';

const server = useServer({ STOWAGE_TOKEN: 'an-admin-token-for-the-provider-tests' });
const TKE = '/v1/providers/tke';

test('both APIs give the same max pods', async () => {
  const rest = await server.get(`${TKE}/max-pods?networkMode=VPC_CNI&instanceType=S5.SMALL2`);
  const { data } = await server.graphql(`{
    maxPods(provider: TKE, networkMode: VPC_CNI, instanceType: "S5.SMALL2") {
      maxPods podIps explanation figures { name value arithmetic basis source }
    }
  }`);
  expect(data.maxPods).toMatchObject({ maxPods: 61, podIps: 5 });
  expect(rest).toMatchObject(data.maxPods);
  expect(await server.get(`${TKE}/max-pods?networkMode=GLOBAL_ROUTER&nodePodLimit=32`)).toMatchObject({ maxPods: 29 });
});

test('instance types are filtered and paged', async () => {
  const path = '/v1/providers/eks/instance-types?family=t3&minVcpu=2&limit=4';
  const first = await server.get(path);
  const second = await server.get(`${path}&cursor=${first.nextCursor}`);
  const { data } = await server.graphql('{ instanceTypes(provider: EKS, family: "t3") { nodes { name } } }');
  const names = ['nano', 'micro', 'small', 'medium', 'large', 'xlarge', '2xlarge'].map((size) => `t3.${size}`);
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(names);
  expect(data.instanceTypes.nodes.map(({ name }) => name)).toEqual(names);
  expect(second).toMatchObject({ nextCursor: null, totalCount: 7 });
});

test("a cluster's settings apply, for those who may see the cluster", async () => {
  const settings = { network: { nodePodLimit: 128 }, instanceTypes: [{ name: 'S5.LARGE8', hourlyPrice: 0.12 }] };
  await server.api.put('/v1/clusters/priced').send({ settings }).expect(200);
  expect(await server.get(`${TKE}/max-pods?cluster=priced`)).toMatchObject({ maxPods: 125 });
  expect((await server.get(`${TKE}/instance-types?cluster=priced&search=S5.LARGE8`)).items[0].hourlyPrice).toBe(0.12);

  const token = await server.api.post('/v1/tokens').send({ name: 'other', role: 'READ', clusters: ['other'] });
  await server.as(token.body.secret).api.get(`${TKE}/max-pods`).expect(200);
  await server.as(token.body.secret).api.get(`${TKE}/max-pods?cluster=priced`).expect(403);
});

test('a list price comes with its source, and offerings can be set', async () => {
  const { data } = await server.graphql(`{
    instanceTypes(provider: AKS, search: "Standard_D4s_v5") { nodes { hourlyPrice priceSource { kind currency } } }
  }`);
  expect(data.instanceTypes.nodes).toEqual([{ hourlyPrice: 0.192, priceSource: { kind: 'LIST', currency: 'USD' } }]);

  const put = (capacityType) => {
    const instanceTypes = [{ name: 'e2-medium', offerings: [{ capacityType, hourlyPrice: 0.02 }] }];
    return server.api.put('/v1/clusters/offered').send({ settings: { instanceTypes } });
  };
  expect((await put('cheap').expect(400)).text).toContain('Expected on-demand, spot or reserved');
  await put('on-demand').expect(200);
  const { items } = await server.get('/v1/providers/gke/instance-types?cluster=offered&search=e2-medium');
  expect(items).toMatchObject([{ hourlyPrice: 0.02, priceSource: { kind: 'SETTINGS' } }]);
});

test.each([
  ['/v1/providers/oke/max-pods', 400, 'tke'],
  [`${TKE}/max-pods?nodePodLimit=8`, 400, 'nodePodLimit'],
  [`${TKE}/max-pods?networkMode=VPC_CNI`, 400, 'needs an instance type'],
  [`${TKE}/max-pods?instanceType=s5.large8`, 404, 'did you mean S5.LARGE8?'],
  [`${TKE}/max-pods?cluster=absent`, 404, 'absent'],
])('%s is refused', async (path, status, text) => {
  expect((await server.api.get(path).expect(status)).text).toContain(text);
});
