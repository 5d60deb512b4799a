import { beforeAll, describe, expect, test } from '@jest/globals';
import { forecastAnswer } from '../../../src/engine/contract/forecast.js';
import { stowage } from '../../cli/support.js';
import { deployment, node, pod } from '../../support/objects.js';
import { DEMO_DUMP, list } from '../support/dumps.js';
import { codeOf, everyField, schemaOf } from '../support/graphql.js';
import { eventually } from '../support/process.js';
import { useServer } from '../support/server.js';

const server = useServer({ STOWAGE_TOKEN: 'an-admin-token-for-tests', STOWAGE_JOB_POLL_SECONDS: '0.5' });
const cli = (line: string) =>
  stowage(line, { env: { STOWAGE_SERVER: server.url, STOWAGE_TOKEN: 'an-admin-token-for-tests' } });

const DAYS = 21;
const PRICES = { pricing: { currency: 'EUR' }, nodePools: [{ name: 'main', selector: 'pool=main', hourlyPrice: 2 }] };
const settle = (cluster: string, settings: object) => server.api.put(`/v1/clusters/${cluster}`).send({ settings });

/** Two nodes of 32 cores and 128 GiB, of which a pod requests so many cores, with as large a share of the memory. */
const dumpWith = (cores: number) =>
  list([
    ...['a', 'b'].map((name) => node(name, { cpu: '32', memory: '128Gi', labels: { pool: 'main' } })),
    pod('p', { on: 'a', namespace: 'shop', cpu: String(cores), memory: `${4 * cores}Gi` }),
  ]);

async function overGraphql(field: string, args: string) {
  const { type } = (await schemaOf(server)).getQueryType().getFields()[field];
  return (await server.graphql(`{ answer: ${field}(${args}) ${everyField(type)} }`)).data.answer;
}

// One more core a day, from 12 on 1 March to 32 on the 21st. Retention then leaves only the last snapshot.
beforeAll(async () => {
  await settle('growing', { ...PRICES, retention: { maxSnapshots: 1 } });
  await server.api
    .put('/v1/clusters/growing/watches/api')
    .send(JSON.stringify(deployment('api', { cpu: '1' })))
    .expect(200);
  await server.upload('growing', dumpWith(1), { takenAt: '2025-03-01T03:00:00Z' });
  for (let day = 0; day < DAYS; day++) {
    await server.upload('growing', dumpWith(12 + day), {
      takenAt: new Date(Date.UTC(2025, 2, 1 + day, 12)).toISOString(),
    });
  }
  await eventually(
    'the watch has every result',
    async () => (await server.get('/v1/clusters/growing/watches/api/results')).items.length > DAYS,
  );
  await eventually(
    'retention has run',
    async () => (await server.get('/v1/clusters/growing/snapshots')).items.length === 1,
  );
  await server.upload('demo', DEMO_DUMP);
}, 120_000);

describe('the history of cost', () => {
  test('outlives its snapshots, and ends with what `cost` says', async () => {
    const history = await server.get('/v1/clusters/growing/cost-history?groupBy=namespace&from=2025-03-01T06:00:00Z');
    expect(history.rows).toHaveLength(2 * DAYS);
    expect(history.rows.slice(0, 2)).toMatchObject([
      { takenAt: '2025-03-01T12:00:00.000Z', group: 'shop', part: 'REQUESTED', hourlyCost: 0.75, currency: 'EUR' },
      { group: null, part: 'IDLE', hourlyCost: 3.25 },
    ]);
    const now = await server.get('/v1/clusters/growing/cost?groupBy=namespace');
    expect([history.rows.slice(-2), history.priceSources]).toEqual([now.rows, now.priceSources]);
    expect(
      await overGraphql('costHistory', 'cluster: "growing", groupBy: "namespace", from: "2025-03-01T06:00:00Z"'),
    ).toEqual(history);
    expect((await cli('cost-history --cluster growing --by pool --max-points 2')).stdout).toMatch(
      /2025-03-21 12:00 UTC +main +idle .* 2\.000 +1,460\.00 +EUR/,
    );
  });

  test('keeps each price in the currency of its time', async () => {
    for (const currency of ['EUR', 'CHF']) {
      await settle('moved', { ...PRICES, pricing: { currency } });
      await server.upload('moved', dumpWith(1));
    }
    expect(await server.get('/v1/clusters/moved/cost-history')).toMatchObject({
      rows: ['EUR', 'EUR', 'CHF', 'CHF'].map((currency) => ({ currency })),
      warnings: [{ code: 'CURRENCY_CHANGED' }],
    });
  });

  test('is in the metrics, but for what is unknown', async () => {
    const lines = (await server.api.get('/metrics')).text.split('\n');
    expect(lines).toEqual(
      expect.arrayContaining([
        'stowage_hourly_cost{cluster="growing",part="idle",currency="EUR"} 2',
        'stowage_pool_hourly_cost{cluster="growing",pool="main",part="requested",currency="EUR"} 2',
        'stowage_namespace_hourly_cost{cluster="growing",namespace="shop",currency="EUR"} 2',
        'stowage_unpriced_nodes{cluster="demo"} 6',
      ]),
    );
    expect(lines.filter((line) => line.includes('cost{cluster="demo"'))).toEqual([]);
  });
});

describe('a forecast', () => {
  test("comes from each day's peak and from the watches' results, which outlive their snapshots", async () => {
    const answer = await server.get('/v1/clusters/growing/forecast');
    expect(forecastAnswer.parse(answer)).toEqual(answer);
    const full = {
      status: 'RUNS_OUT',
      expectedDate: '2025-04-22',
      growthPerDay: 1,
      historyDays: DAYS,
      backtestError: 0,
    };
    expect(answer.rows.filter(({ resource }) => ['cpu', 'replicas'].includes(resource))).toMatchObject([
      { scope: 'CLUSTER', name: 'growing', ...full },
      { scope: 'POOL', name: 'main', used: 32, limit: 64, nodesToOrder: 5, ...full },
      { scope: 'WATCH', name: 'api', workload: 'default/Deployment/api', limit: 32, ...full },
    ]);
    expect(await overGraphql('forecast', 'cluster: "growing"')).toEqual(answer);
    const { code, stdout } = await cli('forecast --cluster growing --lead-days 10');
    expect([code, stdout]).toEqual([0, expect.stringContaining('pool main: 5 nodes, the first by 2025-04-12')]);
  });

  test('gives its curve on request, which meets the limit on the expected day', async () => {
    const [{ curve, limit }] = (await server.get('/v1/clusters/growing/forecast?curves=true&horizonDays=40')).rows;
    expect(curve).toMatchObject({ firstDate: '2025-03-01', past: Array.from({ length: DAYS }, (_, day) => 12 + day) });
    expect([curve.low.length, curve.high.length, curve.expected.indexOf(limit)]).toEqual([41, 41, 32]);
  });

  test('is refused for a new cluster, with the reason', async () => {
    const { reason, rows } = await server.get('/v1/clusters/demo/forecast');
    expect(reason).toContain('figures for 1 day');
    expect(new Set(rows.map(({ status, earliestDate }) => `${status} ${earliestDate}`))).toEqual(
      new Set(['TOO_LITTLE_HISTORY null']),
    );
    expect((await cli('forecast --cluster demo')).stdout).toContain('No forecast');
  });

  test('is not stopped by a result that quotes text which PostgreSQL cannot hold', async () => {
    const request = { workload: { name: 'no\u0000such\ud800\\u0000' } };
    await server.api.put('/v1/clusters/demo/watches/odd').send(request).expect(200);
    await eventually('the watch is answered', async () => (await server.get('/v1/clusters/demo/watches/odd')).latest);
    await server.api.get('/v1/clusters/demo/forecast').expect(200);
  });
});

test.each([
  ['forecast?horizonDays=0', 'horizonDays'],
  ['forecast?historyDays=7', 'historyDays'],
  ['forecast?fullAt=85', 'fullAt'],
  ['cost-history?groupBy=workload', 'groupBy'],
  ['cost-history?from=2025-02-01T00:00:00Z&to=2025-01-01T00:00:00Z', 'from'],
  ['cost?groupBy=a b', 'groupBy'],
  ['cost?selector=a in (', 'selector'],
])('%s is an error that names the field', async (route, path) => {
  const { status, body } = await server.api.get(`/v1/clusters/growing/${route}`);
  expect([Math.floor(status / 100), body.errors]).toMatchObject([4, [{ path }]]);
});

test.each([
  ['forecast', 'forecast'],
  ['cost-history', 'costHistory'],
])('%s needs a cluster that exists, and that the token may see', async (route, field) => {
  expect((await server.api.get(`/v1/clusters/absent/${route}`).expect(404)).body.code).toBe('CLUSTER_NOT_FOUND');
  expect((await cli(`${route} --cluster absent`)).stderr).toContain('has no cluster "absent"');
  const { secret } = (await server.api.post('/v1/tokens').send({ name: 'test', role: 'READ', clusters: ['demo'] }))
    .body;
  await server.as(secret).api.get(`/v1/clusters/demo/${route}`).expect(200);
  await server.as(secret).api.get(`/v1/clusters/growing/${route}`).expect(403);
  expect(codeOf(await server.as(secret).graphql(`{ ${field}(cluster: "growing") { warnings { code } } }`))).toBe(
    'FORBIDDEN',
  );
});
