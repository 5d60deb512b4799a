import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { inRoot } from '../api/support/process.js';
import { allocatedClaim, gpuClass, gpus, slice, usesClaim } from '../support/devices.js';
import { deployment, node, pod, priorityClass, running } from '../support/objects.js';
import { listOf, useConsole } from './console.js';

const { server, visitor, open } = useConsole();
const { card, click, field, sees } = visitor;

const bar = (place: Locator, name: string | RegExp): Promise<void> =>
  place.getByRole('img', { name, exact: true }).first().waitFor();
const choose = (name: string): Promise<void> => visitor.page.getByRole('radio', { name }).check();
const select = (name: string, label: string): Promise<string[]> =>
  visitor.page.getByRole('combobox', { name }).selectOption({ label });

describe('a peak', () => {
  test('shows wanted against started, what stops the rest, and is saved', async () => {
    await open('#/peak?cluster=demo');
    await click('Check the peak');
    await sees(card('Verdict'), 'The peak does not fit');
    await bar(card('Wanted and started'), /^As before: \d+, Start: \d+, Do not start: \d+$/);
    await sees(card('Wanted and started').getByRole('listitem'), /Insufficient \w+ on \d nodes?/);
    await choose('By a factor');
    await field('Factor').fill('1.5');
    await field('Only in these namespaces').fill('kube-system, ');
    await card('Verdict').waitFor({ state: 'detached' });
    await click('Check the peak');
    await sees(card('Verdict'), /The peak fits.*3 of 3 replicas/);
    await click('Save and share');
    await visitor.page.waitForURL(/plans/);
    await bar(card('Wanted and started'), 'As before: 2, Start: 1');
  });

  test('shows who is preempted, and a zone that is lost', async () => {
    const spec = { priority: 1000, priorityClassName: 'high' };
    const urgent = running(deployment('urgent', { cpu: '2', spec }), ['a']);
    const nodes = [node('a', { zone: 'east' }), node('b', { zone: 'west' })];
    await server.upload(
      'tight',
      listOf(...nodes, priorityClass('high', 1000), ...urgent, pod('bare', { on: 'a', cpu: '2' })),
    );
    await open('#/peak?cluster=tight');
    await select('A zone fails meanwhile', 'west');
    await click("Set one workload's replicas");
    await field('Name').fill('urgent');
    await field('Replicas').fill('2');
    await click('Check the peak');
    await sees(card('Preemptions'), 'default/bare on aNever comes backNothing replaces it');
    await sees(card('Wanted and started'), 'Lost with the zone: b');
  });

  test('shows the nodes that come', async () => {
    await server.upload('autoscaled', readFileSync(inRoot('examples/demo-autoscaled.json')));
    await open('#/peak?cluster=autoscaled');
    await click('Check the peak');
    await sees(card('Verdict'), 'No workload grows');
    await choose('By a factor');
    await click('Check the peak');
    await sees(card('Nodes that the autoscaler adds'), /the bill rises .*Ready after/);
  });
});

test('devices are shown by their state, and one that two nodes reach counts once', async () => {
  const tainted = (index: number): object => (index === 0 ? { taints: [{ key: 'ecc', effect: 'NoSchedule' }] } : {});
  await open('#/devices?cluster=demo');
  await sees(visitor.page.getByRole('main'), 'The snapshot shows no devices');
  await server.upload(
    'gpus',
    listOf(
      ...[node('a'), node('b', { resources: { 'nvidia.com/gpu': '8' } }), gpuClass()],
      ...[slice('a', gpus(4)), slice('b', gpus(2, 'a100', tainted))],
      slice('fabric', gpus(2, 'h100'), { nodeName: undefined, allNodes: true }),
      ...[pod('p', { on: 'a', spec: usesClaim('own') }), allocatedClaim('own', 'a', 'a100-0', ['p'])],
    ),
  );
  await visitor.open('#/devices?cluster=gpus');
  await visitor.page.reload();
  await choose('By node');
  await bar(card('a100'), 'Claimed: 1, Free: 3');
  await bar(card('a100'), 'Free: 1, Blocked: 1');
  await sees(card('a100').locator('header'), '4 of 6 free');
  await sees(card('h100').locator('header'), '2 of 2 free');
  await bar(card('nvidia.com/gpu'), 'Free: 8');
});

test('agreement shows each check, and where the model differs', async () => {
  await open('#/agreement?cluster=demo');
  await sees(card('Verdict'), /agrees with (\d+) of \1 facts/);
  await server.upload(
    'odd',
    listOf(node('a'), pod('fine', { on: 'a' }), pod('astray', { on: 'a', spec: { nodeSelector: { disk: 'ssd' } } })),
  );
  await visitor.open('#/agreement?cluster=odd');
  await visitor.page.reload();
  await bar(card('Checks'), 'Agree: 1, Differ: 1');
  await sees(card('Disagreements'), 'Pod default/astray');
});

describe('the calculator', () => {
  test('tells slots from addresses, and says where the scheduler counts both', async () => {
    await open('#/max-pods');
    await select('Provider', 'TKE (Tencent)');
    await field('Instance type').fill('S5.SMALL2');
    await sees(card('Verdict'), /^61 pod slots and 5 pod IPs.*Where nodes offer \S+eni-ip.*stays Pending/);
    await select('Network mode', 'GlobalRouter');
    await sees(card('Verdict'), /^61 pod slots and 61 pod IPs/);
  });

  test('serves every provider, and passes over what a mode hides', async () => {
    await open('#/max-pods');
    await sees(card('Verdict'), /^29 pod slots and 27 pod IPs/);
    await select('Provider', 'GKE (Google)');
    await field('Max pods, as set on the pool').fill('64');
    await field("The pods' range").fill('10.0.0.0/17');
    await sees(visitor.page.locator('.stat'), 'Nodes in the range256');
    await select('Provider', 'AKS (Azure)');
    await sees(card('Verdict'), /^250 pod slots/);
    await select('Provider', 'ACK (Alibaba)');
    await field('Max pods, as set on the pool').fill('64');
    await sees(card('Verdict'), /^64 pod slots/);
    await select('Network mode', 'Terway, shared ENIs');
    await field("The type's ENIs").fill('4');
    await field('IPs of one ENI').fill('15');
    await sees(card('Verdict'), /^48 pod slots and 45 pod IPs/);
    expect(await field('Max pods, as set on the pool').count()).toBe(0);
  });
});
