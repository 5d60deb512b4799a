import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { ControlPlane } from '../../support/kubernetes/control-plane.js';
import { programPath } from '../../support/kubernetes/programs.js';
import { until } from '../../support/kubernetes/wait.js';
import { deployment, pod } from '../../support/objects.js';
import { runScript } from './shell.js';

let plane: ControlPlane;

beforeAll(async () => {
  plane = await ControlPlane.start();
  plane.startControllers();
  plane.startScheduler();
  plane.startKubelets();
}, 300_000);

afterAll(() => plane.stop());

const addNode = (name: string, pool: string) =>
  plane.addNode({ name, labels: { pool }, allocatable: { cpu: '4', memory: '8Gi', pods: '10' } });

const nodesOf = async (pool: string) =>
  (await plane.api.list('Node')).filter(({ metadata }) => metadata.labels?.pool === pool);

const namesIn = async (pool: string) => (await nodesOf(pool)).map(({ metadata }) => metadata.name);

async function readyPodsOf(pool: string) {
  const pods = await plane.api.list('Pod');
  return pods.filter(({ metadata, status }) => metadata.labels?.app === pool && status?.phase === 'Running');
}

/** A pool with a Deployment on it, and Stowage's plan to upgrade it, made from what kubectl dumps. */
async function plan(pool: string, nodes: string[], request: object) {
  for (const name of nodes) await addNode(name, pool);
  await plane.api.create(deployment(pool, { replicas: 3, cpu: '1', spec: { nodeSelector: { pool } } }));
  await until('its pods', async () => (await readyPodsOf(pool)).length === 3);
  const { stdout } = await plane.kubectl(['get', 'nodes,pods,deployments,replicasets', '-A', '-o', 'json']);
  const lab = await Lab.of(JSON.parse(stdout).items);
  return lab.ask('upgrade', { nodes, keepOrder: true, context: 'lab', ...request });
}

function run(script: string, onLine?: (line: string) => unknown) {
  const PATH = `${dirname(programPath('kubectl'))}:${process.env.PATH}`;
  return runScript(script, { PATH, HOME: plane.folder, KUBECONFIG: plane.kubeconfig }, onLine);
}

test('a replacement waits for its surge, drains a wave side by side, and deletes the old nodes', async () => {
  const { command } = await plan('surge', ['s1', 's2'], { strategy: 'REPLACE', maxSurge: 2, maxUnavailable: 0 });
  let cordonedEarly: unknown;

  const result = await run(command, async (line) => {
    if (!line.startsWith('Add 2 node')) return;
    await addNode('s3', 'surge');
    cordonedEarly = (await nodesOf('surge')).filter(({ spec }) => spec?.unschedulable);
    await addNode('s4', 'surge');
  });

  expect([result.code, cordonedEarly, await namesIn('surge')]).toEqual([0, [], ['s3', 's4']]);
  await until('the replacements', async () => (await readyPodsOf('surge')).length === 3);
});

test('an upgrade in place uncordons a node only when it has changed', async () => {
  const { command } = await plan('place', ['p1', 'p2'], {});
  const cordonedAtUpgrade: string[][] = [];

  const result = await run(command, async (line) => {
    const name = /^Upgrade (\S+) now/.exec(line)?.[1];
    if (name === undefined) return;
    const cordoned = (await nodesOf('place')).filter(({ spec }) => spec?.unschedulable);
    cordonedAtUpgrade.push(cordoned.map(({ metadata }) => metadata.name));
    const patch = JSON.stringify({ status: { nodeInfo: { bootID: 'after' } } });
    await plane.kubectl(['patch', 'node', name, '--subresource=status', '-p', patch]);
  });

  expect([result.code, cordonedAtUpgrade]).toEqual([0, [['p1'], ['p2']]]);
  expect((await nodesOf('place')).filter(({ spec }) => spec?.unschedulable)).toEqual([]);
});

test('a drain that fails against the forecast deletes nothing, and touches no later node', async () => {
  const { command, outcome } = await plan('late', ['l1', 'l2'], { strategy: 'REPLACE' });
  await plane.api.create(pod('came-after-the-snapshot', { on: 'l1' }));

  const result = await run(command);

  expect([outcome, result.code, result.stderr]).toEqual([
    'COMPLETED',
    1,
    expect.stringContaining('declare no controller'),
  ]);
  expect((await nodesOf('late')).map(({ spec }) => spec?.unschedulable)).toEqual([true, undefined]);
});
