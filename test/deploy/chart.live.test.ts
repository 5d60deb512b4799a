import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ControlPlane } from '../support/kubernetes/control-plane.js';
import { programPath } from '../support/kubernetes/programs.js';
import { until } from '../support/kubernetes/wait.js';

const CHART = fileURLToPath(new URL('../../deploy/helm/stowage', import.meta.url));
const IMAGE = 'image.repository=registry.example/stowage';

let plane: ControlPlane;

const install = (namespace: string, ...values: string[]) =>
  promisify(execFile)(programPath('helm'), [
    ...['install', 'stowage', CHART, `--kubeconfig=${plane.kubeconfig}`, `--namespace=${namespace}`],
    ...['--create-namespace', `--set=${values.join()}`],
  ]);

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
