import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { DEMO_SETTINGS } from '../api/support/dumps.js';
import { inRoot } from '../api/support/process.js';
import { useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { card, click, field, rows, sees } = visitor;

const blocks = (bar: string, fate: string) => field(bar).locator(`.${fate}`).allTextContents();
const main = () => visitor.page.getByRole('main');

async function save() {
  await click('Save and share');
  await field('Link to this plan').waitFor();
}

async function expectToFitPhone() {
  await visitor.page.setViewportSize({ width: 375, height: 800 });
  expect(await visitor.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
}

beforeAll(async () => {
  await server.upload('autoscaled', readFileSync(inRoot('examples/demo-autoscaled.json')));
  await server.api.put('/v1/clusters/priced').send({ settings: DEMO_SETTINGS });
  await server.upload('priced', readFileSync(inRoot('examples/demo-cluster.json')));
});

describe('a scale-down', () => {
  test('shows why each node stays or goes, and a way out can be tried and saved', async () => {
    await open('#/scale-down?cluster=autoscaled');
    await sees(main(), /0\.554 USDNow 0\.864 USD/);
    expect(await blocks('Now', 'goes')).toEqual(['general-1', 'general-4']);
    expect(await blocks('After', 'comes')).toEqual(['c6i.xlarge']);
    await sees(card('Nodes that go'), /general-4Empty/);
    await sees(card('Nodes that stay'), /general-3.*shop\/ledger/);

    await click(/^Try it: Loosen the budget shop\/ledger/);
    await sees(card('Nodes that go'), 'general-3');
    await save();
    await sees(card('Nodes that go'), 'general-3');
    expect(await visitor.page.getByRole('button', { name: /^Try it/ }).count()).toBe(0);
    await expectToFitPhone();
  });

  test('without an autoscaler leads to consolidation, which counts nodes where it has no prices', async () => {
    await open('#/scale-down?cluster=demo');
    await visitor.follow('See which nodes you could remove yourself.');
    await click('Find a plan');
    await sees(field('Lower bound'), /No plan gets below \d nodes/);
    await sees(main(), 'Not every node has a price');
  });
});

describe('a consolidation', () => {
  test('shows the nodes before and after, with its saving, bound and steps', async () => {
    const { body } = await server.api.post('/v1/clusters/priced/consolidate').send({}).expect(200);
    await open('#/consolidate?cluster=priced');
    await click('Find a plan');
    await save();

    await sees(main(), `Saving a month${(body.hourlySavings * 730).toFixed(2)} USD`);
    expect(await blocks('Now', 'goes')).toEqual(body.nodesRemoved);
    const [now, after] = await Promise.all(
      ['Now', 'After'].map((bar) =>
        field(bar)
          .locator('.block')
          .evaluateAll((all) => all.reduce((sum, it) => sum + it.getBoundingClientRect().width, 0)),
      ),
    );
    expect(Number(after) / Number(now)).toBeCloseTo(body.hourlyCostAfter / body.hourlyCostBefore);
    await sees(field('Lower bound'), 'USD an hour');
    await sees(field('Cordon'), `kubectl cordon ${body.nodesRemoved.join(' ')}`);
    await sees(card('Nodes that stay'), /memory-1.*Room needed/);
    await expectToFitPhone();
  });

  test('is held to a selector, a minimum and named types, and comes into view on a phone', async () => {
    await visitor.page.setViewportSize({ width: 375, height: 800 });
    await open('#/consolidate?cluster=priced');
    await field('And only those with').fill('kubernetes.io/hostname!=general-1');
    await field('np-general0 (4 nodes)').fill('3');
    await field('Allow new nodes of any priced type').uncheck();
    await rows('Types to compare').filter({ hasText: 'S5.MEDIUM4' }).click();
    const sent = visitor.page.waitForRequest('**/consolidate');
    await click('Find a plan');
    expect((await sent).postDataJSON()).toMatchObject({
      selector: 'kubernetes.io/hostname!=general-1',
      minNodes: [{ pool: 'np-general0', nodes: 3 }],
      candidates: [{ instanceType: 'S5.MEDIUM4' }],
    });
    expect((await card('Verdict').boundingBox())?.y).toBeLessThan(800);
    await sees(card('Nodes that stay'), 'general-1');
  });

  test('keeps a node that must stay, and can be cancelled', async () => {
    await open('#/consolidate?cluster=priced');
    await rows('Nodes to pick').filter({ hasText: 'general-2' }).click();
    // The request is left unanswered, as a long search would leave it.
    await visitor.page.route('**/consolidate', () => undefined, { times: 1 });
    await click('Find a plan');
    await click('Cancel');
    await click('Ask again');
    await sees(card('Nodes that stay'), /general-2Protected/);
  });
});

test("a pool's move compares types, and has the plan of each", async () => {
  await open('#/migrate?cluster=priced');
  await rows('Types to compare').filter({ hasText: 'S5.MEDIUM4' }).click();
  await field('Search instance types').fill('s5.small2');
  await rows('Types to compare').filter({ hasText: 'S5.MEDIUM4' }).waitFor({ state: 'detached' });
  await rows('Types to compare').filter({ hasText: 'S5.SMALL2' }).click();
  await click('Compare');
  await save();

  await sees(card('Types'), /S5\.LARGE8Now4 nodes in 3 zonesCost an hour0\.80 USD/);
  await sees(card('Moving to S5.MEDIUM4'), /Add \d+ nodes: \d+ in ap-guangzhou-3/);
  await sees(rows('Timeline'), /shop\/mailer 0 of 1 at worst/);
  await sees(field('Wave 1'), 'of S5.MEDIUM4 now');
  await sees(card('Pods that their disks pin'), 'shop/postgres-0');

  await visitor.page.getByRole('radio', { name: 'S5.SMALL2' }).check();
  await card('Moving to S5.SMALL2').locator('.notice.bad').waitFor();
  expect(await card('To do it').count()).toBe(0);
  await expectToFitPhone();
});
