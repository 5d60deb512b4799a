import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { dumpOf } from '../support/dumps.js';
import { codeOf } from '../support/graphql.js';
import { inRoot } from '../support/process.js';
import { useServer } from '../support/server.js';
import { FLEET, GIB } from './fleet.js';

const server = useServer();
beforeAll(() => server.upload('fleet', FLEET));

async function snapshot(selection: string, cluster = 'fleet') {
  const { data, errors } = await server.graphql(`{ cluster(name: "${cluster}") { snapshot { ${selection} } } }`);
  expect(errors).toBeUndefined();
  return data.cluster.snapshot;
}
const names = ({ nodes }: { nodes: { name: string }[] }) => nodes.map(({ name }) => name);

test('leads from a node to its pods, their workload, its other pods and their nodes', async () => {
  const { node } = await snapshot(`node(name: "b") {
    pods { edges { node { ... on Pod {
      name workload { kind replicas readyReplicas cpuRequested pods { totalCount nodes { host: node { zone } } } }
    } } } }
  }`);
  const hosts = ['z1', 'z1', 'z2'].map((zone) => ({ host: { zone } }));
  const workload = {
    kind: 'Deployment',
    replicas: 3,
    readyReplicas: 3,
    cpuRequested: 0.3,
    pods: { totalCount: 3, nodes: hosts },
  };
  expect(node.pods.edges).toEqual([{ node: { name: 'web-2', workload } }]);
});

test.each([
  ['nodes', '', ['a', 'b', 'c', 'eklet']],
  ['nodes', 'pool: "general", zone: "z2"', ['b']],
  ['nodes', 'selector: "rack>1"', ['b']],
  ['nodes', 'search: "kl"', ['eklet']],
  ['nodes', 'ready: false', []],
  ['pods', 'namespace: "ml"', ['burst', 'done', 'train', 'waiting']],
  ['pods', 'phase: "Pending"', ['waiting']],
  ['pods', 'node: "c", ready: true', ['train', 'agent']],
  ['pods', 'node: "absent"', []],
  ['pods', 'selector: "app=api"', ['web-0', 'web-1', 'web-2']],
  ['workloads', 'kind: "deployment"', ['web']],
  ['workloads', 'namespace: "system"', ['agent']],
])('filters %s(%s)', async (field, args, expected) => {
  const { found } = await snapshot(`found: ${field}(first: 50 ${args}) { totalCount nodes { name } }`);
  expect([names(found), found.totalCount]).toEqual([expected, expected.length]);
});

test('finds single objects, and gives null for those that do not exist', async () => {
  expect(
    await snapshot(`
      node(name: "absent") { name }
      pod(namespace: "ml", name: "waiting") { node { name } workload { kind pendingReplicas } requests { resource requested } }
      workload(namespace: "shop", name: "web") { memoryRequested labels }`),
  ).toEqual({
    node: null,
    pod: { node: null, workload: { kind: 'Pod', pendingReplicas: 1 }, requests: [{ resource: 'cpu', requested: 64 }] },
    workload: { memoryRequested: 3 * GIB, labels: { app: 'api' } },
  });
});

test.each(['nodes', 'pods', 'workloads'])('pages through %s, alike over REST and GraphQL', async (field) => {
  await server.upload(field, dumpOf(11, 2));
  const seen: string[] = [];
  for (let after = null, more = true; more;) {
    const args = `first: 4, after: ${JSON.stringify(after)}`;
    const { page } = await snapshot(
      `page: ${field}(${args}) { nodes { name } pageInfo { hasNextPage endCursor } }`,
      field,
    );
    seen.push(...names(page));
    ({ endCursor: after, hasNextPage: more } = page.pageInfo);
  }
  const { items } = await server.get(`/v1/clusters/${field}/${field}`);
  expect(seen).toEqual(names({ nodes: items }));
  expect(new Set(seen).size).toBe(field === 'nodes' ? 11 : 22);
});

test('gives flat rows', async () => {
  const { data } = await server.graphql(`{
    nodeRows(cluster: "fleet", zone: "z2") { name pool cpuRequested podsRequested podIpsAllocatable podIpsRequested }
    workloadRows(cluster: "fleet", namespace: "shop") { name readyReplicas }
  }`);
  expect(data).toEqual({
    nodeRows: [
      { name: 'b', pool: 'general', cpuRequested: 0.1, podsRequested: 1, podIpsAllocatable: 5, podIpsRequested: 1 },
      { name: 'c', pool: null, cpuRequested: 2.2, podsRequested: 2, podIpsAllocatable: 5, podIpsRequested: 1 },
    ],
    workloadRows: [{ name: 'web', readyReplicas: 3 }],
  });
});

test.each([
  ['nodes(selector: "a in") { totalCount }', 'INVALID_SELECTOR'],
  ['pods(after: "WyJhIl0") { totalCount }', 'INVALID_CURSOR'],
  ['pods(phase: "pending") { totalCount }', 'INVALID_REQUEST'],
  ['nodes(first: 5000) { nodes { pods(first: 5000) { nodes { name } } } }', 'QUERY_TOO_COSTLY'],
])('refuses %s', async (selection, code) => {
  expect(codeOf(await server.graphql(`{ snapshot(cluster: "fleet") { ${selection} } }`))).toBe(code);
});

test('the examples in the docs run', async () => {
  const examples = readFileSync(inRoot('docs/dashboards.md'), 'utf8').match(/(?<=```graphql)[^`]+/g) ?? [];
  expect(examples).toHaveLength(2);
  for (const query of examples)
    expect((await server.graphql(query.replaceAll('"demo"', '"fleet"'))).errors).toBeUndefined();
});
