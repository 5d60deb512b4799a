import { expect, test } from '@jest/globals';
import { ClusterBuilder } from '../../../src/engine/index.js';
import { type Lookup, lookUp } from '../../../src/engine/views/look-up.js';
import type { KubeObject } from '../../../src/engine/kubernetes/index.js';
import { SnapshotReader } from '../../../src/server/inventory/snapshot-reader.js';
import { dumpOf } from '../../api/support/dumps.js';
import { shippedTables } from '../../../src/runtime/type-tables.js';

function readerOf(dump: string) {
  const facts = { id: 'id', cluster: 'test', takenAt: '2026-01-01T00:00:00Z', kubernetesVersion: null, kinds: [] };
  const builder = new ClusterBuilder(facts, {}, shippedTables);
  for (const object of JSON.parse(dump).items as KubeObject[]) builder.add(object);
  const cluster = builder.build();
  const calls: (readonly Lookup[])[] = [];
  const reader = new SnapshotReader((lookups) => {
    calls.push(lookups);
    return Promise.resolve(lookups.map((lookup) => lookUp(cluster, lookup)));
  });
  return { reader, calls };
}

test('each level of a query is one call, in which no object is asked for twice', async () => {
  const { reader, calls } = readerOf(dumpOf(20, 3));
  const { nodes } = await reader.page({ collection: 'nodes', filter: {} }, { first: 100 });
  await Promise.all(
    nodes.map(async ({ name }) => {
      const pods = await reader.page({ collection: 'pods', filter: { node: name } }, { first: 100 });
      await Promise.all(
        pods.nodes.map((pod) => reader.one({ collection: 'nodes', filter: { name: pod.nodeName ?? '' } })),
      );
    }),
  );
  expect(calls.map((lookups) => lookups.length)).toEqual([1, 20, 20]);
});

test('only the selected fields are worked out, beside those that identify an item', async () => {
  const { reader } = readerOf(dumpOf(1, 1));
  expect(await reader.all({ collection: 'pods', filter: {}, fields: ['phase', '__typename'] })).toEqual([
    { namespace: 'team-0', name: 'node-0-0', phase: 'Running' },
  ]);
});

test('a bad selector fails its own field and no other', async () => {
  const { reader } = readerOf(dumpOf(1));
  const results = await Promise.allSettled(
    ['a in', '!a'].map((selector) => reader.all({ collection: 'nodes', filter: { selector } })),
  );
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
});
