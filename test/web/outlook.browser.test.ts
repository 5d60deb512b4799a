import { beforeAll, describe, expect, test } from '@jest/globals';
import { deployment, node, pod, running } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole({ STOWAGE_JOB_POLL_SECONDS: '0.5' });
const { alert, card, click, field, rows, sees } = visitor;

const DAY_MS = 86_400_000;
const PRICES = { pricing: { currency: 'EUR' }, nodePools: [{ name: 'main', selector: 'pool=main', hourlyPrice: 2 }] };
const NODES = ['a', 'b'].map((name) => node(name, { cpu: '32', memory: '128Gi', labels: { pool: 'main' } }));
const OLD = deployment('old', { namespace: 'blog', workload: { strategy: { type: 'Recreate' } } });

// One more core a day, up to half of the 64 today, with as large a share of the memory.
beforeAll(async () => {
  await server.api.put('/v1/clusters/growing').send({ settings: PRICES, labels: { env: 'prod' } });
  for (let cores = 12; cores <= 32; cores++) {
    const load = pod('p', {
      on: 'a',
      namespace: 'shop',
      cpu: String(cores),
      memory: `${4 * cores}Gi`,
      labels: { team: 'red' },
    });
    const takenAt = new Date(Date.now() - (32 - cores) * DAY_MS).toISOString();
    await server.upload('growing', listOf(...NODES, load, ...running(OLD, ['b'])), { takenAt });
  }
}, 120_000);

describe('the cost', () => {
  test('is split by pool, namespace and label, with the idle apart, and has a history', async () => {
    await open('#/cost?cluster=growing');
    await sees(card('Verdict'), '2,920.00 EUR a month');
    await sees(card('A month, by pool'), 'main 100% of all · 50% idle2,920.00 EUR');
    await sees(card('Where the prices come from'), 'in EUR');
    await field('Cost over time').press('Home');
    await sees(card('History').getByRole('status'), 'All nodes 2,920.00 EURIdle 2,372.50 EUR');

    await visitor.page.getByLabel('Group by').selectOption('namespace');
    await sees(card('A month, by namespace'), /^A month, by namespaceIdle.*1,460.00 EURshop 50% of all1,460.00 EUR/);
    await visitor.page.getByLabel('Group by').selectOption('label');
    await field('Label key').fill('team');
    await sees(card('A month, by team'), /red 50% of all1,460.00 EURNo team/);
  });

  test('is only a lower bound while a node has no price', async () => {
    await server.api.put('/v1/clusters/half').send({ settings: PRICES });
    await server.upload('half', listOf(...NODES, node('stranger')));
    await open('#/cost?cluster=half');
    await sees(card('Verdict'), 'The cost is unknown');
    await sees(card('A month, by pool'), 'No pool 1 node without a priceUnknown');
    await sees(card('Nodes without a price'), '1 node: stranger');
    await visitor.page.getByLabel('Group by').selectOption('zone');
    await sees(card('A month, by zone'), 'At least 2,920.00 EUR');
  });
});

describe('the forecast', () => {
  test('has a band and its error on the past, and follows the form', async () => {
    await open('#/forecast?cluster=growing');
    await sees(card('Verdict'), 'First to run out: cpu in the cluster');
    await sees(card('CPU in the cluster'), /rising by 7 cores a week.*off by 0 cores on average/);
    await field('Demand, past and expected').press('End');
    await sees(card('CPU in the cluster').getByRole('status'), /90% range .* to .*Expected 212 coresLimit 64 cores/);
    await rows('Limits').filter({ hasText: 'Memory in pool main' }).click();
    await sees(card('Memory in pool main'), '128 GiB of 256 GiB');

    await field('Days to look ahead').fill('7');
    await sees(card('Verdict'), 'Nothing runs out');
    await field('Share at which it is full').fill('85');
    await sees(alert(), 'fullAt');
  });

  test('is refused for a thin history', async () => {
    await open('#/forecast?cluster=demo');
    await sees(card('Verdict'), 'No forecastThe history has figures for 1 day');
    expect(await field('Demand, past and expected').count()).toBe(0);
  });
});

describe('the fleet', () => {
  const names = (): Promise<string[]> => card('Clusters').getByRole('link').allTextContents();

  test('is sorted by a column, with the unknown last, and narrowed by labels', async () => {
    await server.api.put('/v1/clusters/bare').send({ settings: {} });
    await open('#/fleet');
    await sees(card('Clusters'), 'bare has no snapshot');
    await click(/^Nodes/);
    expect(await names()).toMatchObject({ 0: 'demo' });
    await click(/^Nodes/);
    const ascending = await names();
    expect([ascending[0], ascending.at(-1)]).toEqual(['growing', 'bare']);
    await field('Labels, such as env=prod').fill('env=prod');
    await card('Clusters').getByRole('link', { name: 'demo' }).waitFor({ state: 'detached' });
    expect(await names()).toEqual(['growing']);
  });

  test('says where a manifest fits, and is not green where that takes a workload down', async () => {
    await open('#/fleet');
    await field('Manifest').fill(JSON.stringify(deployment('big', { cpu: '20' })));
    await click('Check every cluster');
    await sees(card('Each cluster').getByRole('listitem'), /^Yesgrowing: Fits1 of 1 replica placed/);
    await sees(card('Each cluster').getByRole('listitem'), /^Nodemo: Does not fit.*Insufficient cpu/);

    await field('Labels, such as env=prod').fill('env=prod');
    await card('Verdict').waitFor({ state: 'detached' });
    await field('Manifest').press('ControlOrMeta+a');
    await visitor.page.keyboard.press('Delete');
    await visitor.page.keyboard.insertText(JSON.stringify(OLD).replace('app:1', 'app:2'));
    await click('Check every cluster');
    await sees(card('Verdict'), 'Fits on 1 of 1 cluster, but with concerns on 1');
    await sees(card('Each cluster'), 'blog/old goes down');
  });
});
