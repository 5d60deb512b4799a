import { unzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { decodeChunk } from '../../src/ingest/index.js';
import { list, node } from './support/dumps.js';
import { useServer } from './support/server.js';

const ADMIN_TOKEN = 'planted-admin-token';
const server = useServer({ STOWAGE_TOKEN: ADMIN_TOKEN, STOWAGE_LOG_LEVEL: 'debug' });

const annotations = {
  'kubectl.kubernetes.io/last-applied-configuration': '{"password":"planted-last-applied"}',
  'example.com/dsn': 'planted-annotation',
};
const metadata = (name: string, more = {}) => ({ name, namespace: 'shop', annotations, ...more });
const handlers = {
  exec: { exec: { command: ['check', 'planted-exec'] } },
  http: { httpGet: { port: 80, httpHeaders: [{ name: 'Authorization', value: 'planted-header' }] } },
};
const container = (name: string) => ({
  name,
  image: 'visible-image',
  command: ['run', 'planted-command'],
  args: ['--password=planted-argument'],
  env: [{ name: 'PASSWORD', value: 'planted-env' }],
});
const podSpec = {
  initContainers: [container('init')],
  containers: [
    {
      ...container('app'),
      livenessProbe: handlers.exec,
      readinessProbe: handlers.http,
      startupProbe: handlers.exec,
      lifecycle: { postStart: handlers.http, preStop: handlers.exec },
    },
  ],
  volumes: [
    { name: 'csi', csi: { driver: 'disk', volumeAttributes: { key: 'planted-attribute' } } },
    { name: 'flex', flexVolume: { driver: 'disk', options: { key: 'planted-option' } } },
    { name: 'git', gitRepo: { repository: 'https://user:planted-url@git.example/repo' } },
  ],
};
const template = (more = {}) => ({ metadata: { labels: { app: 'web' }, annotations }, spec: { ...podSpec, ...more } });
const controller = (kind: string) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: metadata('web'),
  spec: { selector: { matchLabels: { app: 'web' } }, template: template() },
});
const job = { template: template({ restartPolicy: 'Never' }) };

const MANIFEST = list([
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map(controller),
  { apiVersion: 'batch/v1', kind: 'Job', metadata: metadata('once'), spec: job },
  {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: metadata('daily'),
    spec: { schedule: '@daily', jobTemplate: { spec: job } },
  },
  { apiVersion: 'v1', kind: 'Secret', metadata: metadata('s'), stringData: { key: 'planted-secret' } },
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata('c'), data: { key: 'planted-config' } },
  {
    apiVersion: 'example.com/v1',
    kind: 'Database',
    metadata: metadata('d'),
    spec: { password: 'planted-custom', template: template() },
  },
  {
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'Prometheus',
    metadata: metadata('p'),
    spec: { containers: [container('proxy')], remoteWrite: [{ bearerToken: 'planted-bearer' }] },
  },
  {
    apiVersion: 'example.com/v1',
    kind: 'Cache',
    metadata: metadata('c'),
    spec: { key: 'planted-key', pod: template() },
  },
  {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name: 'fast', annotations },
    provisioner: 'disk',
    parameters: { key: 'planted-parameter' },
    mountOptions: ['password=planted-mount'],
  },
]);

const DUMP = list([
  { ...node('a'), metadata: { name: 'a', annotations } },
  ...JSON.parse(MANIFEST).items,
  {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: metadata('web-1', { managedFields: [{ manager: 'planted-manager' }] }),
    spec: { ...podSpec, nodeName: 'a', ephemeralContainers: [container('debug')] },
    status: {
      phase: 'Running',
      message: 'planted-status',
      conditions: [{ type: 'Ready', status: 'False', message: 'planted-condition' }],
      containerStatuses: [{ name: 'app', lastState: { terminated: { message: 'planted-last-words' } } }],
    },
  },
  {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: 'disk', annotations },
    spec: {
      capacity: { storage: '1Gi' },
      mountOptions: ['password=planted-mount'],
      csi: {
        driver: 'disk',
        volumeHandle: 'd1',
        volumeAttributes: { key: 'planted-attribute' },
        nodePublishSecretRef: { name: 'planted-reference' },
      },
    },
  },
]);

/** Every row of every table, with what is compressed unpacked. */
function databaseText() {
  const open = (table: string, value: unknown) => {
    if (!Buffer.isBuffer(value)) return value;
    return table === 'snapshot_chunks' ? decodeChunk(value) : unzipSync(value).toString();
  };
  return server.storage.inspect(async (client) => {
    const tables = await client.query(
      "SELECT schemaname, tablename FROM pg_tables WHERE schemaname IN ('public', 'pgboss')",
    );
    const values = [];
    for (const { schemaname, tablename } of tables.rows) {
      const { rows } = await client.query(`SELECT * FROM "${schemaname}"."${tablename}"`);
      values.push(rows.map((row) => Object.values(row).map((value) => open(tablename, value))));
    }
    return JSON.stringify(values);
  });
}

test('no planted secret reaches the database, an answer or the log', async () => {
  const workload = { namespace: 'shop', name: 'web' };
  const containers = '/spec/template/spec/containers';
  const patches = [{ workload, op: 'add', path: `${containers}/-`, value: container('added') }];
  const changes = [{ apply: { manifest: MANIFEST } }];
  const { body: token } = await server.api.post('/v1/tokens').send({ name: 'ci', role: 'UPLOAD' });
  const caller = server.as(token.secret);

  const snapshot = await caller.upload('shop', DUMP);
  const settings = { workloadKinds: [{ group: 'example.com', kind: 'Cache', templatePath: 'spec.pod' }] };
  await server.api.put('/v1/clusters/shop').send({ settings }).expect(200);
  const { body: watch } = await server.api
    .put('/v1/clusters/shop/watches/all')
    .send({ manifest: MANIFEST })
    .expect(200);
  // A watch keeps the template of a described kind, to ask about it again.
  expect(JSON.stringify(watch)).toContain('  pod:');
  const answers = [
    await caller.ask('shop', 'fit', { manifest: MANIFEST, patches, save: true }),
    await caller.ask('shop', 'drain', { nodes: ['a'], force: true, changes, save: true }),
    await caller.get(
      `/v1/clusters/shop/drainability?save&changes=${encodeURIComponent(JSON.stringify([{ apply: { manifest: JSON.stringify(controller('Deployment')) } }]))}`,
    ),
  ];
  const plans = await Promise.all(answers.map(({ planId }) => caller.get(`/v1/plans/${planId}`)));
  const refusals = [
    (await caller.send('/v1/clusters/shop/snapshots', DUMP.replace('"planted-env"', 'planted-env')).expect(400)).body,
    (await caller.send('/v1/clusters/shop/fit', 'kind: Pod\nenv: planted-yaml: [\n').expect(400)).body,
    await caller.graphql('query ($c: [ChangeInput!]) { explain(cluster: "shop", changes: $c) { fits } }', {
      c: [{ ...changes[0], typo: 1 }],
    }),
    await server.get('/v1/tokens'),
  ];
  const exported = await fetch(`${server.url}/v1/clusters/shop/snapshots/latest/export`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  const exportText = unzipSync(await exported.arrayBuffer()).toString();
  await server.process.stop();

  const places = {
    database: await databaseText(),
    export: exportText,
    answers: JSON.stringify([snapshot, watch, answers, plans, refusals]),
    log: server.process.output,
  };
  for (const [place, text] of Object.entries(places)) {
    expect([place, text.match(/planted[\w-]*/g), text.includes(token.secret)]).toEqual([place, null, false]);
  }
  // The search would find nothing in what it cannot read, either.
  for (const text of [places.database, places.export, places.answers]) expect(text).toContain('visible-image');

  const [, salt] = /"salt":"([^"]+)"/.exec(exportText);
  expect(places.export).toContain('secretsDigest');
  expect(places.answers).not.toContain('secretsDigest');
  expect(places.answers + places.log).not.toContain(salt);
});
