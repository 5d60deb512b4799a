import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { beginPost, dumpOf, list, manifestOf, node } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { ENDLESS_CHANGES } from './support/long-work.js';
import { eventually } from './support/process.js';
import { useServer } from './support/server.js';

const SNAPSHOTS = '/v1/clusters/c/snapshots';
const FIT = '/v1/clusters/c/fit';

describe('sizes', () => {
  const server = useServer({
    STOWAGE_MAX_DUMP_BYTES: '1000000',
    STOWAGE_MAX_STORED_BYTES: '20000',
    STOWAGE_MAX_OBJECT_BYTES: '20000',
    STOWAGE_MAX_NODES: '10',
    STOWAGE_MAX_PODS: '20',
    STOWAGE_MAX_REPLICAS: '100',
    STOWAGE_MAX_GRAPHQL_DEPTH: '4',
    STOWAGE_REQUESTS_PER_MINUTE: '2',
  });
  const labelled = (name: string, labels: number) => {
    const random = Array.from({ length: labels }, (_, index) => [`key-${index}`, randomBytes(30).toString('hex')]);
    return { ...node(name), metadata: { name, labels: Object.fromEntries(random) } };
  };

  test.each([
    ['nodes', dumpOf(11), 'TOO_MANY_NODES'],
    ['pods', dumpOf(3, 7), 'TOO_MANY_PODS'],
    ['bytes once unpacked', gzipSync(dumpOf(1).padEnd(5_000_000)), 'DUMP_TOO_LARGE'],
    ['bytes, with most still to be sent', dumpOf(1).padEnd(40_000_000), 'DUMP_TOO_LARGE'],
    ['bytes in one object', list([labelled('a', 400)]), 'OBJECT_TOO_LARGE'],
    ['bytes once stored', list([...'abcdefgh'].map((name) => labelled(name, 200))), 'SNAPSHOT_TOO_LARGE'],
  ])('a dump with too many %s is refused', async (_, dump, code) => {
    const response = await fetch(server.url + SNAPSHOTS, { method: 'POST', body: dump });
    expect(await response.json()).toMatchObject({ status: 413, code });
  });

  test('a client that reads only once it has sent everything still learns why it was refused', async () => {
    const body = dumpOf(1).padEnd(40_000_000);
    const head = `POST ${SNAPSHOTS} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: ${body.length}`;
    const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
    await promisify(socket.write.bind(socket))(`${head}\r\n\r\n${body}`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*DUMP_TOO_LARGE/s);
  });

  test('a dump at the limits is stored', () => server.send(SNAPSHOTS, dumpOf(10, 2)).expect(201));

  test('a question with too large a body, too many replicas or too deep a value is refused', async () => {
    const large = manifestOf(1).padEnd(100_000);
    expect((await server.send(FIT, large).expect(413)).body.code).toBe('BODY_TOO_LARGE');
    await server.send(FIT, gzipSync(large)).set('Content-Encoding', 'gzip').expect(413);
    expect(codeOf((await server.send('/graphql', large).expect(413)).body)).toBe('BODY_TOO_LARGE');
    expect((await server.send(FIT, manifestOf(101)).expect(413)).body.code).toBe('TOO_MANY_REPLICAS');
    const deep = await server.send(FIT, `{"patches":${'['.repeat(9000)}${']'.repeat(9000)}}`).expect(400);
    expect(deep.body.detail).toMatch(/levels deep/);
  });

  test('a GraphQL query that is too deep or too costly is refused before it runs', async () => {
    const deep = '{ clusters { nodes { snapshots { nodes { id } } } } }';
    expect(codeOf(await server.graphql(deep))).toBe('QUERY_TOO_DEEP');
    const questions = Array.from({ length: 50 }, (_, index) => `q${index}: explain(cluster: "c") { fits }`);
    expect(codeOf(await server.graphql(`{ ${questions.join(' ')} }`))).toBe('QUERY_TOO_COSTLY');
    const paged = 'query ($n: Int) { clusters(first: $n) { nodes { snapshots(first: $n) { totalCount } } } }';
    expect(codeOf(await server.graphql(paged, { n: 5000 }))).toBe('QUERY_TOO_COSTLY');
    expect(codeOf(await server.graphql(paged, { n: 10 }))).toBeUndefined();
  });

  test('a token that asks too often is told when to come back, and others go on', async () => {
    const newCaller = async () =>
      server.as((await server.api.post('/v1/tokens').send({ name: 't', role: 'READ' })).body.secret);
    const eager = await newCaller();
    await eager.get('/v1/clusters');
    await eager.graphql('{ viewer { name } }');
    const refused = await eager.api.get('/v1/clusters').expect(429).expect('Retry-After', /^\d+$/);
    expect(refused.body.code).toBe('RATE_LIMITED');
    await (await newCaller()).api.get('/v1/clusters').expect(200);
  });
});

describe('one worker and no queue', () => {
  const server = useServer({
    STOWAGE_WORKERS: '1',
    STOWAGE_UPLOAD_WORKERS: '1',
    STOWAGE_MAX_QUEUE: '0',
    STOWAGE_QUESTION_TIMEOUT_SECONDS: '3600',
  });

  test('turns a second upload away until the first one hangs up, which stores nothing', async () => {
    const first = await beginPost(server.url + SNAPSHOTS, dumpOf(7));
    const refused = await server.send(SNAPSHOTS, dumpOf(1)).expect(503).expect('Retry-After', '1');
    expect(refused.body.code).toBe('OVERLOADED');
    first.hangUp();
    await eventually('the worker is free', async () => (await server.send(SNAPSHOTS, dumpOf(1))).status === 201);
    expect((await server.get(SNAPSHOTS)).items).toMatchObject([{ counts: { nodes: 1 } }]);
  });

  test('turns a second question away, but no probe, until a long one hangs up', async () => {
    await server.upload('c', dumpOf(3000));
    const caller = new AbortController();
    const options = { method: 'POST', body: JSON.stringify({ changes: ENDLESS_CHANGES }), signal: caller.signal };
    // It may be turned away itself, by the question that looks whether it has begun.
    const long = eventually(
      'it is answered',
      async () => (await fetch(`${server.url}/v1/clusters/c/explain`, options)).status !== 503,
    );
    const status = async () => (await server.api.post('/v1/clusters/c/explain')).status;
    await eventually('the worker is busy', async () => (await status()) === 503);
    await server.api.get('/livez').expect(200);
    caller.abort();
    await expect(long).rejects.toMatchObject({ name: 'AbortError' });
    await eventually('the worker is free', async () => (await status()) === 200);
  });
});

describe('deadlines', () => {
  const server = useServer({ STOWAGE_UPLOAD_IDLE_SECONDS: '1', STOWAGE_QUESTION_TIMEOUT_SECONDS: '0.001' });

  test('an upload that stalls is refused', async () => {
    const { reply } = await beginPost(server.url + SNAPSHOTS, dumpOf(7));
    expect(await reply).toMatchObject({ status: 408, body: { code: 'UPLOAD_TIMEOUT' } });
  });

  test('a question that takes too long is refused', async () => {
    await server.upload('c', dumpOf(300, 5));
    const { body } = await server.api.get('/v1/clusters/c/drainability?force').expect(503);
    expect(body.code).toBe('DEADLINE_EXCEEDED');
    expect(body.detail).toMatch(/Prefer: respond-async.* startDrainability/);
  });
});
