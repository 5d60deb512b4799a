import { expect, test } from '@jest/globals';
import { byCluster } from '../../../../src/server/platform/database/by-cluster.js';

test('calls with equal arguments share a query, and later calls make their own', async () => {
  const queries: unknown[] = [];
  const list = byCluster(async (clusters, take: number) => {
    queries.push([clusters, take]);
    return clusters.filter((name) => name !== 'empty').map((clusterName) => ({ clusterName, take }));
  });

  expect(await Promise.all([list('a', 1), list('empty', 1), list('a', 1), list('b', 2)])).toEqual([
    [{ clusterName: 'a', take: 1 }],
    [],
    [{ clusterName: 'a', take: 1 }],
    [{ clusterName: 'b', take: 2 }],
  ]);
  await list('a', 1);
  expect(queries).toEqual([
    [['a', 'empty'], 1],
    [['b'], 2],
    [['a'], 1],
  ]);
});
