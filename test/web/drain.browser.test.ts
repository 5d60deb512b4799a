import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { inRoot } from '../api/support/process.js';
import { budget, deployment, node, pod, type Raw, running } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { card, click, field, rows, sees } = visitor;

const choose = (name: string, value: string) => visitor.page.getByRole('combobox', { name }).selectOption(value);
const bar = (words: RegExp) => visitor.page.getByRole('gridcell', { name: words }).first().waitFor();
const toneOfVerdict = () => card('Verdict').getAttribute('class');

/** Opens a view of a new cluster. A second namespace keeps its dump from looking partial. */
async function openWith(route: string, ...objects: (Raw | Raw[])[]) {
  const cluster = new URLSearchParams(route.split('?')[1]).get('cluster') ?? '';
  const bystander = pod('done', { namespace: 'kube-system', on: 'a', status: { phase: 'Succeeded' } });
  await server.upload(cluster, listOf(...objects.flat(), bystander));
  await open(route);
}

async function upgradeGeneralPool() {
  await open('#/upgrade?cluster=demo');
  await choose('Pool', 'np-general0');
  await click('Pick all 4');
  await sees(card('Verdict'), 'The upgrade of 4 nodes completes');
}

describe('a drain', () => {
  test('is picked by keyboard, charted, saved and opened from its link', async () => {
    await open('#/drain?cluster=demo');
    for (const key of ['ArrowDown', 'Space'])
      await visitor.page.getByRole('grid', { name: 'Nodes to pick' }).press(key);
    await sees(card('Verdict'), 'completes in 1m1s');
    await bar(/turned down 6 times with 429, then terminates from 30s/);
    await sees(rows('Timeline'), '5 of 6 at worst');
    await sees(card('Timeline'), 'shop/web starts in 12s, as its pods did, and stops in 30s');
    expect(await rows('Timeline').locator('.rejection').count()).toBe(9);

    await click('Save and share');
    const link = await field('Link to this plan').locator('code').innerText();
    await visitor.page.goto('about:blank');
    await visitor.page.goto(link.replace(/\?.*/, ''));
    await sees(card('Verdict'), 'completes in 1m1s');
    await sees(rows('Timeline'), '5 of 6 at worst');
  });

  test('that is refused on one node tells of the other, and a tried flag stays in the form', async () => {
    const objects = [node('a'), node('b'), node('c'), pod('bare', { on: 'a' }), running(deployment('web'), ['b', 'c'])];
    await openWith('#/drain?cluster=bare&node=a&node=b', ...objects);
    await sees(card('Verdict'), /partly refused.*a is refused; b is drained/);

    await click('Try it');
    await sees(field('Command'), '--force');
    expect(await field('--force').isChecked()).toBe(true);
    await field('Timeout (s)').pressSequentially('60.5', { delay: 20 });
    await sees(field('Command'), '--force --timeout=60.5s');
    await click('Undo');
    await sees(card('Verdict'), 'partly refused');
    expect(await field('--force').isChecked()).toBe(false);

    await field('Timeout (s)').fill('1,5');
    await sees(visitor.page.getByRole('main'), 'Give a number');
    await sees(visitor.alert(), 'timeoutSeconds');
  });

  test('is not green where a workload has no Ready pod for a while', async () => {
    await openWith('#/drain?cluster=down&node=a', node('a'), node('b'), running(deployment('web'), ['a', 'a']));
    await sees(rows('Timeline'), '0 of 2 at worst');
    await sees(card('Harm'), /default\/webDown for/);
    expect(await toneOfVerdict()).toContain('warn');
  });

  test('names a pod that returns to its node as the cause', async () => {
    const spec = { tolerations: [{ operator: 'Exists' }] };
    await openWith('#/drain?cluster=back&node=a', node('a'), running(deployment('web', { spec }), ['a']));
    await sees(card('Verdict'), /come back to a drained node.*tolerates the cordon/);
  });

  test('tells a 500 from a 429, and labels a preempted pod', async () => {
    const overlapping = { ...budget('held', { minAvailable: 0 }), metadata: { name: 'other', namespace: 'default' } };
    await openWith(
      '#/drain?cluster=marks&node=a',
      [node('a'), node('b'), budget('held', { minAvailable: 0 }), overlapping],
      running(deployment('held'), ['a']),
      { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' }, value: 100 },
      running(deployment('web', { cpu: '3', spec: { priorityClassName: 'high', priority: 100 } }), ['a']),
      running(deployment('batch', { cpu: '3' }), ['b']),
    );
    await bar(/default\/held-0 on a gets the error 500, which is not retried/);
    expect(await rows('Timeline').locator('.api-error').count()).toBe(1);
    expect(await rows('Timeline').locator('.rejection, .waiting').count()).toBe(0);
    await sees(rows('Timeline'), /default\/batch 0Preempted/);
  });

  test("zooms to a node's own pods, and finds a pod by its name", async () => {
    await open('#/drain?cluster=demo&node=general-4&node=general-2');
    await field('Grace period (s)').fill('0');
    await sees(field('Command'), '--grace-period=0');
    const nodesShown = async () => {
      const words = await rows('Timeline')
        .locator('.track')
        .evaluateAll((all) => all.map((it) => it.ariaLabel));
      return [...new Set(words.flatMap((text) => /^\S+ on (\S+)/.exec(text ?? '')?.[1] ?? []))];
    };
    for (const name of ['general-4', 'general-2']) {
      await choose('Zoom', `Drain: ${name}`);
      await sees(rows('Timeline').first(), `Drain ${name}`);
      expect(await nodesShown()).toEqual([name]);
    }
  });

  test("shows the autoscaler's nodes on the timeline", async () => {
    await server.upload('autoscaled', readFileSync(inRoot('examples/demo-autoscaled.json')));
    await open('#/drain?cluster=autoscaled&node=general-1&node=general-4');
    await bar(/The new node general-new-1 \(\w+\.\w+\) is Ready at \d+s/);
    await bar(/Its replacement goes to general-new-1/);
  });
});

test('resilience lists the worst loss or drain first, and none that takes a service down as safe', async () => {
  const objects = [node('a'), node('b'), node('c'), running(deployment('web'), ['b']), pod('bare', { on: 'c' })];
  await openWith('#/resilience?cluster=frail', ...objects);
  await sees(card('Each loss').getByRole('list'), /^UnsafecGone for good: default\/bare.*Outageb.*default\/web.*Safea/);
  await visitor.page.getByRole('radio', { name: 'A node is drained' }).check();
  await sees(card('Each drain').getByRole('list'), /^UnsafecRefused.*Outageb.*Safea/);
  await field('--force').check();
  await sees(card('Each drain'), 'Gone for good: default/bare');
  expect(await toneOfVerdict()).toContain('bad');
});

describe('an upgrade', () => {
  test('has commands for each wave, also once it is saved', async () => {
    await visitor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await upgradeGeneralPool();
    await field('Keep my order').check();
    await field('A node is away for (s)').fill('3600');
    await bar(/Wave 1 \(general-1\) starts at 0s and ends at 1h 1m 1s/);
    await click('Save and share');
    await field('Link to this plan').waitFor();

    await field('Wave 2').getByRole('button', { name: 'Copy' }).click();
    await sees(field('Wave 2'), 'Copied');
    const script = await visitor.page.evaluate(() => navigator.clipboard.readText());
    expect(script.match(/kubectl drain \S+/g)).toEqual(['kubectl drain general-2']);
  });

  test('has a tried fix as its first step, which outlasts an edit', async () => {
    const pools = ['web', 'web-gpu'].map((pool) => ({ labels: { 'eks.amazonaws.com/nodegroup': pool } }));
    await openWith(
      '#/upgrade?cluster=full',
      [node('a', pools[0]), node('b', pools[1]), budget('web', { maxUnavailable: 1 })],
      running(deployment('web', { cpu: '2' }), ['a', 'a', 'b', 'b']),
    );
    await choose('Pool', 'web');
    await click('Pick all 1');
    await sees(card('Verdict'), 'The upgrade of a never finishes');
    await click('Try it');
    await sees(field('Prepare'), 'add 1 node like a');
    await field('A node is away for (s)').fill('600');
    await sees(field('Wave 1'), 'Takes 10m');
    await sees(field('All steps'), /add 1 node like a.*have_joined 1.*kubectl drain a/s);
  });

  test('has no rows for DaemonSet pods', async () => {
    await upgradeGeneralPool();
    await choose('Strategy', 'REPLACE');
    await field('Max surge').fill('1');
    await bar(/The new node general-\d-new is Ready at 5m/);
    await field('Workload, pod or node').fill('coredns-8a32e516d7-533ad');
    await sees(rows('Timeline').first(), 'kube-system/coredns 533ad');
    await field('Workload, pod or node').fill('kube-proxy');
    await sees(card('Timeline'), 'Nothing matches');
  });

  test('shows the pods that a selector leaves to stop with their nodes', async () => {
    await upgradeGeneralPool();
    await field('Pod selector').fill('app=web');
    await sees(card('Verdict'), /11 pods undrained.*kube-system\/coredns.*shop\/checkout/);
    await bar(/kube-system\/coredns\S+ on general-\d is not drained. It stops with its node/);
    await field('Pod selector').fill('app=wbe');
    await sees(card('Verdict'), 'The pod selector matches no pod');
    expect(await toneOfVerdict()).toContain('warn');
  });

  test('names a Pending pod that takes the room of another', async () => {
    const full = { cpu: '3' };
    const workloads = [running(deployment('web', full), ['a']), running(deployment('batch', full), [null])];
    await openWith('#/upgrade?cluster=pending', node('a'), ...workloads);
    await click('Pick all 1');
    await sees(card('Verdict'), 'default/batch has 1 pod that was Pending before');
    await sees(card('Harm'), /Insufficient cpu.*Never Ready/);
  });

  test("offers each cloud's strategy with its own settings, and sends no others", async () => {
    await upgradeGeneralPool();
    await field('Max surge').fill('2');
    await field('Pod selector').fill('app=web');
    for (const strategy of [
      'EKS',
      'EKS_MINIMAL',
      'GKE_SURGE',
      'GKE_BLUE_GREEN',
      'AKS',
      'TKE_REINSTALL',
      'TKE_IN_PLACE',
    ]) {
      const answered = visitor.page.waitForResponse(
        (reply) => reply.request().postData()?.includes(`"${strategy}"`) ?? false,
      );
      await choose('Strategy', strategy);
      expect([strategy, (await answered).status()]).toEqual([strategy, 200]);
    }
    await choose('Strategy', 'AKS');
    await field('Soak (s)').fill('120');
    await sees(card('Warnings'), 'soakSeconds 120');
    await sees(card('To do it'), 'AKS upgrades only nodes with the label');
    expect(await field('Pod selector').count()).toBe(0);
  });

  test("by Karpenter's drift is held by a budget", async () => {
    await server.upload('drifted', readFileSync(inRoot('examples/demo-autoscaled.json')));
    await open('#/upgrade?cluster=drifted');
    await choose('Strategy', 'KARPENTER_DRIFT');
    await choose('Pool', 'general');
    await click('Pick all 4');
    await sees(card('Blockers'), 'shop/ledger');
    await sees(card('To do it'), 'Karpenter has no call');
  });
});
