import { expect, test } from '@jest/globals';
import { dumpOf, manifestOf } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { useServer } from './support/server.js';

const server = useServer();
const put = (name: string, body: object) => server.api.put(`/v1/clusters/${name}`).send(body);

test('PUT replaces all settings, and what GET shows can be sent back', async () => {
  await put('prod', { settings: { kubernetesVersion: 'v1.31.0' } }).expect(200);
  const { settings } = await server.get('/v1/clusters/prod');
  expect(settings).toMatchObject({ kubernetesVersion: 'v1.31.0', scheduler: null });
  expect((await put('prod', { settings }).expect(200)).body.settings).toEqual(settings);
  expect((await put('prod', {}).expect(200)).body.settings.kubernetesVersion).toBeNull();
});

const patch = (name: string, body: object) => server.api.patch(`/v1/clusters/${name}/settings`).send(body);

test('PATCH changes some settings, loses none to a race, and stores nothing that is faulty', async () => {
  await put('patched', { settings: { kubernetesVersion: 'v1.31.0', retention: { maxSnapshots: 5 } } }).expect(200);
  const pools = ['a', 'b', 'c', 'd'];
  await Promise.all(pools.map((pool) => patch('patched', { nodePools: { [pool]: { maxNodes: 3 } } }).expect(200)));
  const { data } = await server.graphql(
    'mutation { patchSettings(cluster: "patched", settings: {retention: null}) { settings { retention { maxSnapshots } } } }',
  );
  expect(data.patchSettings.settings).toEqual({ retention: null });

  const refused = await patch('patched', { kubernetesVersion: null, pricing: { curency: 'USD' } }).expect(400);
  expect(refused.body.errors).toEqual([{ path: 'settings.pricing.curency', message: 'Unknown field' }]);
  const { settings } = await server.get('/v1/clusters/patched');
  expect(settings.kubernetesVersion).toBe('v1.31.0');
  expect(settings.nodePools.map(({ name }: { name: string }) => name).sort()).toEqual(pools);
  await patch('absent', {}).expect(404);
});

test("a question's settings hold for it alone, and its plan keeps no credential of theirs", async () => {
  await server.upload('tried', dumpOf(2));
  await patch('tried', { nodePools: { all: { selector: 'kubernetes.io/hostname', hourlyPrice: 1 } } }).expect(200);
  const scheduler = { extenders: [{ filterVerb: 'filter', urlPrefix: 'https://me:hunter2@extender' }] };
  const settings = { nodePools: { all: { hourlyPrice: 3 } }, scheduler };
  const tried = await server.ask('tried', 'cost', { settings, save: true });

  expect([tried.hourlyCost, (await server.ask('tried', 'cost', {})).hourlyCost]).toEqual([6, 2]);
  const plan = await server.get(`/v1/plans/${tried.planId}`);
  expect(plan.settings.nodePools[0].hourlyPrice).toBe(3);
  expect(JSON.stringify(plan)).not.toContain('hunter2');
});

test('new settings hold for the very next question', async () => {
  await server.upload('tuned', dumpOf(1));
  const plugins = async () => {
    const { workloads } = await server.ask('tuned', 'fit', { manifest: manifestOf(1) });
    return workloads[0].nodes[0].scores.map(({ plugin }) => plugin);
  };
  expect(await plugins()).toContain('NodeResourcesFit');
  const scheduler = {
    apiVersion: 'kubescheduler.config.k8s.io/v1',
    kind: 'KubeSchedulerConfiguration',
    profiles: [{ plugins: { score: { disabled: [{ name: 'NodeResourcesFit' }] } } }],
  };
  await put('tuned', { settings: { scheduler } }).expect(200);
  expect(await plugins()).not.toContain('NodeResourcesFit');
});

test("a scheduler's configuration is kept without its credentials", async () => {
  const fit = { name: 'NodeResourcesFit', args: { scoringStrategy: { type: 'MostAllocated' } } };
  const scheduler = {
    extenders: [{ filterVerb: 'filter', urlPrefix: 'https://me:hunter2@extender', tlsConfig: { keyData: 'hunter2' } }],
    profiles: [{ pluginConfig: [fit, { name: 'TargetLoadPacking', args: { metricProvider: { token: 'hunter2' } } }] }],
  };
  await put('extended', { settings: { scheduler } }).expect(200);
  expect((await server.get('/v1/clusters/extended')).settings.scheduler).toEqual({
    extenders: [{ filterVerb: 'filter' }],
    profiles: [{ pluginConfig: [fit, { name: 'TargetLoadPacking' }] }],
  });
});

test.each([
  [{ settings: { kubernetesVersion: 'new' } }, 'settings.kubernetesVersion'],
  [{ settings: { colour: 'red' } }, 'settings.colour'],
  [{ settings: { scheduler: { profiles: 7 } } }, 'scheduler'],
])('%j is refused, and creates nothing', async (body, path) => {
  expect((await put('never', body).expect(400)).body.errors[0].path).toContain(path);
  await server.api.get('/v1/clusters/never').expect(404);
});

test.each(['-dash', 'a%20b', 'a%2Fb', 'a%00', 'x'.repeat(254)])('%s is no name for a cluster', async (name) => {
  expect((await put(name, {}).expect(400)).body.errors[0].path).toBe('cluster');
});

test('clusters are listed by name, each with its latest snapshot or null', async () => {
  const { id } = await server.upload('aa', dumpOf(1));
  await server.graphql('mutation { putCluster(name: "ab") { name } }');
  const { data } = await server.graphql('{ clusters(first: 2) { nodes { name snapshot { id } } } }');
  expect(data.clusters.nodes).toEqual([
    { name: 'aa', snapshot: { id } },
    { name: 'ab', snapshot: null },
  ]);
  const { nextCursor } = await server.get('/v1/clusters?limit=1');
  expect((await server.get(`/v1/clusters?limit=1&cursor=${nextCursor}`)).items[0].name).toBe('ab');
});

test('deleting a cluster takes its snapshots and plans with it', async () => {
  await server.upload('doomed', dumpOf(1));
  const { planId } = await server.ask('doomed', 'explain', { save: true });
  await server.api.delete('/v1/clusters/doomed').expect(204);
  await server.api.get(`/v1/plans/${planId}`).expect(404);
  expect((await server.api.get('/v1/clusters/doomed/snapshots').expect(404)).body.code).toBe('CLUSTER_NOT_FOUND');
  expect(codeOf(await server.graphql('mutation { deleteCluster(name: "doomed") }'))).toBe('CLUSTER_NOT_FOUND');
});
