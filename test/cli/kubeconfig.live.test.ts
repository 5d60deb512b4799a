import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import http, { type IncomingMessage, type RequestListener } from 'node:http';
import https from 'node:https';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { inRoot } from '../api/support/process.js';
import { asYaml, node, upload } from '../ingest/support.js';
import { listen, useProxy } from './proxy-server.js';
import { stowage, useFolder } from './support.js';

const EXEC = { apiVersion: 'client.authentication.k8s.io/v1', interactiveMode: 'Never' };

const file = useFolder();
const proxy = useProxy();
const env = { PATH: [process.env.K8S_BIN, process.env.PATH].filter(Boolean).join(':'), HOME: file('home') };
const servers: http.Server[] = [];
let requests: IncomingMessage[];
let securePort: number;
let plainPort: number;

const api: RequestListener = (request, response) => {
  requests.push(request);
  const path = request.url?.replace(/\?.*/, '') ?? '';
  const nodes = { apiVersion: 'v1', kind: 'NodeList', items: [node('a')] };
  response.end(JSON.stringify(path.endsWith('/nodes') ? nodes : { groups: [], kind: 'List', items: [] }));
};

beforeAll(async () => {
  const [key, cert] = [file('key.pem'), file('ca.pem')];
  const subject = ['-subj', '/CN=lab', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:cluster.invalid'];
  const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', key];
  execFileSync('openssl', ['req', '-x509', ...newKey, ...subject, '-out', cert], { stdio: 'ignore' });
  servers.push(https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, api), http.createServer(api));
  [securePort = 0, plainPort = 0] = await Promise.all(servers.map(listen));
});
beforeEach(() => void (requests = []));
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

function kubeconfig(user: object = { token: 'plain' }, server = `https://127.0.0.1:${securePort}`) {
  const config = {
    'current-context': 'lab',
    clusters: [{ name: 'lab', cluster: { server, 'certificate-authority': 'ca.pem' } }],
    users: [{ name: 'lab', user }],
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }],
  };
  return file('config', asYaml(config));
}

/** A credential plugin beside the kubeconfig. Its token has no expiry. */
function plugin(script: string) {
  const reply = `{"apiVersion":"${EXEC.apiVersion}","kind":"ExecCredential","status":{"token":"%s"}}`;
  chmodSync(file('bin/plugin', `#!/bin/sh\n${script}\nprintf '${reply}' "$token"\n`), 0o755);
  return './bin/plugin';
}

async function snapshot(KUBECONFIG: string, more: Record<string, string> = {}) {
  const { code, stdout, stderr } = await stowage('snapshot --to -', { env: { ...env, KUBECONFIG, ...more } });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect((await upload(stdout)).counts.Node).toBe(1);
}

const sent = (header: string) => [...new Set(requests.map(({ headers }) => headers[header]))];

test('HTTPS_PROXY', async () => {
  await snapshot(kubeconfig(undefined, `https://cluster.invalid:${securePort}`), { HTTPS_PROXY: proxy.url });
  expect([...proxy.hosts]).toEqual(['cluster.invalid']);
});

test('tokenFile', async () => {
  file('token', 'from-file\n');
  await snapshot(kubeconfig({ tokenFile: 'token' }));
  expect(sent('authorization')).toEqual(['Bearer from-file']);
});

test('an http:// server', async () => {
  await snapshot(kubeconfig({}, `http://127.0.0.1:${plainPort}`));
  expect(sent('host')).toEqual([`127.0.0.1:${plainPort}`]);
});

test('a server with a path, as Rancher has', async () => {
  await snapshot(kubeconfig(undefined, `https://127.0.0.1:${securePort}/k8s/clusters/c-1`));
  expect(requests.map(({ url }) => url)).toContain('/k8s/clusters/c-1/apis');
});

test('an empty file in KUBECONFIG', async () => {
  await snapshot(`${file('empty', '')}:${kubeconfig()}`);
  expect(sent('authorization')).toEqual(['Bearer plain']);
});

test('as-groups', async () => {
  await snapshot(kubeconfig({ token: 'plain', as: 'reader', 'as-groups': ['audit', 'ops'] }));
  expect([sent('impersonate-user'), sent('impersonate-group')]).toEqual([['reader'], ['audit, ops']]);
});

test('a plugin with a relative path and no expiry, which gets KUBERNETES_EXEC_INFO and runs once', async () => {
  const command = plugin(`echo "$KUBERNETES_EXEC_INFO" >>"${file('calls')}"; token=from-plugin`);
  await snapshot(kubeconfig({ exec: { ...EXEC, command, provideClusterInfo: true } }));

  const calls = readFileSync(file('calls'), 'utf8').trim().split('\n');
  expect(calls.map((call) => JSON.parse(call).spec.cluster.server)).toEqual([`https://127.0.0.1:${securePort}`]);
  expect(sent('authorization')).toEqual(['Bearer from-plugin']);
});

test('a plugin that prompts on the terminal, after which nothing is left behind', async () => {
  const command = plugin('printf "Code: " >&2; read token');
  const KUBECONFIG = kubeconfig({ exec: { ...EXEC, command, interactiveMode: 'Always' } });
  const TMPDIR = file('tmp');
  mkdirSync(TMPDIR);
  const line = `"${process.execPath}" "${inRoot('dist/cli/main.js')}" snapshot --to "${file('dump.json')}"`;
  const terminal = spawn('script', ['-qec', line, '/dev/null'], { env: { ...env, KUBECONFIG, TMPDIR } });
  terminal.stdout.on('data', (text: Buffer) => text.includes('Code: ') && terminal.stdin.write('typed\n'));

  expect(await once(terminal, 'close')).toEqual([0, null]);
  expect(sent('authorization')).toEqual(['Bearer typed']);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test.each([
  [
    'Sign in first',
    () => `--kubeconfig ${kubeconfig({ exec: { ...EXEC, command: plugin('echo Sign in first >&2; exit 1') } })}`,
  ],
  ['has no context "prod". Its contexts: lab', () => `--kubeconfig ${kubeconfig()} --context prod`],
  ['no-such-token', () => `--kubeconfig ${kubeconfig({ tokenFile: 'no-such-token' })}`],
  ['Cannot read the kubeconfig', () => `--kubeconfig ${file('broken', 'users: [')}`],
])('it fails with "%s"', async (words, flags) => {
  expect(await stowage(`snapshot ${flags()} --to -`, { env })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});
