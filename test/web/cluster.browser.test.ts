import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { DEMO_DUMP, EXAMPLE_MANIFEST } from '../api/support/dumps.js';
import { deployment, EXPORT_HEADER, node, type NodeOptions, pod, type Raw, running } from '../support/objects.js';
import { tkeNode } from '../support/tke.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { alert, card, click, field, rows, sees } = visitor;

const main = (): Locator => visitor.page.getByRole('main');
const follow = (name: string): Promise<void> => visitor.page.getByRole('link', { name, exact: true }).click();
const tiles = (): Locator => card('Nodes').getByRole('option');
const readyNode = (name: string, options: NodeOptions = {}, status = 'True'): Raw =>
  node(name, { ...options, status: { conditions: [{ type: 'Ready', status }] } });

async function drop(files: Record<string, string>): Promise<void> {
  await visitor.page.getByRole('navigation').waitFor();
  const dataTransfer = await visitor.page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await visitor.page.dispatchEvent('main', 'drop', { dataTransfer });
  await sees(main(), Object.keys(files)[0] ?? '');
}

describe('the totals', () => {
  test('stand beside the nodes that are not Ready and the Pending pods, which are findings too', async () => {
    const nodes = ['a', 'b', 'c', 'd'].map((name) => readyNode(name, {}, name === 'a' ? 'True' : 'Unknown'));
    const waiting = running(
      deployment('web', { cpu: '5' }),
      Array.from({ length: 30 }, () => null),
    );
    const done = pod('done', { on: 'a', namespace: 'jobs', status: { phase: 'Succeeded' } });
    await server.upload('sick', listOf(...nodes, ...waiting, pod('p', { on: 'a', cpu: '3680m' }), done));
    await open('#/cluster?cluster=sick');
    await sees(card('Totals'), /Nodes43 not ReadyPods on them130 more Pending1 more finishedCPU requested23%/);
    await sees(card('Findings'), 'Node dIts kubelet has stopped reporting');
    await sees(card('Findings'), 'It has 30 Pending pods');
  });

  test('say above all that a JSON Lines dump was cut between two lines', async () => {
    const { items } = JSON.parse(DEMO_DUMP) as { items: Raw[] };
    const cut = items.findLastIndex(({ kind }) => kind === 'Pod');
    await server.upload(
      'cut',
      items
        .slice(0, cut)
        .map((item) => `${JSON.stringify(item)}\n`)
        .join(''),
    );
    await open('#/cluster?cluster=cut');
    await sees(card('This dump is partial'), 'Controllers count 1 more pod');
  });

  test('say on which nodes the pod IPs are known, and where they are assumed', async () => {
    await server.upload(
      'addresses',
      listOf(
        tkeNode('a', { type: 'XX9.SMALL2', cpu: '1' }),
        ...['b', 'c', 'd'].map((name) => readyNode(name)),
        pod('p', { on: 'a' }),
      ),
    );
    await open('#/cluster?cluster=addresses');
    await sees(card('Totals'), '1 of an assumed 5, on only 1 of 4 nodes');
    await card('Nodes').getByRole('radio', { name: 'Pod IPs' }).check();
    await sees(tiles(), 'a ≈20%');
    await sees(tiles(), 'b Unknown');
  });
});

describe('an upload', () => {
  test('takes every dropped file, and is not offered to the demo', async () => {
    await open('#/cluster?cluster=demo');
    await sees(card('Findings'), 'StatefulSet shop/postgres');
    await drop({
      'nodes.json': listOf(node('a', { zone: 'east' })),
      'pods.json': listOf(pod('p', { on: 'a', cpu: '1' })),
    });
    expect(await field('Cluster name').inputValue()).toBe('');
    await field('Cluster name').fill('dropped');
    await click(/^Upload$/);
    await sees(rows('Capacity by zone'), /east 1 node25%/);
    await sees(card('History'), 'second snapshot');
  });

  test('takes a folder, without what else lies in it', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'dump-'));
    mkdirSync(join(folder, 'shop'));
    writeFileSync(join(folder, 'nodes.json.gz'), gzipSync(listOf(node('a'))));
    writeFileSync(join(folder, 'shop/pods.json'), `\uFEFF${listOf(pod('p', { on: 'a', cpu: '2' }))}`, 'utf16le');
    writeFileSync(join(folder, 'package.json'), '{}');
    writeFileSync(join(folder, 'shop/web.log'), 'listening');
    try {
      await open('#/cluster?cluster=folder');
      await field('Folder').setInputFiles(folder);
      await sees(main(), /3 files · .* · 1 other file left out/);
      await click(/^Upload$/);
      await sees(card('Totals'), 'CPU requested50%');
    } finally {
      rmSync(folder, { recursive: true });
    }
  });

  test('to the wrong cluster is doubted, and leaves no trace once it is deleted', async () => {
    await open('#/cluster?cluster=demo');
    await drop({ 'dump.json': listOf(node('other')) });
    await field('Cluster name').fill('demo');
    await click(/^Upload$/);
    await sees(card('Is this the right cluster?'), 'shares none');
    await click('Delete this upload');
    await click('Delete for good');
    await sees(card('Totals'), 'Nodes6');
    await sees(card('History'), 'second snapshot');
  });

  test('that fails after a change of view is reported, and its file is kept', async () => {
    await open('#/cluster?cluster=demo');
    await drop({ 'short.json': listOf(node('a')).slice(0, -9) });
    await field('Cluster name').fill('broken');
    const hasLeft = visitor.page.waitForURL(/plans/);
    await visitor.page.route('**/snapshots', (route) => hasLeft.then(() => route.continue()));
    await click(/^Upload$/);
    await follow('Plans');
    await sees(alert(), /The upload failed.*short\.json.*The text is cut off/);
    await server.api.get('/v1/clusters/broken/snapshots/latest').expect(404);
    await follow('Back to the upload');
    await sees(main().locator('label'), 'short.json');
  });

  test('can be cancelled, and sent again', async () => {
    await open('#/upload?cluster=hesitant');
    await drop({ 'dump.json': listOf(node('a')) });
    await visitor.page.route('**/snapshots', () => undefined, { times: 1 });
    const sent = visitor.page.waitForRequest('**/snapshots');
    await click(/^Upload$/);
    await sent;
    await click('Cancel');
    await sees(alert(), 'You cancelled the upload');
    await server.api.get('/v1/clusters/hesitant/snapshots/latest').expect(404);
    await click(/^Upload$/);
    await sees(card('Totals'), 'Nodes1');
  });

  test('of a manifest is told so, until another file is picked', async () => {
    await open('#/upload?cluster=mistaken');
    await drop({ 'deployment.yaml': EXAMPLE_MANIFEST });
    await click(/^Upload$/);
    await sees(alert(), 'looks like a manifest');
    await drop({ 'dump.json': listOf(node('a')) });
    expect(await alert().count()).toBe(0);
  });
});

test('the history shows a cluster that doubles, what changed, and the way to an older snapshot', async () => {
  const dumpOf = (...names: string[]): string =>
    listOf(...names.map((name) => node(name)), ...running(deployment('web', { cpu: '1' }), names));
  await server.upload('doubled', dumpOf('a'), { takenAt: '2025-03-01T12:00:00Z' });
  await server.upload('doubled', dumpOf('a', 'b'));
  await open('#/history?cluster=doubled');
  await sees(card('History'), 'From 1 of 4 cores on 1 node to 2 of 8 cores on 2 nodes');
  await sees(field('nodes that differ'), '1 node differsAddedb');
  await sees(field('workloads that differ'), /default\/webreplicas 1 → 2/);

  await field('CPU over time').hover({ position: { x: 5, y: 50 } });
  await sees(card('History').getByRole('status'), /Mar 1, 2025.*Allocatable 4 coresRequested 1 core25%/);
  await field('CPU over time').click({ position: { x: 5, y: 50 } });
  await sees(card('What changed'), 'No older snapshot');
  await follow('Ask about this snapshot');
  await sees(card('Totals'), '1 of 4 cores');
  expect(await tiles().count()).toBe(1);
});

describe('the heat map', () => {
  test('leads by keyboard to a drain', async () => {
    await open('#/cluster?cluster=demo');
    await card('Nodes').getByRole('radio', { name: 'Memory' }).check();
    await visitor.page.getByRole('option', { name: 'general-1' }).focus();
    for (const key of ['ArrowDown', 'ArrowRight', 'Tab', 'Enter']) await visitor.page.keyboard.press(key);
    await sees(main(), 'kubectl drain memory-2 --ignore-daemonsets');
  });

  test('of many nodes is sorted and searched, and tells overfull from full', async () => {
    const nameOf = (index: number): string => `gke-production-default-pool-3f2a9c1b-n${100 + index}`;
    const nodes = Array.from({ length: 60 }, (_, index) => readyNode(nameOf(index)));
    await server.upload(
      'many',
      listOf(...nodes, pod('p', { on: nameOf(51), cpu: '3600m' }), pod('q', { on: nameOf(57), cpu: '5080m' })),
    );
    await open('#/cluster?cluster=many');
    await visitor.page.getByRole('radio', { name: 'Fullest first' }).check();
    await field('Name, pool, zone, type or state').fill('n15');
    await sees(card('Nodes'), '10 of 60 nodes');
    expect((await tiles().allTextContents()).slice(0, 2)).toEqual(['…3f2a9c1b-n157 127%', '…3f2a9c1b-n151 90%']);
    const [overfull, full] = await tiles().evaluateAll((all) =>
      all.map((tile) => getComputedStyle(tile).backgroundColor),
    );
    expect(overfull).not.toBe(full);
  });

  test('shows names as text', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    await server.upload(
      'markup',
      listOf(EXPORT_HEADER, node(markup, { zone: markup }), node('b'), ...running(deployment('web'), [markup])),
    );
    await open('#/cluster?cluster=markup');
    await sees(rows('Capacity by zone'), markup);
    await visitor.page.getByRole('option', { name: markup }).click();
    await follow('Plan its drain');
    await sees(main(), 'a real node cannot have the name');
    expect(await visitor.page.locator('img').count()).toBe(0);
  });
});
