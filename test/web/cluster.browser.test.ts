import { describe, expect, test } from '@jest/globals';
import { EXPORT_HEADER, deployment, node, pod } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { alert, card, click, field, rows, sees } = visitor;

describe('a cluster', () => {
  async function drop(dump: string) {
    await visitor.page.getByRole('navigation').waitFor();
    const dataTransfer = await visitor.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'dump.json'));
      return transfer;
    }, dump);
    await visitor.page.dispatchEvent('main', 'drop', { dataTransfer });
  }

  test('is added by dropping a dump, and its history starts with the second', async () => {
    await open('#/cluster?cluster=demo');
    await sees(card('Findings'), 'StatefulSet shop/postgres');
    await drop(listOf(node('a', { zone: 'east' }), pod('p', { on: 'a', cpu: '1' })));
    await field('Cluster name').fill('dropped');
    await click(/^Upload$/);
    await sees(rows('Capacity by zone'), /east 1 node25%/);
    await sees(card('History'), 'second snapshot');

    await drop(listOf(node('a', { zone: 'east' }), pod('p', { on: 'a', cpu: '3' })));
    await click(/^Upload$/);
    await sees(card('History'), 'CPU 25% to 75%');
  });

  test('is not added from a dump that is cut short', async () => {
    await open('#/cluster?cluster=broken');
    await field('Dump').setInputFiles({
      name: 'dump.json',
      mimeType: '',
      buffer: Buffer.from(listOf(node('a')).slice(0, -9)),
    });
    await click(/^Upload$/);
    await sees(alert(), 'The text is cut off');
    await server.api.get('/v1/clusters/broken/snapshots/latest').expect(404);
  });

  test('has a heat map that leads by keyboard to a drain', async () => {
    await open('#/cluster?cluster=demo');
    await visitor.page.getByRole('radio', { name: 'Memory' }).check();
    await visitor.page.getByRole('option', { name: 'general-1' }).focus();
    for (const key of ['ArrowDown', 'ArrowRight', 'Tab', 'Enter']) await visitor.page.keyboard.press(key);
    await sees(field('Command'), 'kubectl drain memory-2 --ignore-daemonsets');
  });

  test('shows its names as text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    await server.upload(
      'markup',
      listOf(EXPORT_HEADER, node(markup, { zone: markup }), node('b'), ...running(deployment('web'), [markup])),
    );
    await open('#/cluster?cluster=markup');
    await sees(rows('Capacity by zone'), markup);
    await visitor.page.getByRole('option', { name: markup }).click();
    await visitor.page.getByRole('link', { name: 'Plan its drain' }).click();
    await sees(field('Command'), 'a real node cannot have the name');
    expect(await visitor.page.locator('img').count()).toBe(0);
  });
});
