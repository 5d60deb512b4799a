import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { dump } from 'js-yaml';
import { AUTOSCALER, CLOSED_BUDGET, FLEET, NODES, tkeNode, web } from '../api/dashboards/fleet.js';
import { list } from '../api/support/dumps.js';
import { eventually, inRoot } from '../api/support/process.js';
import { useServer } from '../api/support/server.js';
import { temporaryFolder } from '../api/support/storage.js';
import { freePorts } from '../support/kubernetes/programs.js';
import { infinityQueries, prometheusQueries, variableQueries } from './grafana.js';

const RULES = inRoot('deploy/prometheus/alerts.yml');
const server = useServer({ STOWAGE_TOKEN: 'an-admin-token-for-tests', STOWAGE_JOB_POLL_SECONDS: '0.5' });
let prometheus: ChildProcess | undefined;
let folder: string;
let address: string;

async function addCluster(name: string, snapshot: string, watched: string[], query = {}) {
  await server.upload(name, snapshot, query);
  for (const workload of watched) {
    const request = { workload: { namespace: 'shop', name: workload } };
    await server.api.put(`/v1/clusters/${name}/watches/${workload}`).send(request).expect(200);
  }
}

async function askPrometheus(path: string, parameters: Record<string, string> = {}) {
  const body = await (await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`)).text();
  const { data, error } = JSON.parse(body);
  if (error) throw new Error(error);
  return data;
}
const seriesOf = async (query: string) => (await askPrometheus('query', { query })).result;

function promtool(args: string[], input?: string) {
  const { status, stdout, stderr, error } = spawnSync('promtool', args, { input, encoding: 'utf8' });
  return status === 0 ? 'passed' : `${error?.message ?? ''}${stdout}${stderr}`;
}

beforeAll(async () => {
  await addCluster('fleet', FLEET, ['web']);
  const settings = { nodePools: [{ name: 'all', selector: '!absent', hourlyPrice: 1 }], pricing: { currency: 'EUR' } };
  await server.api.put('/v1/clusters/healthy').send({ settings });
  await addCluster('healthy', list([...NODES, ...web(['a', 'b']), AUTOSCALER]), ['web']);
  const full = list([tkeNode('a'), ...web(Array(5).fill('a')), AUTOSCALER, CLOSED_BUDGET]);
  await addCluster('troubled', full, ['web', 'absent'], { takenAt: new Date(Date.now() - 7_200_000).toISOString() });
  for (const cluster of ['healthy', 'troubled']) {
    await server.api.put(`/v1/clusters/${cluster}/watches/peak`).send({ peak: {} }).expect(200);
  }
  await server.api.put('/v1/clusters/without-snapshot').send({}).expect(200);

  folder = await temporaryFolder();
  address = `127.0.0.1:${(await freePorts(1))[0]}`;
  const { secret } = (await server.api.post('/v1/tokens').send({ name: 'prometheus', role: 'READ' })).body;
  const job = {
    job_name: 'stowage',
    honor_labels: true,
    authorization: { credentials: secret },
    static_configs: [{ targets: [new URL(server.url).host] }],
  };
  const global = { scrape_interval: '2s', evaluation_interval: '1s' };
  const config = join(folder, 'prometheus.yml');
  writeFileSync(config, dump({ global, rule_files: [RULES], scrape_configs: [job] }));
  const flags = [`--config.file=${config}`, `--storage.tsdb.path=${folder}/data`, `--web.listen-address=${address}`];
  prometheus = spawn('prometheus', flags, { stdio: 'ignore' });
  await once(prometheus, 'spawn');
  const complete = 'count(stowage_unrecoverable_nodes) == 3 and count(stowage_watch_failed) == 6';
  await eventually(
    'Prometheus has all that the jobs work out',
    async () => (await seriesOf(complete).catch(() => [])).length,
  );
});

afterAll(async () => {
  if (prometheus?.kill('SIGKILL')) await once(prometheus, 'exit');
  rmSync(folder, { recursive: true, force: true });
});

test('promtool accepts the metrics and the rules, and the rules pass their own tests', async () => {
  expect(promtool(['check', 'metrics'], (await server.api.get('/metrics')).text)).toBe('passed');
  expect(promtool(['check', 'rules', RULES])).toBe('passed');
  expect(promtool(['test', 'rules', inRoot('test/deploy/alerts.rules-test.yml')])).toBe('passed');
});

test.each(prometheusQueries('fleet'))('the panel "$title" has data', async ({ query }) => {
  const isNumber = ({ value }: { value: string[] }) => Number.isFinite(Number(value[1]));
  // A rate needs two scrapes.
  await eventually(`${query} gives a number`, async () => (await seriesOf(query)).some(isNumber), 30);
});

test.each(variableQueries('fleet'))('the variable $name has values', async ({ label, match }) => {
  expect(await askPrometheus(`label/${label}/values`, { 'match[]': match })).not.toEqual([]);
});

test.each(infinityQueries('fleet'))('"$title" gets its columns from GraphQL', async ({ query, root, columns }) => {
  const result = await server.graphql(query);
  expect(result.errors).toBeUndefined();
  const rows: Record<string, unknown>[] = root.split('.').reduce((value, key) => value[key], result);
  for (const { selector, type } of columns) {
    const types = new Set(rows.flatMap((row) => (row[selector] === null ? [] : typeof row[selector])));
    expect([selector, ...types]).toEqual([selector, type === 'timestamp' ? 'string' : type]);
  }
});

test('every alert about a cluster is raised for the troubled one, and none for the healthy one', async () => {
  const { groups } = await askPrometheus('rules');
  const rules: { name: string; query: string }[] = groups.find(
    ({ name }: { name: string }) => name === 'stowage-clusters',
  ).rules;
  const alerts = await eventually('the alerts are pending', async () => {
    const { alerts } = await askPrometheus('alerts');
    const troubled = alerts.filter(({ labels }: { labels: { cluster: string } }) => labels.cluster === 'troubled');
    return troubled.length >= rules.length && troubled;
  });
  expect(alerts.map(({ labels }: { labels: { alertname: string } }) => labels.alertname).sort()).toEqual(
    rules.map(({ name }) => name).sort(),
  );
  expect(JSON.stringify(alerts)).not.toMatch(/<no value>|error expanding/);
  expect(await seriesOf('ALERTS{cluster!~"troubled|fleet"}')).toEqual([]);
});

test('the rules read only metrics that the service exports, and the docs list them all', async () => {
  const exported: string[] = await askPrometheus('label/__name__/values');
  expect(exported).toEqual(expect.arrayContaining([...(readFileSync(RULES, 'utf8').match(/stowage_\w+/g) ?? [''])]));
  const families = (await server.api.get('/metrics')).text.match(/(?<=^# TYPE )stowage_\w+/gm) ?? [];
  const documented = readFileSync(inRoot('docs/monitoring.md'), 'utf8').match(/stowage_\w+/g);
  expect(new Set(documented)).toEqual(new Set(families));
});
