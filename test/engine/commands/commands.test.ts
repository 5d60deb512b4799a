import { chmodSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { shellLine } from '../../../src/engine/base/shell.js';
import { afterPreparation, preparationCommands, withItsPreparation } from '../../../src/engine/commands/preparation.js';
import { useFolder } from '../../cli/support.js';
import { upload } from '../../ingest/support.js';
import { Lab } from '../../support/engine.js';
import { EXPORT_HEADER, node, pod } from '../../support/objects.js';
import { runScript } from './shell.js';

const file = useFolder();

/** Runs a script with a kubectl that only notes its arguments, and fails if they match `failing`. */
async function callsOf(script: string, failing = 'nothing') {
  const log = file('calls', '');
  const kubectl = file(
    'bin/kubectl',
    `#!/bin/sh\nprintf "%s\n" "$*" >>"${log}"\ncase "$*" in ${failing}) exit 1 ;; esac\n`,
  );
  chmodSync(kubectl, 0o755);
  const result = await runScript(script, { PATH: `${dirname(kubectl)}:${process.env.PATH}` });
  const calls = readFileSync(log, 'utf8').split('\n');
  return { ...result, calls: calls.filter((call) => call !== '' && !call.includes('jsonpath')) };
}

const replace = { nodes: ['a', 'b'], strategy: 'REPLACE', keepOrder: true } as const;

test('a node whose drain fails is not deleted, and no later wave starts', async () => {
  const { command, outcome } = (await Lab.of([node('a'), node('b')])).ask('upgrade', replace);

  expect(outcome).toBe('COMPLETED');
  expect(await callsOf(command, 'drain*')).toMatchObject({ code: 1, calls: ['drain a'] });
});

test('waves that are pasted one after the other stop as the whole script does', async () => {
  const { waves } = (await Lab.of([node('a'), node('b')])).ask('upgrade', replace);

  const pasted = waves.flatMap(({ commands }) => commands).join('\n');

  expect(await callsOf(pasted, 'drain*')).toMatchObject({ code: 1, calls: ['drain a'] });
});

test('assumed changes are made first, and nothing follows one that fails', async () => {
  const spec = { selector: { matchLabels: { app: "it's" } }, minAvailable: 0 };
  const manifest = JSON.stringify({ kind: 'PodDisruptionBudget', metadata: { name: 'web', namespace: 'shop' }, spec });
  const scale = { workload: { name: 'web' }, replicas: 3 };
  const { commands } = preparationCommands([{ uncordon: { node: 'b' } }, { scale }, { apply: { manifest } }], {});
  const pasted = [...commands, afterPreparation('kubectl drain a')].join('\n');

  expect((await callsOf(pasted)).calls).toEqual([
    'uncordon b',
    'scale deployment web -n default --replicas=3',
    `patch poddisruptionbudget web -n shop --type=json -p [{"op":"replace","path":"/spec","value":${JSON.stringify(spec)}}]`,
    'drain a',
  ]);
  expect(await callsOf(pasted, 'uncordon*')).toMatchObject({ code: 1, calls: ['uncordon b'] });
});

test('the script waits for as many new Ready nodes as were assumed, and gives up without them', async () => {
  const { commands } = preparationCommands([{ addNodes: { like: 'a', count: 2, labels: { disk: 'ssd' } } }], {});
  const script = withItsPreparation(commands, 'echo draining');
  const joining = (nodes: string): ReturnType<typeof runScript> => {
    // It lists the old node at first, and the others from its second call on.
    const listing = file('nodes', '1 a True\n');
    const kubectl = file('bin/kubectl', `#!/bin/sh\ncat "${listing}"\nprintf '1 a True\\n${nodes}' >"${listing}"\n`);
    chmodSync(kubectl, 0o755);
    return runScript(script, { PATH: `${dirname(kubectl)}:${process.env.PATH}`, STOWAGE_WAIT_SECONDS: '0' });
  };

  const order = 'Now add 2 nodes like a with disk=ssd. This goes on when they are Ready.\n';
  expect(await joining('2 b True\\n3 c False\\n')).toMatchObject({ code: 1, stdout: order });
  expect(await joining('2 b True\\n3 c True\\n')).toMatchObject({ code: 0, stdout: `${order}draining\n` });
});

test('a change by hand is confirmed by a word, and not by whatever line comes next', async () => {
  const { commands } = preparationCommands([{ cordon: { node: 'b' } }], {});
  const script = withItsPreparation(commands, 'kubectl drain a').replace('/dev/tty', '&3');
  const typing = (keys: string): ReturnType<typeof callsOf> => callsOf(`${script} 3<"${file('keys', keys)}"`);

  expect(await typing('\n(\nno\n')).toMatchObject({ code: 1, calls: [] });
  expect(await typing('\nyes\n')).toMatchObject({ code: 0, calls: ['drain a'] });
});

test.each([
  { removeNode: { node: 'a' } },
  { deleteWorkload: { workload: { name: 'web' } } },
  { uncordon: { node: '--all' } },
  { apply: { manifest: 'kind: Secret\nstringData: { key: hunter2 }' } },
  { apply: { manifest: '{"kind": "ResourceQuota", "metadata": null}' } },
])('no command makes the change %j', (change) => {
  const script = preparationCommands([change], {}).commands.join('\n');
  expect(script).toContain('read -r');
  expect(script).not.toMatch(/kubectl|hunter2/);
});

test('the commands end where the plan stops, even if the real drain succeeds', async () => {
  const lab = await Lab.of([node('a'), node('b'), pod('bare', { on: 'a' })]);

  const { command, outcome } = lab.ask('upgrade', replace);

  expect(outcome).toBe('REFUSED');
  expect(await callsOf(command)).toMatchObject({
    code: 1,
    calls: ['drain a'],
    stderr: expect.stringContaining('plan stops'),
  });
});

test('in a wave, only the node whose own drain succeeded is deleted', async () => {
  const lab = await Lab.of([node('a'), node('b'), node('c')]);

  const { command } = lab.ask('upgrade', { ...replace, maxUnavailable: 2, context: "it's prod" });

  const { code, calls } = await callsOf(command, "*'drain a'");
  const expected = ['cordon a b', 'delete node b', 'drain a', 'drain b'].map((call) => `--context=it's prod ${call}`);
  expect([code, calls.sort()]).toEqual([1, expected]);
});

const IMPOSSIBLE_NAMES = ['--all', 'a\necho ran', '$(echo ran)', 'pods/web', 'a b'];

test.each(IMPOSSIBLE_NAMES)('a dump with a node called %j is refused', async (name) => {
  await expect(upload(JSON.stringify(node(name)))).rejects.toThrow('.metadata.name: Kubernetes would refuse');
});

test('a dump may have the names that only some kinds can have', async () => {
  const budget = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { name: 'system:Web' }, spec: {} };
  const driver = { apiVersion: 'storage.k8s.io/v1', kind: 'CSIDriver', metadata: { name: 'Disk.example.com' } };

  const { objects } = await upload([node('10.0.0.1'), budget, driver].map((it) => JSON.stringify(it)).join('\n'));

  expect(objects.map(({ metadata }) => metadata.name)).toEqual(['10.0.0.1', 'system:Web', 'Disk.example.com']);
});

test.each(IMPOSSIBLE_NAMES)('a stored node called %j gets no command', async (name) => {
  const lab = await Lab.of([EXPORT_HEADER, node(name), node('b')]);

  const answers = [lab.drain(name), lab.ask('upgrade', { ...replace, nodes: ['b', name] })];

  for (const { command } of answers) expect(await callsOf(command)).toMatchObject({ code: 1, calls: [], stdout: '' });
});

test('a shell hands on any word as it is', async () => {
  const unit = fc.constantFrom(...'a \'"$`\\\n;&|*?~#=!(){}<>é');
  const words = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 500 });

  const { stdout } = await runScript(shellLine(['printf', '%s\\0', ...words]), {});

  expect(stdout.split('\0').slice(0, -1)).toEqual(words);
});
