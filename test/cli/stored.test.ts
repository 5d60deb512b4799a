import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { dumpOf } from '../api/support/dumps.js';
import { useServer } from '../api/support/server.js';
import { DUMP, stowage, useFolder } from './support.js';

const server = useServer({ STOWAGE_DEMO: 'false' });
const file = useFolder();
const remote = (line: string | string[], stdin?: string) =>
  stowage(line, { stdin, env: { STOWAGE_SERVER: server.url, STOWAGE_CLUSTER: 'shop' } });
const data = async (line: string) => JSON.parse((await remote(`${line} -o json`)).stdout);
const failure = (text: string) => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) });

beforeAll(async () => {
  await server.upload('shop', dumpOf(1));
  await server.upload('shop', DUMP);
});

test('a cluster is created once, and deleted only with --yes', async () => {
  expect(await remote('clusters create spare')).toHaveProperty('code', 0);
  expect(await remote('clusters create spare')).toEqual(failure('already'));
  expect(await remote('clusters delete spare')).toEqual(failure('Add --yes'));
  expect((await remote('clusters')).stdout).toMatch(/^spare /m);
  await remote('clusters delete spare --yes');
  expect(await remote('settings --cluster spare')).toEqual(failure('Pass --cluster with shop'));
});

describe('settings', () => {
  test.each([
    ['kubernetesVersion', '1.30', '1.30'],
    ['autoscaler.kind', 'cluster-autoscaler', 'CLUSTER_AUTOSCALER'],
    ['autoscaler.flags', '--expander=price,--v=2', ['--expander=price', '--v=2']],
    ['instanceTypes.m6i.large.hourlyPrice', '0.1', 0.1],
    ['nodePools.template.template.labels.example.com/tier', '1', '1'],
    ['featureGates.MaxUnavailableStatefulSet', 'true', true],
    ['scheduler.percentageOfNodesToScore', '50', 50],
  ])('%s=%s is set, read and unset', async (key, text, value) => {
    await remote('settings replace -', 'network: {provider: EKS}');
    expect(await remote(`settings set ${key}=${text}`)).toHaveProperty('code', 0);
    expect(await data(`settings get ${key}`)).toEqual(value);
    expect(await remote(`settings unset ${key}`)).toHaveProperty('code', 0);
    expect(await remote(`settings get ${key}`)).toMatchObject({ code: 1, stdout: '' });
    expect(await data('settings get network')).toEqual({ provider: 'EKS' });
  });

  test.each([
    ['set pricing.curency=USD', 'There is no setting pricing.curency. Did you mean currency?'],
    ['set retention.maxSnapshots=many', 'settings.retention.maxSnapshots: '],
    ['set {"nodePools":[{"name":"a"},{"name":"a"}]}', 'occurs twice'],
    ['set nodePools.a.maxNode=3', 'End the key in name, selector, minNodes, maxNodes'],
    ['set retention.maxSnapshots 3', 'takes KEY=VALUE or a file'],
    ['unsett pricing', 'settings has no command "unsett"'],
    ['unset nodePools.nowhere', 'nodePools.nowhere is not set'],
  ])('%s is refused', async (line, message) => {
    expect(await remote(`settings ${line}`)).toEqual(failure(message));
  });

  test('what is printed can be put back', async () => {
    await remote(['settings', 'replace', '{nodePools: [{name: all, selector: kubernetes.io/hostname}]}']);
    const { stdout } = await remote('settings');
    await remote('settings replace -', '{}');
    await remote('settings set -', stdout);
    expect((await remote('settings')).stdout).toBe(stdout);
    expect(stdout).toContain('selector: kubernetes.io/hostname');
  });

  test('a price that is tried is not stored, and one that is set is', async () => {
    expect((await remote('prices set --pool all=2')).stderr).toContain('No currency is set');
    const tried = await data('cost --settings {"nodePools":[{"name":"all","hourlyPrice":5}]}');
    expect([tried.hourlyCost, (await data('cost')).hourlyCost]).toEqual([15, 6]);
    expect((await remote('prices')).stdout).toMatch(/^all +pool +any +any +2\.0000$/m);
    await remote('prices unset --pool all');
    expect(await data('settings get nodePools')).toEqual([{ name: 'all', selector: 'kubernetes.io/hostname' }]);
  });

  test('a pool that is only tried can be drained', async () => {
    const line =
      'drain --pool first --settings nodePools.all.selector=none --settings nodePools.first.selector=kubernetes.io/hostname=a';
    expect((await remote(line)).stdout).toContain('The drain of a completes');
  });

  test.each(['prices set --pool al=1', 'cost --settings nodePools.tried.maxNodes=1'])(
    '%s warns of its pool',
    async (line) => {
      expect((await remote(line)).stderr).toMatch(/warning: No node is in a pool "\w+". The nodes are in all\./);
    },
  );

  test("the catalogue has the cluster's prices", async () => {
    await remote('settings set network.provider=eks');
    await remote('prices set m6i.large=0.05 --currency usd');
    const { stdout } = await remote('prices search --family m6i --max-vcpu 4');
    expect(stdout).toMatch(/^m6i\.large .* 0\.0500 USD +settings\nm6i\.xlarge .* USD +list$/m);
    expect(await remote('prices set m6i.xlarge=1 --currency CNY')).toEqual(failure('nothing is converted'));
    await remote('settings replace -', '{}');
  });
});

test('a saved plan reads as its answer did', async () => {
  const asked = await remote('drain a --disable-eviction --grace-period 0 --save');
  const link = asked.stdout.split(' ').at(-1)?.trim() ?? '';
  expect((await remote(`plans show ${link}`)).stdout).toBe(asked.stdout);
  expect((await remote('plans')).stdout).toMatch(/ drain .* completed$/m);
  await remote(`plans delete ${link}`);
  expect(await data('plans')).toEqual([]);
});

test('history has a point for each snapshot since the time given', async () => {
  const nodes = async (flags: string) =>
    (await data(`history --resources cpu ${flags}`)).rows.map((row: { nodes: number }) => row.nodes);
  expect([await nodes('--since 1h'), await nodes('--until 2020-01-31')]).toEqual([[1, 3], []]);
  expect(await remote('forecast --fail-on runs-out')).toHaveProperty('code', 0);
  expect(await remote('forecast --fail-on runs-out,no-forecast')).toHaveProperty('code', 1);
});

test('snapshots are compared, exported and deleted', async () => {
  const diff = await remote('diff --fail-on changes');
  expect([diff.code, diff.stdout]).toEqual([1, expect.stringContaining('Deployment shop/web was added')]);

  for (const name of ['shop.jsonl', 'shop.jsonl.gz']) {
    await remote(`snapshots export --to ${file(name)}`);
    expect((await stowage(`capacity --from ${file(name)}`)).stdout).toMatch(/cpu +12 +4 /);
  }
  expect(await remote(`snapshots export absent --to ${file('kept', 'before')}`)).toEqual(failure('no snapshot'));
  expect(readFileSync(file('kept'), 'utf8')).toBe('before');

  const [newest, ...others] = await data('snapshots --limit 1');
  expect(others).toEqual([]);
  expect((await remote('snapshots show')).stdout).toContain('3 nodes, 4 pods');
  await remote(`snapshots delete ${newest.id}`);
  expect((await remote('snapshots show')).stdout).toContain('1 node, 0 pods');
});
