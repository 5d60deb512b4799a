import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DEMO_DUMP, DEMO_SETTINGS, EXAMPLE_MANIFEST } from '../api/support/dumps.js';
import { useServer } from '../api/support/server.js';
import { commandsOf, program, stowage, useFolder } from './support.js';

const server = useServer({
  STOWAGE_DEMO: 'false',
  STOWAGE_TOKEN: 'the-token-of-this-test',
  STOWAGE_JOB_POLL_SECONDS: '0.5',
});
const file = useFolder();
const env: Record<string, string> = { STOWAGE_CLUSTER: 'demo', STOWAGE_TOKEN: 'the-token-of-this-test' };
const home = process.cwd();

beforeAll(async () => {
  await server.api.put('/v1/clusters/demo').send({ settings: DEMO_SETTINGS }).expect(200);
  env.STOWAGE_SERVER = server.url;
  env.SNAPSHOT = (await server.upload('demo', DEMO_DUMP)).id;
  await server.upload('demo', DEMO_DUMP);
  env.PLAN = (await server.ask('demo', 'cost', { save: true })).planId;
  env.JOB = (await server.api.get('/v1/clusters/demo/capacity').set('Prefer', 'respond-async').expect(202)).body.id;
  env.ID = (await server.api.post('/v1/tokens').send({ name: 'old', role: 'READ' }).expect(201)).body.id;
  file('cluster.json', DEMO_DUMP);
  file('deployment.yaml', EXAMPLE_MANIFEST);
  process.chdir(file(''));
});
afterAll(() => process.chdir(home));

/** Bash reads the line, and the command then runs in this process, which is many times quicker than in its own. */
function readByShell(example: string) {
  const script = `
    helm() { cat deployment.yaml; }
    stowage() { printf '%s\\0' "$@" >.arguments; cat >.input; }
    ${example}`;
  execFileSync('bash', ['--norc', '-euc', script], {
    env: { ...env, PATH: process.env.PATH, HOME: file('') },
    input: '',
  });
  return { args: readFileSync('.arguments', 'utf8').split('\0').slice(0, -1), stdin: readFileSync('.input', 'utf8') };
}

/** These never end, or read a live cluster. Their own tests run them, and here they are only parsed. */
const isOnlyParsed = (example: string) => /^stowage (serve|snapshot --context)/.test(example);

test.each(commandsOf(program()).flatMap(({ path, command }) => (path && command.commands.length > 0 ? [] : path)))(
  'the examples of `stowage %s --help` work',
  async (path) => {
    const help = await stowage([...path.split(' ').filter(Boolean), '--help']);
    const examples = /^Examples:\n((?: {2}.*\n)+)/m.exec(help.stdout)?.[1]?.trim().split(/\n +/) ?? [];
    expect(examples).not.toEqual([]);

    for (const example of examples) {
      const { args, stdin } = readByShell(example);
      if (isOnlyParsed(example)) {
        const stopped = program().hook('preAction', () => Promise.reject(new Error('Parsed')));
        await expect(stopped.parseAsync(args, { from: 'user' })).rejects.toThrow('Parsed');
        continue;
      }
      const { code, stdout, stderr } = await stowage(args, { stdin, env });
      expect({ example, error: code > 1 && stderr, saysSomething: stdout + stderr !== '' }).toEqual({
        example,
        error: false,
        saysSomething: true,
      });
      const [, redirected] = / > (\S+)$/.exec(example) ?? [];
      if (redirected !== undefined) writeFileSync(redirected, stdout);
    }
  },
);
