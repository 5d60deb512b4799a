import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { useServer } from '../api/support/server.js';
import { asYaml, SECRET } from '../ingest/support.js';
import { DUMP, stowage, useFolder, workload } from './support.js';

const server = useServer({ STOWAGE_DEMO: 'false' });
const dump = useFolder()('cluster.json', DUMP);
const sent: string[] = [];

/** Stands before the server and notes what is sent. Under /old it lacks the route, as release 0.1.0 does. */
const relay = createServer(async (request, response) => {
  const body = await text(request);
  sent.push(body);
  const path = (request.url ?? '').replace(/^\/old(.*)manifest-key$/, '$1unknown').replace(/^\/old/, '');
  const init = { method: request.method, headers: { 'content-type': 'application/json' }, body: body || undefined };
  const answer = await fetch(server.url + path, init);
  response.writeHead(answer.status).end(await answer.text());
});
beforeAll(async () => {
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  await stowage(`snapshot --from ${dump} --cluster prod --server ${server.url}`);
});
afterAll(() => relay.close().closeAllConnections());

const through = (prefix = '') =>
  `--cluster prod --server http://127.0.0.1:${(relay.address() as AddressInfo).port}${prefix}`;
const ask = async (line: string, stdin: string) => ({
  ...JSON.parse((await stowage(`${line} -o json`, { stdin })).stdout),
  snapshot: null,
});

const web = asYaml(workload('web', 2, '500m'));
const secret = asYaml({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { key: SECRET } });

test.each([
  ['the same secret', `${web}---\n${secret}`, 'UNCHANGED'],
  ['another secret', web.replace(SECRET, `${SECRET}2`), 'UPDATE'],
  ['an unknown field', asYaml(workload('api', 1, '1', { favouriteColour: 'red' })), 'CREATE'],
])('a manifest with %s is answered as if it had been sent whole', async (_, manifest, operation) => {
  const answer = await ask(`fit -f - ${through()}`, manifest);
  expect(answer.workloads[0].operation).toBe(operation);
  expect(answer).toEqual(await ask(`fit -f - --from ${dump}`, manifest));
  expect(sent.join()).not.toContain(SECRET);
});

test('a manifest among the changes is stripped too', async () => {
  const changes = JSON.stringify({ changes: [{ apply: { manifest: web } }] });
  expect(await ask(`drain a --with - ${through()}`, changes)).toHaveProperty('outcome', 'COMPLETED');
  expect(sent.at(-1)).toContain('secretsDigest');
  expect(sent.join()).not.toContain(SECRET);
});

const container = '/spec/template/spec/containers';
const tolerations = [{ key: 'dedicated', operator: 'Exists', effect: 'NoSchedule' }];
test.each([
  [`${container}/0/env`, [{ name: 'KEY', value: SECRET }]],
  [`${container}/0/command`, ['run', SECRET]],
  [`${container}/-`, { name: 'side', image: 'side:1', args: [SECRET], resources: { requests: { cpu: '3' } } }],
  [`${container}/0/resources/requests/cpu`, '3500m'],
  ['/spec/template/metadata/annotations', { token: SECRET }],
  ['/spec/template/spec/tolerations', tolerations],
  ['/spec/template/spec/nodeSelector', { 'kubernetes.io/hostname': 'b' }],
  ['/spec/strategy', { type: 'Recreate' }],
  ['/spec/replicas', 20],
])('a patch of %s is answered as if it had been sent whole', async (path, value) => {
  const patch = { workload: { kind: 'Deployment', namespace: 'shop', name: 'web' }, op: 'add', path, value };
  const line = `fit -f - --with ${JSON.stringify({ patches: [patch] })}`;
  expect(await ask(`${line} ${through()}`, web)).toEqual(await ask(`${line} --from ${dump}`, web));
  expect(sent.join()).not.toContain(SECRET);
});

test("a scheduler's credentials in --settings stay here", async () => {
  const settings = JSON.stringify({ scheduler: { extenders: [{ filterVerb: 'f', urlPrefix: SECRET }] } });
  await ask(`capacity --settings ${settings} ${through()}`, '');
  expect(sent.at(-1)).toContain('filterVerb');
  expect(sent.join()).not.toContain(SECRET);
});

test('an older server gets no secret either, and the answer says what that costs', async () => {
  const { workloads, warnings } = await ask(`fit -f - ${through('/old')}`, web);
  expect(workloads[0].operation).toBe('UPDATE');
  expect(warnings).toContainEqual(expect.objectContaining({ code: 'SECRETS_NOT_COMPARED' }));
  expect(sent.join()).not.toContain(SECRET);
});
