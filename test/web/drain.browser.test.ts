import { describe, expect, test } from '@jest/globals';
import { budget, deployment, node } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { card, click, field, rows, sees } = visitor;

describe('a drain', () => {
  test('is picked by keyboard, charted, saved and opened from its link', async () => {
    await open('#/drain?cluster=demo');
    for (const key of ['ArrowDown', 'Space'])
      await visitor.page.getByRole('grid', { name: 'Nodes to pick' }).press(key);
    await sees(card('Verdict'), 'Completes in 1m 1s');
    await visitor.page
      .getByRole('gridcell', { name: /turned down 6 times with 429, then terminates from 30s/ })
      .waitFor();
    await sees(rows('Timeline'), '5 of 6 at worst');
    await sees(card('Timeline'), 'shop/web starts in 12s, as its pods did, and stops in 30s');
    expect(await rows('Timeline').locator('.rejection').count()).toBe(9);

    await click('Save and share');
    const link = await field('Link to this plan').locator('code').innerText();
    await visitor.page.goto('about:blank');
    await visitor.page.goto(link.replace(/\?.*/, ''));
    await sees(card('Verdict'), 'Completes in 1m 1s');
    await visitor.page.getByRole('link', { name: 'Plans' }).click();
    await sees(card('Saved plans').getByRole('row'), 'drainCompleted');
  });

  test("shows a blocker, and one click tries the blocker's fix", async () => {
    await server.upload(
      'held',
      listOf(node('a'), node('b'), ...running(deployment('web'), ['a']), budget('web', { minAvailable: 1 })),
    );
    await open('#/drain?cluster=held&node=a');
    await sees(card('Verdict'), 'Blocked');
    await sees(card('Blockers'), 'default/web');
    await sees(rows('Timeline'), 'Stays on a');
    await click('Try it');
    await sees(card('Verdict'), 'Completes');
    await click('Save and share');
    await card('Saved drain plan').waitFor();
    await sees(card('Verdict'), 'Completes');
  });

  test('follows its flags', async () => {
    await open('#/drain?cluster=demo&node=general-1');
    await field('--ignore-daemonsets').uncheck();
    await sees(card('Verdict'), 'Refused');
  });
});

test('an upgrade of one pool is shown wave by wave, and saved', async () => {
  await open('#/upgrade?cluster=demo');
  await field('Name, pool, zone or version').fill('general');
  await click('Pick all 4');
  await sees(card('Verdict'), '4 nodes in 4 waves');
  await field('Zoom').selectOption({ index: 2 });
  await rows('Timeline').filter({ hasText: 'Wave 1' }).waitFor({ state: 'detached' });
  await sees(rows('Timeline'), 'Wave 2');
  await click('Save and share');
  await card('Saved upgrade plan').waitFor();
  await sees(rows('Timeline'), 'Wave 4');
  await sees(field('Command'), 'kubectl uncordon general-1');
});
