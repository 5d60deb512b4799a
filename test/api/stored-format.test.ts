import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { EXAMPLE_MANIFEST } from './support/dumps.js';
import { inRoot } from './support/process.js';
import { TestServer } from './support/server.js';
import { createStorage, restoreFirstRelease } from './support/storage.js';

/** The rows that the first release wrote. Every later one must open them, so this file never changes. */
const TABLES = JSON.parse(readFileSync(inRoot('test/api/fixtures/format-1.json'), 'utf8'));
const server = new TestServer();

beforeAll(async () => {
  const storage = await createStorage();
  await storage.inspect(async (client) => {
    await client.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    await restoreFirstRelease(client, TABLES);
  });
  await server.start(storage);
});
afterAll(() => server.dispose());

test('a snapshot of format 1 is asked, with a token and settings of that time', async () => {
  const reader = server.as('token-of-the-fixture');
  expect(await reader.get('/v1/clusters/shop')).toMatchObject({ settings: { kubernetesVersion: 'v1.33.0' } });
  expect(await reader.get('/v1/clusters/shop/snapshots/latest')).toMatchObject({
    format: 1,
    counts: { nodes: 6, pods: 40 },
  });
  const { workloads } = await reader.ask('shop', 'fit', { manifest: EXAMPLE_MANIFEST, replicas: 50 });
  expect(workloads[0].placements.map(({ node }) => node).sort()).toEqual([1, 2, 3, 4].map((n) => `general-${n}`));
  const drain = await reader.ask('shop', 'drain', { nodes: ['memory-2'], ignoreDaemonSets: true });
  expect(drain.blockers).toMatchObject([{ budget: 'shop/search' }]);
});

test('a plan of that time is read, and its question can be asked again', async () => {
  const plan = await server.get(`/v1/plans/${TABLES.plans[0].id}`);
  expect(plan).toMatchObject({ question: 'drain', answer: { outcome: 'COMPLETED' } });
  expect(await server.ask('shop', 'drain', plan.request)).toMatchObject({ outcome: 'COMPLETED' });
});
