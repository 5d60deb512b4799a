import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { inRoot } from '../api/support/process.js';
import { demoWorkload, NEW_IMAGE, ON_DELETE, RECREATE, TOO_LARGE } from '../support/demo-manifests.js';
import { manifestOf } from '../support/engine.js';
import { apart, daemonSet, deployment, node, type Raw } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { alert, card, click, field, follow, rows, sees } = visitor;

const EXAMPLE = readFileSync(inRoot('examples/deployment.yaml'), 'utf8');
const urgent = deployment('urgent', {
  cpu: '3500m',
  spec: { priorityClassName: 'system-cluster-critical' },
  replicas: 3,
});

const verdict = (tone: string): Locator => card('Verdict').and(visitor.page.locator(`.${tone}`));
const lines = (): Promise<string[]> => field('Manifest').locator('.cm-line').allTextContents();

async function type(text: string): Promise<void> {
  await field('Manifest').press('ControlOrMeta+a');
  await visitor.page.keyboard.insertText(text);
}

async function check(...objects: Raw[]): Promise<void> {
  await type(manifestOf(...objects));
  await click('Check the fit');
}

async function drop(...files: Buffer[]): Promise<void> {
  const dataTransfer = await visitor.page.evaluateHandle(
    (contents) => {
      const transfer = new DataTransfer();
      for (const bytes of contents) transfer.items.add(new File([Uint8Array.from(bytes)], 'app.yaml'));
      return transfer;
    },
    files.map((file) => [...file]),
  );
  await field('Manifest').dispatchEvent('drop', { dataTransfer });
}

beforeAll(() => server.upload('autoscaled', readFileSync(inRoot('examples/demo-autoscaled.json'))));

test("an update's verdict says what stays Ready", async () => {
  await open('#/fit?cluster=demo');
  await check(demoWorkload('search', {}, TOO_LARGE));
  await sees(verdict('bad'), /Update of Deployment shop\/search: 0 of 3 .* At least 3 pods stay Ready/);
  await check(demoWorkload('search', RECREATE, TOO_LARGE));
  await sees(verdict('bad'), 'It loses all 3 Ready pods for good');
  await check(demoWorkload('postgres', ON_DELETE, NEW_IMAGE));
  await sees(verdict('warn'), 'Fits, with 2 pods left on the old template');
  expect(await card('StatefulSet shop/postgres').innerText()).not.toContain('takes');
  await check(demoWorkload('catalog', RECREATE, NEW_IMAGE));
  await sees(verdict('warn'), 'Deployment shop/catalog goes down');
});

describe('the answer is about the text on screen', () => {
  const small = deployment('web', { replicas: 4, cpu: '750m' });
  const large = deployment('web', { replicas: 40, cpu: '750m' });

  test('after an edit, a change of cluster, and in a saved plan', async () => {
    await open('#/fit?cluster=demo');
    await check(small);
    await sees(verdict('good'), '4 of 4');
    await type(manifestOf(large));
    await card('Verdict').waitFor({ state: 'detached' });
    await field('Cluster').selectOption('autoscaled');
    await sees(visitor.page.getByRole('main'), 'Will it fit?');
    await field('Cluster').selectOption('demo');
    await sees(visitor.page.getByRole('status'), 'has changed');
    expect(await visitor.page.getByRole('button', { name: 'Save and share' }).count()).toBe(0);
    await click('Ask again');
    await click('Save and share');
    await visitor.page.waitForURL(/plans/);
    await sees(verdict('bad'), 'of 40 replicas');
    await sees(rows('Node verdicts'), 'general-1');
  });

  test('when it is asked again after a correction', async () => {
    await open('#/fit?cluster=demo');
    await check(deployment('web', { cpu: 'plenty' }));
    await sees(alert(), 'requests.cpu');
    await type(manifestOf(small));
    await alert().waitFor({ state: 'detached' });
    await click('Ask again');
    await sees(verdict('good'), '4 of 4');
  });

  test("with a hint's change, until that is undone or the text is edited", async () => {
    await open('#/fit?cluster=demo');
    await click('Try an example');
    await sees(card('Verdict'), 'Does not fit');
    const steps = await field('Nodes that each rule removes').getByRole('listitem').allTextContents();
    expect(steps).toEqual(['All nodes6', 'Taints−2', 'Selector and affinity−4', 'Feasible at first0']);
    await click('Try it');
    await sees(verdict('warn'), /changes are assumed.*4 of 4 replicas/);
    await card('What if').getByRole('button', { name: 'Undo' }).click();
    await sees(card('Verdict'), 'Does not fit');
    await click('Try it');
    await check(small);
    await sees(verdict('good'), 'default/web');
  });
});

test('a chart opens on its worst workload, and marks the others', async () => {
  const healthy = Array.from({ length: 10 }, (_, i) => deployment(`fine-${i}`));
  const nowhere = daemonSet('agent', { spec: { nodeSelector: { disk: 'tape' } } });
  await open('#/fit?cluster=demo');
  await check(...healthy);
  await rows('Workloads').nth(2).click();
  await card('Deployment default/fine-2').waitFor();
  await check(...healthy, nowhere, urgent, deployment('huge', { cpu: '64' }));
  await card('Deployment default/huge').waitFor();
  expect((await rows('Workloads').allTextContents()).slice(0, 2)).toEqual([
    expect.stringMatching(/huge.*falls short, \d hints?0 of 1/),
    expect.stringMatching(/urgent.*preempts for good3 of 3/),
  ]);
  await sees(rows('Workloads').filter({ has: visitor.page.locator('.badge.warn') }), /agent.*on no node, 1 hint0 of 0/);
  await rows('Workloads').nth(1).click();
  await sees(card('Preemptions').getByRole('listitem').first(), /Never comes backIts replacement never turns Ready/);
});

test('a namespace with a space after it keeps its quota, and an impossible one is refused', async () => {
  await open('#/fit?cluster=demo');
  await field('Namespace').fill('monitoring ');
  await check({ ...deployment('many', { replicas: 120 }), metadata: { name: 'many' } });
  await sees(card('Deployment monitoring/many'), 'exceeded quota');
  await field('Namespace').fill('Monitoring');
  await click('Check the fit');
  await sees(alert(), 'Expected a namespace');
});

describe("a node's row", () => {
  const rowsOf = (tone: string): Locator => rows('Node verdicts').filter({ has: visitor.page.locator(`.dot.${tone}`) });

  test('names the resource or the rule, and is not red where replicas go', async () => {
    const containers = [{ name: 'app', image: 'app:1', resources: { limits: { 'nvidia.com/gpu': 1 } } }];
    await open('#/fit?cluster=demo');
    await check(deployment('gpu', { spec: { containers } }));
    await sees(rowsOf('bad'), 'Insufficient nvidia.com/gpu: needs 1, the node has none');
    await check(deployment('apart', { replicas: 6, spec: apart('apart') }));
    await sees(rowsOf('good'), 'Takes no more. Pod anti-affinity');
    await check(deployment('refused', { spec: { priorityClassName: 'none' } }));
    await sees(rowsOf('bad'), /The API server refuses the pod: .* no PriorityClass/);
    await sees(field('Nodes that each rule removes'), 'The API server−6');
    await check(urgent);
    await sees(rowsOf('warn'), 'Room is made by preemption');
    expect(await rowsOf('warn').count()).toBe(3);
    await field('Search names and reasons').fill('toleration');
    await rows('Node verdicts').filter({ hasText: 'general-1' }).waitFor({ state: 'detached' });
    expect(await rows('Node verdicts').count()).toBe(2);
  });

  test('is drawn only when in view, and the last is reached by keyboard', async () => {
    await server.upload('wide', listOf(...Array.from({ length: 500 }, (_, index) => node(`node-${1000 + index}`))));
    await open('#/fit?cluster=wide');
    await click('Try an example');
    await visitor.page.getByRole('grid', { name: 'Node verdicts' }).press('End');
    await sees(rows('Node verdicts'), 'node-1499');
    expect(await rows('Node verdicts').count()).toBeLessThan(40);
  });
});

test("the autoscaler's nodes come with their cost, or with the reason that none comes", async () => {
  await open('#/fit?cluster=autoscaled');
  await check(deployment('big', { replicas: 20, cpu: '1' }));
  await sees(card('Verdict'), 'Fits once the autoscaler has added nodes');
  await sees(card('Nodes that the autoscaler adds'), /the bill rises by [\d.]+ USD an hour.*Ready after/);
  await sees(rows('Node verdicts'), 'A new node');
  await check(deployment('huge', { cpu: '4000' }));
  await sees(card('Hints'), /Karpenter adds no node: .*instance type/);
});

describe('the editor', () => {
  test('leads from an error to its line, far below the fold, and keeps what was typed', async () => {
    const manifest = '# A comment\n'.repeat(200) + EXAMPLE.replace('750m', 'plenty');
    const line = manifest.split('\n').findIndex((text) => text.includes('plenty')) + 1;
    await open('#/fit?cluster=demo');
    await type(manifest);
    await visitor.page.keyboard.press('ControlOrMeta+Home');
    await visitor.page.keyboard.press('Control+Enter');
    await sees(alert(), 'requests.cpu');
    await follow('Peak');
    await field('Manifest').waitFor({ state: 'detached' });
    await visitor.page.goBack();
    await click(`Go to line ${line}`);
    await sees(visitor.page.locator('.cm-fault.cm-activeLine'), 'plenty');
    await sees(visitor.page.locator('.cm-lineNumbers'), String(line));
    await visitor.page.keyboard.type('# ');
    await sees(visitor.page.locator('.cm-activeLine'), /^\s+# .*plenty/);
  });

  test('takes dropped files in any encoding, refuses what is not text, and undoes', async () => {
    await open('#/fit?cluster=demo');
    await type('typed: 1');
    await drop(Buffer.from('\uFEFFa: é\r\nb: 2', 'utf16le'), Buffer.from('\uFEFFc: 3'));
    await sees(field('Manifest'), 'c: 3');
    await drop(Buffer.from([0x1f, 0x8b, 8, 0]));
    await sees(alert(), 'app.yaml is not text');
    expect(await lines()).toEqual(['a: é', 'b: 2', '---', 'c: 3']);
    await field('Manifest').press('ControlOrMeta+z');
    expect(await lines()).toEqual(['typed: 1']);
    expect(visitor.page.url()).toContain('#/fit');
  });
});
