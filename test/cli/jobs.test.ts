import { EventEmitter } from 'node:events';
import { Readable } from 'node:stream';
import { beforeAll, expect, test } from '@jest/globals';
import { run } from '../../src/cli/run.js';
import { dumpOf } from '../api/support/dumps.js';
import { ENDLESS_CHANGES, SLOW_CONSOLIDATION, untilLoad } from '../api/support/long-work.js';
import { eventually } from '../api/support/process.js';
import { useServer } from '../api/support/server.js';
import { stowage } from './support.js';

// No question meets this deadline, so each becomes a job.
const server = useServer({ STOWAGE_QUESTION_TIMEOUT_SECONDS: '0.001', STOWAGE_JOB_POLL_SECONDS: '0.5' });
beforeAll(() => server.upload('large', dumpOf(3000)));
const remote = (line: string) => stowage(line, { env: { STOWAGE_SERVER: server.url } });

test('a long question becomes a job by itself, which `jobs` lists and reads again', async () => {
  const { code, stdout, stderr } = await remote('drainability -o json');
  expect([code, JSON.parse(stdout).nodes.length]).toEqual([0, 3000]);
  const id = /the job (\S+)\.\n$/.exec(stderr)?.[1];
  expect((await remote('jobs')).stdout).toMatch(new RegExp(`${id} +large +drainability .* succeeded`));
  expect((await remote(`jobs result ${id}`)).stdout).toBe(stdout);
  expect((await remote(`jobs cancel ${id}`)).stderr).toBe('The job had already succeeded.\n');
});

test("Ctrl-C prints a consolidation's best plan so far", async () => {
  let [printed, notes] = ['', ''];
  const stdout = { write: (text: string | Uint8Array) => (printed += text) };
  const stderr = { write: (text: string | Uint8Array) => (notes += text) };
  const streams = { stdin: Readable.from([]), stdout, stderr };
  const terminal = Object.assign(new EventEmitter(), streams, { env: { STOWAGE_SERVER: server.url } });
  const code = run(['consolidate', '-o', 'json', '--with', JSON.stringify(SLOW_CONSOLIDATION)], terminal);
  await eventually('it runs', async () => notes !== '' && (await server.get('/v1/jobs')).items[0].state === 'RUNNING');
  terminal.emit('SIGINT');
  await code;
  expect(JSON.parse(printed)).toMatchObject({ stopped: true, nodesBefore: 3000 });
});

test('a terminal shows a bar, and Ctrl-C cancels the job', async () => {
  let shown = '';
  const output = { isTTY: true, write: (text: string | Uint8Array) => (shown += text) };
  const streams = { stdin: Readable.from([]), stdout: output, stderr: output };
  const terminal = Object.assign(new EventEmitter(), streams, { env: { STOWAGE_SERVER: server.url } });
  const code = run(['explain', '--with', JSON.stringify({ changes: ENDLESS_CHANGES })], terminal);
  await eventually('the bar shows', () => /explain ░+ 0%/.test(shown));
  terminal.emit('SIGINT');
  expect(await code).toBe(130);
  expect((await server.get('/v1/jobs')).items[0].state).toBe('CANCELLED');
  await untilLoad(server, 0, 0);
});
