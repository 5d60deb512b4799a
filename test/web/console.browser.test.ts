import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { inRoot } from '../api/support/process.js';
import { useServer } from '../api/support/server.js';
import { EXPORT_HEADER, budget, deployment, node, pod, type Raw, running } from '../support/objects.js';
import { useVisitor } from './visitor.js';

const TOKEN = 'the-admin-token-of-the-browser-tests';
const server = useServer({ STOWAGE_TOKEN: TOKEN });
const visitor = useVisitor(server);
const { card, click, rows, sees } = visitor;

const listOf = (...items: Raw[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
const open = (route: string) => visitor.signIn(TOKEN, route);
const field = (label: string) => visitor.page.getByLabel(label, { exact: true });
const alert = () => visitor.page.getByRole('alert');

beforeAll(() => server.upload('demo', readFileSync(inRoot('examples/demo-cluster.json'))));

describe('the page', () => {
  test('needs no token, and loads only its own files', async () => {
    const page = await server.as(undefined).api.get('/').expect(200);
    expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    const script = /assets\/[\w-]+\.js/.exec(page.text)?.[0];
    await server
      .as(undefined)
      .api.get(`/${script}`)
      .expect('Cache-Control', /immutable/);
    await server.api.get('/assets/main.js').expect(404);
  });

  test('turns a wrong token down, keeps a right one over a reload, and forgets it on signing out', async () => {
    await visitor.signIn('wrong');
    await sees(alert(), 'The token is unknown');
    await field('Token').fill(TOKEN);
    await click('Sign in');
    await card('Nodes').waitFor();
    await visitor.page.reload();
    await click('Sign out');
    await field('Token').waitFor();
    expect(await visitor.page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test("asks for a token again once a reader's is revoked", async () => {
    const { id, secret } = (await server.api.post('/v1/tokens').send({ name: 'reader', role: 'READ' })).body;
    await visitor.signIn(secret, '#/upload');
    await sees(visitor.page.getByRole('main'), 'needs a token with the UPLOAD role');
    await server.api.delete(`/v1/tokens/${id}`);
    await visitor.page.getByRole('link', { name: 'Plans' }).click();
    await field('Token').waitFor();
  });

  test('lets a reader plan a drain, and not save it', async () => {
    const { secret } = (await server.api.post('/v1/tokens').send({ name: 'planner', role: 'READ' })).body;
    await visitor.signIn(secret, '#/drain?cluster=demo&node=general-1');
    const save = card('Verdict').getByRole('button', { name: 'Save and share' });
    expect(await save.isDisabled()).toBe(true);
    expect(await save.getAttribute('title')).toContain('UPLOAD role');
  });

  test('says when the server is out of reach, and tries again', async () => {
    await open('#/fit?cluster=demo');
    await field('Manifest').waitFor();
    await visitor.page.context().setOffline(true);
    await click('Try an example');
    await sees(alert(), 'The server did not answer');
    await visitor.page.context().setOffline(false);
    await click('Try again');
    await sees(card('Verdict'), 'Does not fit');
  });

  test("follows the system's theme until it is switched", async () => {
    const background = () => visitor.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await open('#/max-pods');
    const light = await background();
    await visitor.page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);
    await click('Switch between light and dark');
    await visitor.page.reload();
    expect(await background()).toBe(light);
  });
});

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

test('the calculator tells slots from addresses', async () => {
  await open('#/max-pods');
  await field('Instance type').fill('S5.SMALL2');
  await sees(card('Verdict'), /^5 pods a nodeAddresses run out/);
  await visitor.page.getByLabel('Network mode').selectOption('GlobalRouter');
  await sees(card('Verdict'), /^61 pods a node/);
});
