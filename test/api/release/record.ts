// Records what a release stores and offers. Give it the release's built checkout:
//   .ci/with-postgres node --import tsx test/api/release/record.ts CHECKOUT
import { writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { printSchema } from 'graphql';
import { DEMO_DUMP, EXAMPLE_MANIFEST } from '../support/dumps.js';
import { schemaOf } from '../support/graphql.js';
import { eventually, inRoot, ServerProcess } from '../support/process.js';
import { Client } from '../support/client.js';
import { createStorage } from '../support/storage.js';
import { chartFacts, exitCodeFacts, flagFacts, metricFacts, readChart, settingFacts } from './facts.js';
import { IMAGE, PASSWORD, recordedPath, ZONE } from './recorded.js';

const checkout = resolve(process.argv[2]);
const writeJson = (file: string, value: unknown) =>
  writeFileSync(recordedPath(`${file}.json.gz`), gzipSync(JSON.stringify(value)));
const writeFacts = (file: string, facts: string[]) =>
  writeFileSync(recordedPath(`${file}.txt`), `${facts.join('\n')}\n`);

/** Parents before their children. */
const TABLES =
  'clusters snapshots snapshot_chunks plans tokens samples group_totals node_totals drain_checks watches watch_results';
const LEAKY_IMAGE = `ci:${PASSWORD}@${IMAGE}`;
const WEB = { kind: 'Deployment', namespace: 'shop', name: 'web' };
const manifest = EXAMPLE_MANIFEST.replace(/image: .*/, `image: ${LEAKY_IMAGE}`);
const patches = [
  {
    workload: { namespace: 'shop', name: 'recommendations' },
    op: 'replace',
    path: '/spec/template/spec/containers/0/image',
    value: LEAKY_IMAGE,
  },
];
const kubectl = { ignoreDaemonSets: true, deleteEmptyDirData: true, force: true, timeoutSeconds: 60 };

/** Each question, with a yes and a no where their answers have different parts. */
const QUESTIONS: [string, object][] = [
  ['fit', { manifest, patches }],
  ['fit', { manifest, replicas: 60, changes: [{ cordon: { node: 'general-1' } }] }],
  [
    'fit',
    {
      manifest: manifest
        .replace('name: recommendations', 'name: reports')
        .replaceAll('app: recommendations', 'app: reports'),
    },
  ],
  ['explain', {}],
  ['drain', { nodes: ['general-1'], ...kubectl }],
  ['drain', { nodes: ['memory-2'], ...kubectl }],
  ['drain', { nodes: ['general-1'] }],
  ['drainability', kubectl],
  ['headroom', { workload: WEB }],
  ['scale-up', { manifest, replicas: 60 }],
  ['findings', { changes: [{ apply: { manifest } }] }],
  ['pod-limits', {}],
  ['upgrade', { nodes: ['general-1', 'general-2'], strategy: 'REPLACE', ...kubectl }],
  ['upgrade', { nodes: ['memory-1', 'memory-2'], ...kubectl }],
  ['resilience', {}],
  ['capacity', { groupBy: 'POOL' }],
];

function shopDump(): string {
  const dump = JSON.parse(DEMO_DUMP);
  for (const { metadata, spec } of dump.items.filter(({ kind }) => /^(Pod|ReplicaSet|Deployment)$/.test(kind))) {
    if (/^web\b/.test(metadata.name)) (spec.template?.spec ?? spec).containers[0].image = LEAKY_IMAGE;
  }
  dump.items.push({
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'web', namespace: 'shop' },
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 100 },
  });
  return JSON.stringify(dump);
}

async function fill(server: Client) {
  const shop = '/v1/clusters/shop';
  const settings = { retention: { maxSnapshots: 10 }, instanceTypes: [{ name: 'S5.MEDIUM4', hourlyPrice: 0.06 }] };
  await server.api.put(shop).send({ settings }).expect(200);
  const watches = { web: { workload: WEB }, new: { manifest }, failing: { workload: { name: 'absent' } } };
  for (const [name, request] of Object.entries(watches))
    await server.api.put(`${shop}/watches/${name}`).send(request).expect(200);
  for (const takenAt of ['2026-01-11T20:00:00Z', '2026-01-12T09:00:00Z'])
    await server.upload('shop', shopDump(), { takenAt });
  for (const [route, request] of QUESTIONS) await server.ask('shop', route, { ...request, save: true });
  await server.upload('mistyped', DEMO_DUMP, { takenAt: '2962-01-12T09:00:00Z' });

  const tokens = [];
  for (const name of ['dashboard', 'revoked']) {
    const request = { name, role: 'READ', clusters: ['shop'], expiresAt: '2999-01-01T00:00:00Z' };
    tokens.push((await server.api.post('/v1/tokens').send(request).expect(201)).body);
  }
  await server.api.delete(`/v1/tokens/${tokens[1].id}`);
  await eventually(
    'the watches have run',
    async () => (await server.get(`${shop}/watches/web/results`)).totalCount === 2,
  );
  await eventually('drains are checked', async () =>
    /unrecoverable_nodes.*shop/.test((await server.api.get('/metrics')).text),
  );
  return tokens.map(({ secret }) => secret);
}

async function recordData(server: Client) {
  const secrets = await fill(server);
  const plans = await server.get('/v1/clusters/shop/plans');
  const ofShop = ['', '/snapshots', '/plans', '/history', '/history?groupBy=POOL', '/watches'];
  const paths = [
    '/v1/tokens',
    ...[...ofShop, ...['web', 'new', 'failing'].map((name) => `/watches/${name}/results`)].map(
      (path) => `/v1/clusters/shop${path}`,
    ),
    ...plans.items.map(({ id }) => `/v1/plans/${id}`),
  ];
  const replies = Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await server.get(path)])));
  writeJson('replies', { recordedAt: new Date(), secrets, replies });
  const exported = await fetch(`${server.url}/v1/clusters/shop/snapshots/latest/export`);
  writeFileSync(recordedPath('export.jsonl.gz'), Buffer.from(await exported.arrayBuffer()));
}

async function recordInterfaces(server: Client) {
  const load = (file: string) => import(join(checkout, 'dist', file));
  const [{ createProgram, run }, { environment }] = [await load('cli/run.js'), await load('platform/config.js')];
  writeJson('openapi', await server.get('/openapi.json'));
  writeJson('graphql', printSchema(await schemaOf(server)));
  writeFacts('flags', flagFacts(createProgram({ terminal: {} })));
  writeFacts('exit-codes', await exitCodeFacts(run, server.url, EXAMPLE_MANIFEST));
  writeFacts('settings', settingFacts(environment));
  writeFacts('metrics', metricFacts((await server.api.get('/metrics')).text));
  writeFacts('chart', chartFacts(readChart(checkout)));
}

const storage = await createStorage();
await storage.setZone(ZONE);
// The release cannot read dates in any other style.
const env = { ...storage.env, PGOPTIONS: '-c datestyle=ISO' };
const release = new ServerProcess(env, relative(inRoot(''), join(checkout, 'dist/main.js')));
try {
  const server = new Client(await release.listening());
  await recordData(server);
  await recordInterfaces(server);
} finally {
  await release.stop();
}
await storage.inspect(async (client) => {
  const tables: Record<string, unknown> = {};
  for (const table of TABLES.split(' '))
    tables[table] = (await client.query(`SELECT json_agg(t) FROM ${table} t`)).rows[0].json_agg;
  writeJson('database', tables);
});
