import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll } from '@jest/globals';
import type { Command } from 'commander';
import { createProgram, run } from '../../src/cli/run.js';
import { Session } from '../../src/cli/session.js';
import { inRoot } from '../api/support/process.js';
import { asJson, deployment, list, node, SECRET } from '../ingest/support.js';

interface Surroundings {
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
  /** Makes both outputs a terminal of this width. */
  columns?: number;
}

/** Runs the command line in this process. It sees no environment, and so no kubeconfig, but what it is given. */
export async function stowage(line: string | string[], { stdin = '', env = {}, columns }: Surroundings = {}) {
  const output = { stdout: '', stderr: '' };
  const stream = (name: keyof typeof output) => ({
    isTTY: columns !== undefined,
    columns,
    write: (content: string | Uint8Array) => (output[name] += String(content)),
  });
  const terminal = {
    stdin: Readable.from([Buffer.from(stdin)]),
    stdout: stream('stdout'),
    stderr: stream('stderr'),
    env,
  };
  const code = await run(typeof line === 'string' ? line.split(' ') : line, terminal);
  return { code, ...output };
}

/** A folder for the tests of the enclosing file. Calling the result gives a path in it, and writes any content there. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'stowage-cli-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name: string, content?: string | Uint8Array) => {
    const path = join(folder, name);
    if (content !== undefined) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    return path;
  };
}

/** A folder in which a shell finds the built `stowage` on its PATH. */
export function useInstalledCommand() {
  const file = useFolder();
  const launcher = `#!/bin/sh\nexec '${process.execPath}' '${inRoot('dist/cli/main.js')}' "$@"\n`;
  chmodSync(file('bin/stowage', launcher), 0o755);
  const env = { PATH: `${file('bin')}:${process.env.PATH}`, HOME: file('') };
  const read = (name: string) => readFileSync(file(name), 'utf8');
  return { file, read, options: { cwd: file(''), env, encoding: 'utf8' } as const };
}

export function program() {
  const silent = { write: () => undefined };
  return createProgram(new Session({ stdin: Readable.from([]), stdout: silent, stderr: silent, env: {} }));
}

/** A command and all that its help leads to, each with the words that name it. */
export function commandsOf(command: Command, path = ''): { path: string; command: Command }[] {
  const visible = command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== 'help');
  return [{ path, command }, ...visible.flatMap((each) => commandsOf(each, `${path} ${each.name()}`.trim()))];
}

const containers = (cpu: string) => [{ name: 'app', image: 'app:1', args: [SECRET], resources: { requests: { cpu } } }];

/** A Deployment whose pods each ask for `cpu`. */
export function workload(name: string, replicas: number, cpu: string, podSpec: object = {}) {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: containers(cpu), ...podSpec } };
  return {
    ...deployment({}, { replicas, selector: { matchLabels: labels }, template }),
    metadata: { name, namespace: 'shop' },
  };
}

function running(name: string, cpu: string, nodes: string[]) {
  const { spec, ...owner } = workload(name, nodes.length, cpu);
  const ownedBy = (kind: string) => [{ apiVersion: 'apps/v1', kind, name, uid: `${kind}-${name}`, controller: true }];
  const pods = nodes.map((nodeName, index) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: `${name}-${index}`,
      namespace: 'shop',
      labels: { app: name },
      ownerReferences: ownedBy('ReplicaSet'),
    },
    spec: { ...spec.template.spec, nodeName },
    status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] },
  }));
  const set = { ...owner.metadata, uid: `ReplicaSet-${name}`, ownerReferences: ownedBy('Deployment') };
  return [
    { ...owner, metadata: { ...owner.metadata, uid: `Deployment-${name}` }, spec },
    { ...owner, kind: 'ReplicaSet', metadata: set, spec },
    ...pods,
  ];
}

const budget = (name: string, minAvailable: number, healthy: number) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name, namespace: 'shop' },
  spec: { minAvailable, selector: { matchLabels: { app: name } } },
  status: {
    expectedPods: healthy,
    currentHealthy: healthy,
    desiredHealthy: minAvailable,
    disruptionsAllowed: healthy - minAvailable,
  },
});

const labelled = (name: string, spec: object = {}) => ({
  ...node(name),
  metadata: { name, labels: { 'kubernetes.io/hostname': name } },
  spec,
});

/** Three nodes of 4 cores. Node a has both pods of web and 3 cores free; b has the only db and 1 free; c is tainted. */
export const OBJECTS = [
  labelled('a'),
  labelled('b'),
  labelled('c', { taints: [{ key: 'dedicated', value: 'gpu', effect: 'NoSchedule' }] }),
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'urgent' }, value: 1000 },
  ...running('web', '500m', ['a', 'a']),
  ...running('db', '3', ['b']),
  budget('web', 1, 2),
  budget('db', 1, 1),
];

/** With the pods of one namespace alone, a dump would count as partial. */
const finished = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'setup', namespace: 'kube-system' },
  spec: { containers: containers('0') },
  status: { phase: 'Succeeded' },
};

export const DUMP = asJson(list(...OBJECTS, finished));
