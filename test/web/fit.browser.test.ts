import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { inRoot } from '../api/support/process.js';
import { deployment, node } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { alert, card, click, field, rows, sees } = visitor;

describe('a fit', () => {
  test('shows the nodes that an autoscaler adds', async () => {
    await server.upload('autoscaled', readFileSync(inRoot('examples/demo-autoscaled.json')));
    await open('#/fit?cluster=autoscaled');
    await visitor.page.getByLabel('Manifest').fill(JSON.stringify(deployment('big', { replicas: 20, cpu: '1' })));
    await click('Check the fit');
    await sees(card('Verdict'), 'Fits after scale up');
    await sees(card('Nodes that the autoscaler adds'), 'Ready after');
  });

  test("shows what each rule removes, and one click tries a hint's change", async () => {
    await open('#/fit?cluster=demo');
    await click('Try an example');
    await sees(card('Verdict'), 'Does not fit');
    expect(await field('Nodes that each rule removes').getByRole('listitem').allTextContents()).toEqual([
      'All nodes6',
      'Taints−2',
      'Selector and affinity−4',
      'Feasible0',
    ]);
    await field('Search names and reasons').fill('toleration');
    await rows('Node verdicts').filter({ hasText: 'general-1' }).waitFor({ state: 'detached' });
    expect(await rows('Node verdicts').count()).toBe(2);

    await click('Try it');
    await sees(card('Verdict'), 'Fits4 of 4 replicas');
    await click('Save and share');
    await sees(visitor.page.getByRole('main'), 'This answer assumes 1 change');
    await visitor.page.goBack();
    await click('Undo');
    await sees(card('Verdict'), 'Does not fit');
  });

  test('names the fault in a manifest, and keeps what was typed', async () => {
    const manifest = readFileSync(inRoot('examples/deployment.yaml'), 'utf8').replace('750m', 'plenty');
    await open('#/fit?cluster=demo');
    await field('Manifest').fill(manifest);
    await visitor.page.keyboard.press('Control+Enter');
    await sees(alert(), 'requests.cpu');
    await visitor.page.getByRole('link', { name: 'Plans' }).click();
    await field('Manifest').waitFor({ state: 'detached' });
    await visitor.page.goBack();
    expect(await field('Manifest').inputValue()).toBe(manifest);
  });

  test('draws only the rows in view, and reaches the last by keyboard', async () => {
    await server.upload('wide', listOf(...Array.from({ length: 500 }, (_, index) => node(`node-${1000 + index}`))));
    await open('#/fit?cluster=wide');
    await click('Try an example');
    await visitor.page.getByRole('grid', { name: 'Node verdicts' }).press('End');
    await sees(rows('Node verdicts'), 'node-1499');
    expect(await rows('Node verdicts').count()).toBeLessThan(40);
  });
});

test('the calculator tells slots from addresses', async () => {
  await open('#/max-pods');
  await field('Instance type').fill('S5.SMALL2');
  await sees(card('Verdict'), /^5 pods a nodeAddresses run out/);
  await visitor.page.getByLabel('Network mode').selectOption('GlobalRouter');
  await sees(card('Verdict'), /^61 pods a node/);
});
