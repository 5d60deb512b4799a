import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { loadAll } from 'js-yaml';
import { Config } from '../../src/server/platform/config.js';
import { ControlPlane } from '../support/kubernetes/control-plane.js';
import { programPath } from '../support/kubernetes/programs.js';
import { until } from '../support/kubernetes/wait.js';

const CHART = fileURLToPath(new URL('../../deploy/helm/stowage', import.meta.url));
const IMAGE = 'image.repository=registry.example/stowage';
const REQUIRED = [IMAGE, 'server.existingSecret=stowage'];

let plane: ControlPlane;

const helm = (verb: string, namespace: string, ...values: string[]) =>
  promisify(execFile)(programPath('helm'), [
    ...[verb, 'stowage', CHART, `--kubeconfig=${plane.kubeconfig}`, `--namespace=${namespace}`],
    ...['--create-namespace', `--set=${values.join()}`],
  ]);

const install = (namespace: string, ...values: string[]) => helm('install', namespace, ...values);

async function serverPodIn(namespace: string) {
  const { stdout } = await plane.kubectl(['-n', namespace, 'get', 'deployment', 'stowage', '-o', 'json']);
  const { containers, volumes } = JSON.parse(stdout).spec.template.spec;
  const env = Object.fromEntries(containers[0].env.map(({ name, value }: Record<string, string>) => [name, value]));
  return { env, volumes, mounts: containers[0].volumeMounts };
}

const podsIn = (namespace: string) => plane.api.list('Pod', { namespace });

beforeAll(async () => {
  plane = await ControlPlane.start();
  plane.startControllers();
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await plane.api.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'tools', labels } });
  await install('tools', IMAGE, 'server.existingSecret=stowage', 'server.env.STOWAGE_MAX_DUMP_BYTES=8000000000');
}, 300_000);

afterAll(() => plane.stop());

test('the pods of the server and of the snapshot job pass the restricted Pod Security Standard', async () => {
  await plane.kubectl(['-n', 'tools', 'create', 'job', 'first', '--from=cronjob/stowage-snapshot']);

  await until('three pods', async () => (await podsIn('tools')).length === 3);

  const containers = (await podsIn('tools')).flatMap((pod) => pod.spec.containers);
  const server = {
    args: ['serve'],
    env: expect.arrayContaining([{ name: 'STOWAGE_MAX_DUMP_BYTES', value: '8000000000' }]),
    livenessProbe: { httpGet: { path: '/livez' } },
    readinessProbe: { httpGet: { path: '/readyz' } },
  };
  const job = { args: ['snapshot', '--server', 'http://stowage.tools.svc:80', '--cluster', 'in-cluster'] };
  expect(containers).toMatchObject([job, server, server]);
});

test("the snapshot job's account may list pods, but neither read Secrets nor write", async () => {
  const { stdout: token } = await plane.kubectl(['-n', 'tools', 'create', 'token', 'stowage-snapshot']);
  const asJob = (...args: string[]) => plane.kubectl([`--kubeconfig=${plane.writeKubeconfig(token.trim())}`, ...args]);

  expect(await asJob('get', 'pods,nodes,poddisruptionbudgets', '-A')).toMatchObject({ code: 0, stderr: '' });
  expect((await asJob('get', 'secrets', '-n', 'tools')).stderr).toContain('secrets is forbidden');
  expect((await asJob('delete', 'deployment', 'stowage', '-n', 'tools')).stderr).toContain('is forbidden');
});

test('a new install thins new clusters, and goes on doing so after an upgrade', async () => {
  await install('fresh', ...REQUIRED);
  await helm('upgrade', 'fresh', ...REQUIRED, 'server.replicas=1');

  const { env } = await serverPodIn('fresh');

  expect(new Config(env).newClusterSettings.retention?.thinning).toHaveLength(3);
});

test('an upgrade starts no thinning unless it is asked to', async () => {
  await install('old', ...REQUIRED, 'server.newClusters.thin=false');

  await helm('upgrade', 'old', ...REQUIRED);
  const { env: unasked } = await serverPodIn('old');
  await helm('upgrade', 'old', ...REQUIRED, 'server.newClusters.thin=true');
  const { env: asked } = await serverPodIn('old');

  expect([unasked, asked].map((env) => 'STOWAGE_NEW_CLUSTER_RETENTION' in env)).toEqual([false, true]);
});

test("the database's CA is mounted where PGSSLROOTCERT points", async () => {
  await install('private', ...REQUIRED, 'server.databaseCa.existingConfigMap=ca', 'server.databaseCa.key=root.pem');

  const { env, volumes, mounts } = await serverPodIn('private');

  expect(volumes[1]).toMatchObject({ name: mounts[1].name, configMap: { name: 'ca' } });
  expect(env.PGSSLROOTCERT).toBe(`${mounts[1].mountPath}/root.pem`);
});

test('the values of single sign-on become settings that the server accepts', async () => {
  const oidc = ['issuer=https://id.example', 'clientId=stowage', 'groupsClaim=roles', 'sessionSeconds=2000000'];
  const grant = ['grants[0].group=sre', 'grants[0].role=ADMIN', 'grants[0].clusters={prod}'];
  await install('sign-on', ...REQUIRED, ...[...oidc, ...grant].map((value) => `server.oidc.${value}`));

  const { env } = await serverPodIn('sign-on');

  expect(env).toHaveProperty('STOWAGE_OIDC_CLIENT_SECRET');
  expect(new Config(env).oidc).toMatchObject({
    issuer: 'https://id.example',
    audience: 'stowage',
    groupsClaim: 'roles',
    sessionSeconds: 2_000_000,
    grants: [{ group: 'sre', role: 'ADMIN', clusters: ['prod'] }],
  });
});

test("the ServiceMonitor selects the Service's port, under the job that the alerts name", async () => {
  const monitored = ['server.serviceMonitor.enabled=true', 'server.serviceMonitor.labels.release=prometheus'];
  const { stdout } = await helm('template', 'tools', ...REQUIRED, ...monitored);

  const objects = loadAll(stdout) as { kind: string; metadata: { labels: object }; spec: Record<string, never> }[];
  const [service, monitor] = ['Service', 'ServiceMonitor'].map((kind) => objects.find((it) => it.kind === kind));
  const { selector, jobLabel = '', endpoints } = monitor?.spec ?? {};

  expect(service?.metadata.labels).toMatchObject({ ...selector.matchLabels, [jobLabel]: 'stowage' });
  expect(service?.spec.ports).toMatchObject([{ name: endpoints[0].port }]);
  expect(monitor?.metadata.labels).toMatchObject({ release: 'prometheus' });
});

test('a cluster can send snapshots without running a server', async () => {
  const remote = ['snapshot.serverUrl=https://stowage.example', 'snapshot.existingSecret=upload'];

  await install('agent', IMAGE, 'server.enabled=false', ...remote);

  expect(await plane.api.list('Deployment', { namespace: 'agent' })).toEqual([]);
  expect(JSON.stringify(await plane.api.list('CronJob', { namespace: 'agent' }))).toContain('https://stowage.example');
});

test.each([
  ['image.repository is required', ['server.existingSecret=stowage']],
  ['server.existingSecret is required', [IMAGE, 'snapshot.enabled=false']],
  ['snapshot.serverUrl is required', [IMAGE, 'server.enabled=false']],
])('an install says that %s', async (message, values) => {
  await expect(install('broken', ...values)).rejects.toThrow(message);
});
