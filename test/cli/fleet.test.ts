import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { dumpOf, manifestOf } from '../api/support/dumps.js';
import { eventually } from '../api/support/process.js';
import { useServer } from '../api/support/server.js';
import { DUMP, stowage, useFolder } from './support.js';

const server = useServer({ STOWAGE_DEMO: 'false', STOWAGE_JOB_POLL_SECONDS: '0.5' });
const SECRET = 'hunter2';
const manifest = useFolder()('api.json', manifestOf(5, { env: [{ name: 'PASSWORD', value: SECRET }] }));
const remote = (line: string) => stowage(line, { env: { STOWAGE_SERVER: server.url, STOWAGE_CLUSTER: 'shop' } });

beforeAll(async () => {
  await server.upload('large', dumpOf(2, 1));
  await server.upload('small', dumpOf(1));
  await server.upload('shop', DUMP);
  await server.api.put('/v1/clusters/new').send({}).expect(200);
});

describe('fleet', () => {
  test('labels clusters, and lists those that are selected', async () => {
    await remote('clusters label small env=prod');
    await remote('clusters label large env=prod tier=1 old=');
    expect((await remote('clusters label large old-')).stderr).toBe('The labels of large are now: env=prod,tier=1\n');
    expect(await remote('clusters label large env')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('key=value'),
    });

    const { stdout } = await remote('fleet -l tier -o wide');
    expect(stdout).toMatch(/large +\d\w+ +v1\.34\.3 +2 +pods 1% +0 .*env=prod,tier=1/);
    expect(stdout).not.toContain('small');
    expect((await remote('fleet')).stdout).toContain('new: The cluster new has no snapshot yet.');
  });

  test.each([
    ['--cluster large', 0, 'Fits on 1 of 1 cluster'],
    ['--cluster large --cluster small', 1, 'Insufficient cpu'],
    ['--cluster large --cluster new --any=true', 0, 'Fits on 1 of 2 clusters'],
    ['--cluster large --cluster new', 2, 'has no snapshot yet'],
    ['-l env=none', 2, 'No cluster is selected'],
    ['--cluster large --fail-on downtime', 0, 'Fits on 1 of 1 cluster'],
    [
      '--cluster large --fail-on weak-snapshot',
      1,
      'Fits on 1 of 1 cluster, but with concerns on 1; the gate fails on large',
    ],
    ['--cluster large --fail-on weak-snapshot -o json', 1, '[WEAK_SNAPSHOT]'],
  ])('fit %s exits with %i', async (flags, status, text) => {
    const { code, stdout, stderr } = await remote(`fleet fit -f ${manifest} ${flags}`);
    expect([code, stdout + stderr]).toEqual([status, expect.stringContaining(text)]);
  });
});

test.each(['fleet fit', 'watch put fit early --cluster new'])('%s sends no secret', async (command) => {
  let sent = '';
  const relay = createServer(async (request, response) => {
    const body = await textOf(request);
    sent += body;
    const reply = await fetch(server.url + request.url, { method: request.method, body: body || undefined });
    response.writeHead(reply.status).end(await reply.text());
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  await stowage(`${command} -f ${manifest} --server ${url}`).finally(() => relay.close());

  expect(sent).toContain('Deployment');
  expect(sent).not.toContain(SECRET);
});

describe('watch', () => {
  test.each([
    ['headroom', 'deploy/web -n shop'],
    ['fit', `-f ${manifest} --replicas 1`],
    ['fit', `-f ${manifest} --replicas 500`],
    ['drain', 'a'],
    ['drain', 'a --ignore-daemonsets --force'],
    ['resilience', '--by kubernetes.io/hostname'],
    ['peak', '--multiplier 2'],
    ['peak', '--multiplier 500'],
  ])('of %s %s agrees with that command', async (question, flags) => {
    expect(await remote(`watch put ${question} it ${flags}`)).toMatchObject({ code: 0 });
    const { latest } = await eventually('it is answered', async () => {
      const watch = await server.get('/v1/clusters/shop/watches/it');
      return watch.latest && watch;
    });
    expect(latest.error).toBeNull();
    const shown = await remote('watch show it');
    expect(shown.stdout).toContain(`It watches ${question}`);
    expect(shown.code).toBe((await remote(`${question} ${flags}`)).code);
  });

  test('is listed until it is deleted', async () => {
    expect((await remote('watch')).stdout).toMatch(/it +peak +does not fit/);
    expect(await remote('watch delete it')).toMatchObject({ code: 0 });
    expect((await remote('watch list')).stdout).toContain('There are no watches.');
    expect(await remote('watch show it')).toMatchObject({ code: 2, stdout: '' });
  });
});
