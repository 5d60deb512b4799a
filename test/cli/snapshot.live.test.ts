import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { isCustomKind, KINDS } from '../../src/engine/kubernetes/index.js';
import { ALL_KINDS } from '../../src/ingest/index.js';
import { useServer } from '../api/support/server.js';
import { asYaml, fixture, SECRET, upload } from '../ingest/support.js';
import { ControlPlane } from '../support/kubernetes/control-plane.js';
import { programPath } from '../support/kubernetes/programs.js';
import { kubectlRecipe } from '../support/manual.js';
import { stowage, useFolder, workload } from './support.js';

const CHART = fileURLToPath(new URL('../../deploy/helm/stowage', import.meta.url));

const server = useServer({ STOWAGE_DEMO: 'false' });
const file = useFolder();
let plane: ControlPlane;
let readOnly: string;

async function kubeconfigOf(account: string) {
  const { stdout } = await plane.kubectl(['create', 'token', account]);
  return plane.writeKubeconfig(stdout.trim());
}

beforeAll(async () => {
  plane = await ControlPlane.start();
  const values = 'image.repository=registry.example/stowage,server.existingSecret=stowage';
  await promisify(execFile)(programPath('helm'), [
    'install',
    'stowage',
    CHART,
    `--kubeconfig=${plane.kubeconfig}`,
    `--set=${values}`,
  ]);
  for (const name of ['a', 'b', 'c', 'd', 'e']) await plane.addNode({ name, allocatable: { cpu: '4', pods: '10' } });
  await plane.kubectl(['create', 'namespace', 'shop']);
  await plane.kubectl(['apply', '-f', '-'], fixture('secrets.yaml').toString());
  readOnly = await kubeconfigOf('stowage-snapshot');
}, 300_000);

afterAll(() => plane.stop());

test("the chart's role is denied a Secret", async () => {
  const { stderr } = await plane.kubectl([`--kubeconfig=${readOnly}`, 'get', 'secret', 'web']);
  expect(stderr).toContain('secrets "web" is forbidden');
});

test("under that role, every kind is read page by page and stored under the context's name", async () => {
  const env = { KUBECONFIG: readOnly, STOWAGE_SERVER: server.url };
  const { code, stderr } = await stowage('snapshot --chunk-size 2', { env, columns: 80 });

  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('Listing nodes… 4') });
  expect(await server.get('/v1/clusters/lab/snapshots/latest')).toMatchObject({
    kinds: ALL_KINDS,
    kubernetesVersion: plane.version,
    counts: { nodes: 5, deployments: 2 },
  });
  const { stdout } = await stowage('fit -f -', { env, stdin: asYaml(workload('api', 6, '3')) });
  expect(stdout).toContain('5 of 6 replicas placed');
});

test("what leaves the machine has no secret, and is otherwise what kubectl's dump gives", async () => {
  const saved = file('lab.json');
  await stowage(`snapshot --kubeconfig ${readOnly} --to ${saved}`);
  const text = readFileSync(saved, 'utf8');
  const { stdout } = await plane.kubectl(['get', 'nodes,deployments,pv', '-A', '-o', 'json']);

  expect(text).not.toContain(SECRET);
  const header = text.slice(0, text.indexOf('\n'));
  expect((await upload(text)).objects).toEqual(expect.arrayContaining((await upload(header + stdout)).objects));
});

test("the manual's kubectl loop uploads the kinds that the cluster serves, and carries on past the others", async () => {
  const script = kubectlRecipe().replace('http://127.0.0.1:3000', server.url);
  const folder = dirname(file('manual/.keep', ''));
  const env = { PATH: `${dirname(programPath('kubectl'))}:${process.env.PATH}`, HOME: folder, KUBECONFIG: readOnly };

  const { stdout } = await promisify(execFile)('sh', ['-c', script], { cwd: folder, env });

  expect(JSON.parse(stdout)).toMatchObject({
    kinds: ALL_KINDS.filter((kind) => !isCustomKind(kind)),
    counts: { nodes: 5, deployments: 2 },
  });
});

test('a kind that may not be listed gives a warning, unless it is the nodes', async () => {
  await plane.kubectl(['create', 'serviceaccount', 'narrow']);
  const line = `snapshot --kubeconfig ${await kubeconfigOf('narrow')} --to ${file('narrow.json')} -o json`;
  expect(await stowage(line)).toMatchObject({ code: 2, stderr: expect.stringContaining('nodes is forbidden') });

  await plane.kubectl(['create', 'clusterrole', 'narrow', '--verb=list', '--resource=nodes,pods']);
  await plane.kubectl([
    'create',
    'clusterrolebinding',
    'narrow',
    '--clusterrole=narrow',
    '--serviceaccount=default:narrow',
  ]);
  const { code, stdout } = await stowage(line);

  expect(code).toBe(0);
  // A kind that the cluster does not serve is known to have no objects.
  const unserved = ALL_KINDS.filter((kind) => isCustomKind(kind) && !KINDS[kind].names);
  expect(JSON.parse(stdout).kinds).toEqual(['Node', 'Pod', ...unserved]);
  expect(JSON.parse(stdout).warnings).toContainEqual(
    expect.objectContaining({ code: 'KIND_NOT_LISTED', subject: 'Job' }),
  );
});

test.each([
  ['Unauthorized', () => `--kubeconfig ${plane.writeKubeconfig('expired')}`],
  ['has no context "prod". Its contexts: lab', () => `--kubeconfig ${readOnly} --context prod`],
])('it fails with "%s"', async (words, flags) => {
  expect(await stowage(`snapshot ${flags()} --to -`)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});
