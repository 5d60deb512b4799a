import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { eventually, inRoot } from '../support/process.js';
import { useServer } from '../support/server.js';
import { FLEET } from './fleet.js';

const server = useServer({
  NODE_OPTIONS: `--import=${pathToFileURL(inRoot('test/api/support/log-statements.mjs')).href}`,
  STOWAGE_JOB_POLL_SECONDS: '0.5',
});

/** Copies each row of a table 199 times, for the clusters `copy-1` and so on. */
function copies(table: string): string {
  const id = `md5(n::text)::uuid`;
  const changed = `'id', ${id}, 'sample_id', ${id}, 'name', 'copy-' || n, 'cluster_name', 'copy-' || n`;
  const row = `jsonb_populate_record(original, jsonb_build_object(${changed}))`;
  return `INSERT INTO ${table} SELECT copy.* FROM ${table} original, generate_series(1, 199) n, ${row} copy;`;
}

/** The statements of one request. A background job may add its own, so this is the least of a few. */
async function statementsOf(request: () => Promise<unknown>): Promise<string[]> {
  const all = (): string[] => server.process.logs.flatMap(({ msg, sql }) => (msg === 'statement' ? [sql] : []));
  const answered = (): number => server.process.logs.filter(({ status }) => status === 200).length;
  const runs: string[][] = [];
  for (let run = 0; run < 5; run++) {
    const [statementsBefore, answeredBefore] = [all().length, answered()];
    await request();
    await eventually('the request is logged', () => answered() > answeredBefore);
    runs.push(
      all()
        .slice(statementsBefore)
        .filter((sql) => !sql.includes('pgboss.')),
    );
  }
  return runs.reduce((least, each) => (each.length < least.length ? each : least));
}

test("200 clusters' rows take the statements that one cluster's does, and need no snapshot's objects", async () => {
  const rest = () => server.get('/v1/fleet');
  const graphql = () => server.graphql('{ fleet { rows { cluster undrainableNodes errorFindings hourlyCost } } }');
  await server.upload('first', FLEET);
  const first = await eventually('the jobs have run', async () => {
    const [row] = (await rest()).rows;
    return row.undrainableNodes !== null && row.errorFindings !== null && row;
  });
  const ofOne = [await statementsOf(rest), await statementsOf(graphql)];
  for (const statements of ofOne) expect(statements).toContainEqual(expect.stringContaining('FROM clusters'));

  await server.process.stop();
  const tables = ['clusters', 'snapshots', 'samples', 'group_totals', 'drain_checks', 'audits'];
  await server.storage.inspect((client) => client.query(`DELETE FROM snapshot_chunks; ${tables.map(copies).join('')}`));
  await server.start();

  const anyCluster = { cluster: expect.any(String), snapshotId: expect.any(String) };
  const alike = { ...first, ...anyCluster, snapshotAgeSeconds: expect.any(Number) };
  expect((await rest()).rows).toEqual(new Array(200).fill(alike));
  expect((await graphql()).data.fleet.rows).toHaveLength(200);
  expect([await statementsOf(rest), await statementsOf(graphql)]).toEqual(ofOne);
});
