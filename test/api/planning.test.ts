import { beforeAll, expect, test } from '@jest/globals';
import { manifestOf } from '../support/engine.js';
import { budget, deployment, running } from '../support/objects.js';
import { POOL, tkeNode } from '../support/tke.js';
import { useServer } from './support/server.js';

const server = useServer();
const manifest = manifestOf(deployment('api', { cpu: '10m', replicas: 12 }));

beforeAll(async () => {
  const nodes = ['a', 'b'].map((name) => tkeNode(name, { labels: { [POOL]: 'np-1' } }));
  const items = [...nodes, ...running(deployment('web'), ['a', 'b']), budget('web', { maxUnavailable: 0 })];
  await server.upload('tke', JSON.stringify({ kind: 'List', apiVersion: 'v1', items }));
  const settings = {
    instanceTypes: [{ name: 'S5.MEDIUM4', hourlyPrice: 0.06 }],
    nodePools: [{ name: 'np-1', maxNodes: 5, hourlyPrice: 0.03 }],
  };
  await server.api.put('/v1/clusters/tke').send({ settings }).expect(200);
});

test('headroom is the same over both APIs', async () => {
  const { data } = await server.graphql(
    'query ($manifest: String) { headroom(cluster: "tke", manifest: $manifest) { workloads { additionalReplicas message } } }',
    { manifest },
  );
  expect(data.headroom.workloads[0].additionalReplicas).toBe(8);
  expect(await server.ask('tke', 'headroom', { manifest })).toMatchObject(data.headroom);
});

test("a scale-up's changes, from either API, make the fit succeed", async () => {
  const { data } = await server.graphql(
    'query ($manifest: String) { scaleUp(cluster: "tke", manifest: $manifest) { options { nodes hourlyPrice changes } } }',
    { manifest },
  );
  expect(await server.ask('tke', 'scale-up', { manifest })).toMatchObject(data.scaleUp);
  expect(await server.ask('tke', 'fit', { manifest })).toMatchObject({ fits: false, workloads: [{ withoutIp: 4 }] });
  expect(data.scaleUp.options).toHaveLength(2);
  for (const { changes } of data.scaleUp.options) {
    expect(await server.ask('tke', 'fit', { manifest, changes })).toMatchObject({ fits: true });
  }
});

test('findings and pod limits are read with a GET', async () => {
  const { findings } = await server.get('/v1/clusters/tke/findings?severity=ERROR');
  expect(findings).toMatchObject([{ code: 'BUDGET_ALLOWS_NO_DISRUPTION' }]);
  const drain = await server.ask('tke', 'drain', { nodes: ['a'], ...findings[0].fix.request });
  expect(drain.outcome).toBe('COMPLETED');
  expect((await server.get('/v1/clusters/tke/pod-limits')).nodes[0]).toMatchObject({ pool: 'np-1', safeMaxPods: 5 });
});

test('settings that cannot be used are refused, with their place', async () => {
  const settings = { nodePools: [{ name: 'gpu', template: { instanceType: 'absent' } }] };
  const { body } = await server.api.put('/v1/clusters/tke').send({ settings }).expect(400);
  expect(body.errors[0].path).toContain('nodePools[0].template.instanceType');
});
