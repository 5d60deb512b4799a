import { beforeAll, describe, expect, test } from '@jest/globals';
import { beginPost, dumpOf, manifestOf } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { ENDLESS_CHANGES, newCaller, untilLoad } from './support/long-work.js';
import { useServer } from './support/server.js';

const server = useServer({ STOWAGE_QUESTION_TIMEOUT_SECONDS: '3600' });
beforeAll(async () => {
  await server.upload('large', dumpOf(3000));
  await server.upload('small', dumpOf(3, 30));
});

const endless = (count: number) =>
  Array.from({ length: count }, (_, i) => `q${i}: explain(cluster: "large", changes: $changes) { fits }`).join(' ');
const withChanges = (fields: string) => `query ($changes: [ChangeInput!]) { ${fields} }`;

test('quick questions are answered while long ones hold every worker, which a hang-up frees', async () => {
  const greedy = new AbortController();
  const body = JSON.stringify({ query: withChanges(endless(30)), variables: { changes: ENDLESS_CHANGES } });
  const reply = fetch(`${server.url}/graphql`, { method: 'POST', body, signal: greedy.signal });
  for (const caller of [await newCaller(server), server]) {
    await untilLoad(server, 2, 28);
    expect(await caller.ask('small', 'fit', { manifest: manifestOf(1) })).toMatchObject({ fits: true });
  }
  await untilLoad(server, 2, 28);
  greedy.abort();
  await expect(reply).rejects.toMatchObject({ name: 'AbortError' });
  await untilLoad(server, 0, 0);
});

describe('a field that fails', () => {
  test('stops the siblings that it nulls', async () => {
    const failing = 'drain(cluster: "small", nodes: ["absent"]) { outcome }';
    const result = await server.graphql(withChanges(`${failing} ${endless(6)}`), { changes: ENDLESS_CHANGES });
    expect([result.data, codeOf(result)]).toEqual([null, 'NODE_NOT_FOUND']);
    await untilLoad(server, 0, 0);
  });

  test('nulls no more than its own attempt', async () => {
    const result = await server.graphql(`{
      bad: attempt { drain(cluster: "small", nodes: ["absent"]) { outcome } }
      good: attempt { drain(cluster: "small", nodes: ["node-0"]) { outcome } }
      cluster(name: "small") {
        bad: snapshot { pods(selector: "a in") { totalCount } }
        good: snapshot { pods { totalCount } }
      }
    }`);
    expect(result.data).toEqual({
      bad: null,
      good: { drain: { outcome: 'REFUSED' } },
      cluster: { bad: null, good: { pods: { totalCount: 90 } } },
    });
    expect(result.errors).toHaveLength(2);
  });

  test('for want of a grant fails in an attempt too', async () => {
    const held = await newCaller(server, { role: 'READ', clusters: ['large'] });
    const result = await held.graphql('{ attempt { snapshot(cluster: "small") { id } } }');
    expect([result.data, codeOf(result)]).toEqual([{ attempt: null }, 'FORBIDDEN']);
  });
});

test('long pages keep their order, and their links fill no queue', async () => {
  const page = (name: string) =>
    `${name}: nodes(first: 3000, search: "${name}") { nodes { name pods(first: 1) { totalCount } } }`;
  const { data, errors } = await server.graphql(
    `{ snapshot(cluster: "large") { ${['n', 'no', 'nod'].map(page).join(' ')} } }`,
  );
  const names = Array.from({ length: 3000 }, (_, i) => `node-${i}`).sort();
  expect(errors).toBeUndefined();
  expect(data.snapshot.nod.nodes).toEqual(names.map((name) => ({ name, pods: { totalCount: 0 } })));
});

test('slow uploads hold no worker, and are stored whole though they share threads', async () => {
  const sizes = [11, 12, 13, 14];
  const slow = await Promise.all(
    sizes.map((n) => beginPost(`${server.url}/v1/clusters/slow-${n}/snapshots`, dumpOf(n, 2))),
  );
  await untilLoad(server, 0, 4, 'uploads');
  expect(await server.upload('prompt', dumpOf(2))).toMatchObject({ counts: { nodes: 2 } });
  slow.pop()?.hangUp();
  const replies = await Promise.all(slow.map((upload) => upload.finish()));
  expect(replies).toMatchObject(
    [11, 12, 13].map((n) => ({ status: 201, body: { counts: { nodes: n, pods: 2 * n } } })),
  );
  await untilLoad(server, 0, 0, 'uploads');
});
