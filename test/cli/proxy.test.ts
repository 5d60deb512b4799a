import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { listen, useProxy } from './proxy-server.js';
import { stowage, useFolder } from './support.js';

const proxy = useProxy();
const file = useFolder();
// Its refusal shows that a request arrived, and for which cluster.
const server = createServer(({ url }, response) =>
  response.writeHead(403).end(JSON.stringify({ code: 'FORBIDDEN', detail: `Reached ${url}` })),
);
let port: number;

beforeAll(async () => void (port = await listen(server)));
afterAll(() => server.close().closeAllConnections());

const ask = async (address: string, env: Record<string, string>) =>
  (await stowage(`drain a --server ${address}:${port}`, { env: { STOWAGE_CLUSTER: 'lab', ...env } })).stderr;

test.each([
  ['HTTP_PROXY', () => proxy.url],
  ['http_proxy', () => proxy.url.replace('http://', '')],
])('a request to the server goes through %s', async (name, value) => {
  expect(await ask('http://stowage.invalid', { [name]: value() })).toContain('Reached /v1/clusters/lab/drain');
  expect([...proxy.hosts]).toEqual(['stowage.invalid']);
});

test('one to an https address asks HTTPS_PROXY for a tunnel', async () => {
  await ask('https://stowage.invalid', { HTTPS_PROXY: proxy.url });
  expect([...proxy.hosts]).toEqual(['stowage.invalid']);
});

test.each([
  ['loopback', '127.0.0.1', ''],
  // Loopback as well, in a spelling that gets no exception of its own.
  ['a host in NO_PROXY', '0.0.0.0', 'other.invalid,0.0.0.0'],
])('one to %s goes straight there', async (_, host, NO_PROXY) => {
  expect(await ask(`http://${host}`, { HTTP_PROXY: proxy.url, NO_PROXY })).toContain('Reached');
  expect(proxy.hosts.size).toBe(0);
});

test('a proxy that is no address is named, and not quoted', async () => {
  const stderr = await ask('http://stowage.invalid', { HTTP_PROXY: 'http://me:hunter2@no such host' });
  expect(stderr).toBe('error: HTTP_PROXY must be an address such as http://proxy.example:3128\n');
});

test('a question finds its cluster past the empty files of KUBECONFIG', async () => {
  const files = [file('empty', ''), file('comment', '# none yet\n---\n'), file('config', 'current-context: prod\n')];
  const env = { STOWAGE_CLUSTER: '', KUBECONFIG: files.join(':') };
  expect(await ask('http://127.0.0.1', env)).toContain('Reached /v1/clusters/prod/drain');
});
