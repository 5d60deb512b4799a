import { beforeAll, describe, expect, test } from '@jest/globals';
import type { Route } from 'playwright-core';
import { dumpOf } from '../api/support/dumps.js';
import { ENDLESS_CHANGES, SLOW_CONSOLIDATION, untilLoad } from '../api/support/long-work.js';
import { eventually } from '../api/support/process.js';
import { deployment, node, pod, running } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole({ STOWAGE_JOB_POLL_SECONDS: '0.5' });
const { alert, card, click, field, follow, sees } = visitor;

/** With one namespace only, a snapshot counts as partial. */
const elsewhere = pod('hopeless', { namespace: 'other', cpu: '1000' });
const web = running(deployment('web', { cpu: '1500m' }), ['a', 'b']);

beforeAll(() => server.upload('large', dumpOf(3000)));

describe('any question', () => {
  test('takes what-if changes from a form, and its plan tells them in words', async () => {
    await server.upload('tight', listOf(elsewhere, node('a', { cpu: '2' }), node('b', { cpu: '2' }), ...web));
    await open('#/drain?cluster=tight&node=a');
    await sees(card('Verdict'), 'do not recover');

    await click('What if');
    await field('Or like the node').fill('c');
    await visitor.page.keyboard.press('Enter');
    await sees(alert(), /"c"/);
    await field('Or like the node').fill('b');
    await alert().waitFor({ state: 'detached' });
    await click('Assume it');
    await sees(card('Verdict'), 'but changes are assumed');

    await click('Save and share');
    await sees(card('Saved plan'), /Drain of a.*Add 1 node like b/);
    await follow('Plans');
    await sees(card('Saved plans').getByRole('listitem'), /^CautionDrain of a.*assumedAdd 1 node like b/);
    await visitor.page.goto(`${server.url}/#/drain?cluster=tight&node=a`);
    await click('Drop: Add 1 node like b');
    await sees(card('Verdict'), 'do not recover');
  });

  test('takes a manifest as a change, in an editor that leads to its faults', async () => {
    await open('#/drain?cluster=demo&node=general-1');
    await click('What if');
    await card('Assume a change').getByRole('combobox', { name: 'Change' }).selectOption('apply');
    await field('Objects to apply').fill(JSON.stringify(deployment('extra', { cpu: 'plenty' }), null, 1));
    await click('Assume it');
    await click('Go to line');
    await sees(visitor.page.locator('.cm-fault.cm-activeLine'), 'plenty');
    // Typing over coloured text must not breach the page's policy on styles.
    await visitor.page.keyboard.press('ControlOrMeta+a');
    await visitor.page.keyboard.insertText(JSON.stringify(deployment('extra')));
    await visitor.page.keyboard.press('Control+Enter');
    await sees(field('Assumed changes'), 'Apply a manifest');
  });

  test('can be asked of an older snapshot, which the links keep', async () => {
    const takenAt = new Date(Date.now() - 3.5 * 86_400_000).toISOString();
    const { id } = await server.upload(
      'grown',
      listOf(elsewhere, node('a', { cpu: '2' }), node('b', { cpu: '2' }), ...web),
      { takenAt },
    );
    await server.upload('grown', listOf(elsewhere, node('a'), node('b'), ...web));
    await open('#/drain?cluster=grown&node=a');
    await sees(card('Verdict'), 'every replacement is Ready');
    await field('Snapshot').selectOption(id);
    await sees(card('Verdict'), /do not recover.*Snapshot taken 3 days ago/);
    await follow('Fit');
    expect(await field('Snapshot').inputValue()).toBe(id);
  });

  test('shows progress while it is a job, and Cancel ends the job', async () => {
    await visitor.page.route('**/large/drain', (route) =>
      route.continue({
        headers: { ...route.request().headers(), prefer: 'respond-async' },
        postData: { ...route.request().postDataJSON(), changes: ENDLESS_CHANGES },
      }),
    );
    const polled = visitor.page.waitForResponse(/v1\/jobs\//);
    await open('#/drain?cluster=large&node=node-0');
    await polled;
    await field('Progress').waitFor();
    await click('Cancel');
    await sees(visitor.page.getByRole('status'), 'The question was cancelled');
    await eventually('it is cancelled', async () => (await server.get('/v1/jobs')).items[0].state === 'CANCELLED', 10);

    await visitor.page.unrouteAll();
    await visitor.page.route('**/large/drain', (route) =>
      route.continue({ headers: { ...route.request().headers(), prefer: 'respond-async' } }),
    );
    await click('Ask again');
    await sees(card('Verdict'), 'The drain of node-0');
  });
});

test('a consolidation that is cancelled shows what it has found so far', async () => {
  await visitor.page.route('**/large/consolidate', (route) =>
    route.continue({
      headers: { ...route.request().headers(), prefer: 'respond-async' },
      postData: { ...route.request().postDataJSON(), ...SLOW_CONSOLIDATION },
    }),
  );
  await open('#/consolidate?cluster=large');
  await click('Find a plan');
  await untilLoad(server, 1, 0);
  await visitor.page.waitForResponse(/v1\/jobs\//);
  await sees(visitor.page.getByRole('main'), 'Working it out');
  await click('Cancel');
  await sees(card('Verdict'), 'The search was stopped');
});

test('a drain that completes and takes a service down is not listed as safe', async () => {
  await server.upload('single', listOf(elsewhere, node('a'), node('b'), ...running(deployment('cache'), ['a'])));
  await server.ask('single', 'drain', { nodes: ['a'], save: true });
  await server.ask('single', 'resilience', { save: true });
  await open('#/plans?cluster=single');
  await sees(card('Saved plans').getByRole('listitem'), /^CautionDrain of a.*but Deployment default\/cache goes down/);
  await follow('Loss of each node');
  await sees(card('Verdict'), 'Without a: Deployment default/cache has no Ready pod');
});

describe('the settings', () => {
  const save = (title: string): Promise<void> => card(title).getByRole('button', { name: 'Save' }).click();

  test('change one at a time, and the others stay, whoever set them', async () => {
    const template = { instanceType: 'S5.LARGE8' };
    const settings = { featureGates: { Old: true }, nodePools: [{ name: 'a.b', minNodes: 1, template }] };
    await server.api
      .put('/v1/clusters/set')
      .send({ settings, labels: { team: 'x' } })
      .expect(200);
    await open('#/settings?cluster=set');
    await field('Feature gates').fill('New=false');
    await server.api.patch('/v1/clusters/set/settings').send({ kubernetesVersion: 'v1.33.0' }).expect(200);
    await save('Control plane');
    await sees(card('Control plane'), 'Saved.');

    await field("The cluster's labels").fill('env=prod');
    await save('Labels');
    await sees(card('Labels'), 'Saved.');

    await click('Edit a.b');
    await field('Fewest nodes').fill('');
    await field('Most nodes').fill('many');
    await save('Node pools');
    await sees(alert(), 'Most nodes: Expected a whole number');
    await field('Most nodes').fill('7');
    await save('Node pools');
    await sees(card('Node pools'), 'Most nodes: 7');

    const stored = await server.get('/v1/clusters/set');
    expect(stored.labels).toEqual({ env: 'prod' });
    expect(JSON.parse(JSON.stringify(stored.settings, (_, value) => value ?? undefined))).toEqual({
      kubernetesVersion: 'v1.33.0',
      featureGates: { New: false },
      nodePools: [{ name: 'a.b', maxNodes: 7, template }],
    });
  });

  test('are sent once, however often Enter is pressed', async () => {
    const held: Route[] = [];
    await visitor.page.route('**/labels', (route) => void held.push(route));
    await open('#/settings?cluster=demo');
    await field("The cluster's labels").fill('env=test');
    const sent = visitor.page.waitForRequest('**/labels');
    for (const key of ['Enter', 'Enter', 'Control+Enter']) await visitor.page.keyboard.press(key);
    await sent;
    await held[0]?.continue();
    await sees(card('Labels'), 'Saved.');
    expect(held).toHaveLength(1);
  });

  test('can be read, and not changed, below the ADMIN role', async () => {
    const { secret } = (await server.api.post('/v1/tokens').send({ name: 'uploader', role: 'UPLOAD' })).body;
    await visitor.signIn(secret, '#/settings?cluster=demo');
    expect(await field('Currency').isDisabled()).toBe(true);
    expect(await visitor.page.getByRole('button', { name: /Save|Add/ }).count()).toBe(0);
  });
});
