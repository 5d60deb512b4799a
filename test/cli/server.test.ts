import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { useServer } from '../api/support/server.js';
import { asYaml, SECRET } from '../ingest/support.js';
import { DUMP, stowage, useFolder, workload } from './support.js';

const ADMIN = 'an-administrators-token';
const server = useServer({ STOWAGE_TOKEN: ADMIN, STOWAGE_DEMO: 'false' });
const file = useFolder();
const dump = file('cluster.json', DUMP);
const manifest = file('api.yaml', asYaml(workload('api', 5, '1')));

const remote = (line: string, env: object = {}) =>
  stowage(line, { env: { STOWAGE_SERVER: server.url, STOWAGE_TOKEN: ADMIN, ...env } });

beforeAll(async () => {
  expect(await remote(`snapshot --from ${dump} --context arn:aws:eks:cluster/prod`)).toMatchObject({ code: 0 });
});

describe('snapshot', () => {
  test('stores what a dump cannot say', async () => {
    const facts = '--kinds jobs --kubernetes-version v1.33.2 --taken-at 2025-01-31T10:30:00+01:00';
    const { stdout } = await remote(`snapshot --from ${dump} --cluster dated ${facts}`);

    expect(stdout).toContain('3 nodes, 4 pods and 8 other objects');
    expect(await server.get('/v1/clusters/dated/snapshots/latest')).toMatchObject({
      kinds: expect.arrayContaining(['Job']),
      kubernetesVersion: 'v1.33.2',
      takenAt: '2025-01-31T09:30:00.000Z',
    });
    expect(await remote('drain a --cluster dated --max-age 1h')).toMatchObject({ code: 2, stdout: '' });
  });

  test('is as old as its heartbeats', async () => {
    const spec = { renewTime: '2022-03-01T10:00:00.000000Z' };
    const metadata = { name: 'a', namespace: 'kube-node-lease' };
    const lease = file('lease.yaml', asYaml({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata, spec }));
    await remote(`snapshot --from ${dump} --from ${lease} --cluster stale`);

    expect(await remote('drain a --cluster stale --max-age 1h')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('2022-03-01'),
    });
    const headers = { authorization: `Bearer ${ADMIN}` };
    const exported = await fetch(`${server.url}/v1/clusters/stale/snapshots/latest/export`, { headers });
    expect(gunzipSync(await exported.arrayBuffer()).toString()).toContain('"heartbeatAt":"2022-03-01');
    expect(await remote('drain a --cluster arn-aws-eks-cluster-prod --max-age 1h')).toHaveProperty('code', 0);
  });

  test('writes a file with no secret, which still tells an unchanged template from a changed one', async () => {
    const stripped = file('stripped.json.gz');
    await stowage(`snapshot --from ${dump} --to ${stripped}`);
    const operationOf = async (stdin: string) =>
      JSON.parse((await stowage(`fit -f - --from ${stripped} -o json`, { stdin })).stdout).workloads[0].operation;
    const web = asYaml(workload('web', 2, '500m'));

    expect(gunzipSync(readFileSync(stripped)).toString()).not.toContain(SECRET);
    expect([await operationOf(web), await operationOf(web.replace(SECRET, 'new'))]).toEqual(['UNCHANGED', 'UPDATE']);
  });
});

describe('a question', () => {
  test.each([`fit -f ${manifest}`, 'drain a', 'drainability'])(
    'has the answer that --from gives, case %#',
    async (line) => {
      const answerOf = ({ code, stdout }: { code: number; stdout: string }) => ({
        code,
        ...JSON.parse(stdout),
        snapshot: null,
      });
      const fromServer = await remote(`${line} -o json --cluster arn-aws-eks-cluster-prod`);
      expect(answerOf(fromServer)).toEqual(answerOf(await stowage(`${line} -o json --from ${dump}`)));
    },
  );

  test('takes its cluster and namespace from the current context', async () => {
    const context = { name: 'arn:aws:eks:cluster/prod', context: { cluster: 'c', user: 'u', namespace: 'shop' } };
    const first = file('first', asYaml({ 'current-context': context.name }));
    const second = file('second', asYaml({ 'current-context': 'other', contexts: [context] }));

    const { stdout } = await remote('explain web-0', { KUBECONFIG: `${file('absent')}:${first}:${second}` });

    expect(stdout).toContain('shop/web-0 finds a node');
    expect(stdout).toContain('snapshot of arn-aws-eks-cluster-prod');
  });

  test('can be saved', async () => {
    const { stdout } = await remote('drain a --save', { STOWAGE_CLUSTER: 'arn-aws-eks-cluster-prod' });
    const [, id] = /Saved as http.*\/(\S+)/.exec(stdout) ?? [];
    expect(await server.get(`/v1/plans/${id}`)).toMatchObject({ answer: { outcome: 'COMPLETED' } });
  });

  test.each([
    ['drain a --cluster prod', /has no cluster "prod"\nPass --cluster with arn-aws-eks-cluster-prod/],
    ['drain z --cluster arn-aws-eks-cluster-prod', /^error: nodes.*z/],
    ['drain a --cluster prod --token wrong', /Set STOWAGE_TOKEN/],
  ])('fails clearly: %s', async (line, message) => {
    expect(await remote(line)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('fails clearly where something else answers, or hangs up', async () => {
    const other = createServer(({ url, socket }, response) =>
      url?.includes('rude') ? socket.destroy() : response.end('<html>'),
    );
    await once(other.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
    try {
      expect((await stowage(`drain a --cluster a --server ${url}`)).stderr).toContain('not as Stowage does');
      expect((await stowage(`drain a --cluster rude --server ${url}`)).stderr).toContain(
        `Cannot reach Stowage at ${url}`,
      );
    } finally {
      other.close().closeAllConnections();
    }
  });
});

test('a token is created, works within its rights, is listed and is revoked', async () => {
  const created = await remote('token create pipeline --cluster arn-aws-eks-cluster-prod --expires-in 30d');
  const asPipeline = (line: string) => remote(line, { STOWAGE_TOKEN: created.stdout });

  // It sees one cluster, which therefore needs no name.
  expect(await asPipeline('drain a')).toHaveProperty('code', 0);
  expect(await asPipeline(`snapshot --from ${dump} --cluster arn-aws-eks-cluster-prod`)).toHaveProperty('code', 2);

  const [, id] =
    /(\S+) +pipeline +read +arn-aws-eks-cluster-prod +valid until/.exec((await remote('token list')).stdout) ?? [];
  expect(await remote(`token revoke ${id}`)).toHaveProperty('code', 0);
  expect(await asPipeline('drain a')).toHaveProperty('code', 2);
});
