import { execSync } from 'node:child_process';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { inRoot, ServerProcess } from './support/process.js';
import { TestServer, useServer } from './support/server.js';
import { POSTGRES_URL, temporaryFolder } from './support/storage.js';

/** What a server prints as it refuses to start. */
async function refusal(env: Record<string, string>) {
  const server = new ServerProcess(env);
  const started = server.listening().then(() => server.stop());
  const [code] = await Promise.all([server.exited, started.catch(() => {})]);
  expect(code).toBe(1);
  expect(server.output).not.toMatch(/^\s+at /m);
  return server.output;
}

test('a bad setting stops the start, by name', async () => {
  expect(await refusal({ PORT: 'eighty', STOWAGE_TOKEN: 'short' })).toMatch(/PORT: .*\n.*STOWAGE_TOKEN: /);
});

describe('a server', () => {
  const server = useServer();

  test('will not listen beyond loopback without a token', async () => {
    await server.process.stop();
    expect(await refusal({ ...server.storage.env, HOST: '0.0.0.0' })).toContain('Set STOWAGE_TOKEN');
  });

  test('will not run on tables that another migration of the same name made', async () => {
    await server.storage.inspect((client) => client.query("UPDATE _prisma_migrations SET checksum = 'other'"));
    expect(await refusal(server.storage.env)).toContain('0001_initial differs');
  });
});

(POSTGRES_URL ? describe.skip : describe)('the embedded database', () => {
  const server = new TestServer({ STOWAGE_DEMO: 'true', STOWAGE_WARM_UP: 'true' });
  let dataDir: string;

  beforeAll(async () => {
    const parent = await temporaryFolder();
    // Too long a path for a socket, and with what a first start that was killed leaves behind.
    dataDir = join(parent, 'a folder with a long name'.repeat(5));
    await mkdir(join(dataDir, 'database/pgdata.new'), { recursive: true });
    await writeFile(join(dataDir, 'database/pgdata.new/PG_VERSION'), '');
    await server.start({ env: { STOWAGE_DATA_DIR: dataDir }, remove: () => rm(parent, { recursive: true }) });
  });
  afterAll(async () => {
    await server.process.stop();
    await server.dispose();
  });

  test('starts with the demo cluster, and prints a curl line that gets an answer', () => {
    const [line] = /curl .*/.exec(server.process.output);
    const answer = execSync(`${line} --silent --noproxy '*'`, { cwd: inRoot('') });
    expect(JSON.parse(answer.toString())).toMatchObject({ verdict: 'FITS', snapshot: { cluster: 'demo' } });
  });

  test('is closed to other users and to a second server', async () => {
    expect(await readdir(dataDir)).toEqual(['database']);
    expect((await stat(join(dataDir, 'database'))).mode & 0o777).toBe(0o700);
    expect(await refusal({ STOWAGE_DATA_DIR: dataDir })).toContain('Another Stowage is using');
    await server.api.get('/readyz').expect(200);
  });

  test('gives the demo prices that say they are examples, and a peak that does not fit', async () => {
    const cost = await server.get('/v1/clusters/demo/cost');
    expect(cost).toMatchObject({ hourlyCost: 1.5, priceSources: [{ description: expect.stringMatching(/^Example/) }] });
    expect((await server.ask('demo', 'peak', {})).fits).toBe(false);
    for (const name of ['web', 'catalog']) {
      const { workloads } = await server.ask('demo', 'headroom', {
        workload: { kind: 'Deployment', namespace: 'shop', name },
      });
      expect(workloads).toMatchObject([{ autoscaler: { fits: true } }]);
    }
  });

  test('has a second demo cluster, in which Karpenter has work to do', async () => {
    const { body } = await server.api.post('/v1/clusters/demo-autoscaled/scale-down').send({}).expect(200);
    expect(body.autoscaler).toBe('KARPENTER');
    expect(body.hourlyCostAfter).toBeLessThan(body.hourlyCostBefore);
  });

  test('loads the last upload before it listens again, and its rehearsal changes no answer', async () => {
    const before = await server.get('/v1/clusters/demo-autoscaled/capacity');
    await server.restart();
    const steps = server.process.logs.filter(({ msg }) => ['preloaded', 'listening'].includes(msg));
    expect(steps[0]).toMatchObject({ msg: 'preloaded', cluster: 'demo-autoscaled' });
    expect(await server.get('/v1/clusters/demo-autoscaled/capacity')).toEqual(before);
  });

  test('does not bring back a demo cluster that was deleted', async () => {
    await server.api.delete('/v1/clusters/demo-autoscaled').expect(204);
    await server.api.delete('/v1/clusters/demo').expect(204);
    await server.restart();
    expect((await server.get('/v1/clusters')).items).toEqual([]);
    expect(server.process.output).not.toContain('curl');
  });
});
