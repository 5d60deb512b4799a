import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { type DrainRecording, readRecording } from '../../conformance/recording.js';
import { Lab } from '../../support/engine.js';
import {
  apart,
  budget,
  daemonSet,
  deployment,
  job,
  node,
  pod,
  quota,
  type Raw,
  running,
  statefulSet,
} from '../../support/objects.js';

type Request = Parameters<Lab['drain']>[1] & object;

/** The blockers of a drain, after their fix has been sent back and has let it complete. */
function blocked(lab: Lab, request: Request) {
  const { blockers } = lab.drain([], request);
  const [first] = blockers;
  for (const { fix } of blockers) {
    expect(lab.drain([], withFix(request, JSON.parse(JSON.stringify(fix)) as never)).outcome).toBe('COMPLETED');
  }
  return { ...first, fix: first?.fix?.description, codes: blockers.map(({ code }) => code) };
}

const drainOf = async (objects: (Raw | Raw[])[], request: Request = { nodes: ['a'] }) =>
  blocked(await Lab.of([node('a', { labels: { old: 'yes' } }), node('b'), ...objects]), request);
const web = (nodes: (string | null)[], options = {}, live = {}) => running(deployment('web', options), nodes, live);

describe('drains that real kubectl did not finish', () => {
  it.each([
    ['anti-affinity-blocks-second-node', 'REPLACEMENT_UNSCHEDULABLE', 'pod anti-affinity rules', 'Add 2 nodes'],
    ['bare-pod-without-force', 'NO_CONTROLLER', 'declare no controller', '--force'],
    ['daemonset-without-flag', 'DAEMONSET_POD', 'DaemonSet-managed', '--ignore-daemonsets'],
    ['emptydir-without-flag', 'LOCAL_STORAGE', 'local storage', '--delete-emptydir-data'],
    ['first-node-refused-second-drained', 'NO_CONTROLLER', 'declare no controller', '--force'],
    ['max-unavailable-zero', 'BUDGET_ALLOWS_NONE', 'needs 3 healthy pods and has 3', 'maxUnavailable: 1'],
    ['no-room-behind-a-budget', 'REPLACEMENT_UNSCHEDULABLE', '2 Insufficient cpu', 'Add 1 node'],
    ['two-budgets-on-one-pod', 'OVERLAPPING_BUDGETS', 'more than one PodDisruptionBudget', 'out of the budget'],
    ['unready-pods-block-by-default', 'UNREADY_PODS', 'needs 1 healthy pods and has 0', 'AlwaysAllow'],
  ])('%s is %s', async (name, code, cause, fix) => {
    const file = join(process.cwd(), 'test/conformance/fixtures/drain', `${name}.json.gz`);
    const { snapshot, request } = readRecording(file) as DrainRecording;
    const lab = await Lab.of([snapshot.items as unknown as Raw[]]);
    expect(blocked(lab, { ...request, timeoutSeconds: 0 } as Request)).toMatchObject({
      code,
      cause: expect.stringContaining(cause),
      fix: expect.stringContaining(fix),
    });
  });
});

describe('the chain behind a budget', () => {
  const full = quota('team', { pods: '2' });

  it.each<[string, (Raw | Raw[])[], string, string, string]>([
    [
      'a single replica that must stay',
      [web(['a']), budget('web', { minAvailable: 1 })],
      'BUDGET_ALLOWS_NONE',
      'even with every pod Ready',
      'Scale Deployment default/web to 2 replicas.',
    ],
    [
      'a share that rounds up to all',
      [web(['a', 'b']), budget('web', { minAvailable: '100%' })],
      'BUDGET_ALLOWS_NONE',
      'even with every pod Ready',
      'Loosen the budget default/web to minAvailable: 1.',
    ],
    [
      'a budget that allows none, beside an unready pod',
      [web(['a', null], { spec: { nodeSelector: { never: 'yes' } } }), budget('web', { maxUnavailable: 0 })],
      'BUDGET_ALLOWS_NONE',
      'even with every pod Ready',
      'Loosen the budget default/web to maxUnavailable: 2. The drain then completes, but not every evicted replica comes back.',
    ],
    [
      'a budget with neither field',
      [web(['a', 'b']), budget('web', {})],
      'BUDGET_ALLOWS_NONE',
      'expects no pods',
      'Loosen the budget default/web to minAvailable: 1.',
    ],
    [
      'a replacement that a quota refuses',
      [web(['a', 'a', 'b']), budget('web', { minAvailable: 2 }), full],
      'REPLACEMENT_NOT_CREATED',
      'never created: pods "web-new-1" is forbidden: exceeded quota: team',
      'Raise the quota default/team to pods=3.',
    ],
    [
      'a replica that a quota has refused since before the snapshot',
      [web(['a', 'b'], { replicas: 3 }), budget('web', { minAvailable: 2 }), full],
      'REPLACEMENT_NOT_CREATED',
      'exceeded quota: team',
      'Raise the quota default/team to pods=3.',
    ],
    [
      'a Pending pod of the snapshot',
      [web(['a', 'b', null], { spec: apart('web') }), budget('web', { maxUnavailable: 1 })],
      'REPLACEMENT_UNSCHEDULABLE',
      'waits for default/web-2, which fits nowhere',
      'Add 2 nodes like a.',
    ],
    [
      'a replacement for which only a cordoned node has room',
      [
        node('c', { cpu: '8', spec: { unschedulable: true } }),
        pod('filler', { on: 'b', cpu: '4' }),
        web(['a', 'a'], { cpu: '1' }),
        budget('web', { minAvailable: 1 }),
      ],
      'REPLACEMENT_UNSCHEDULABLE',
      'waits for the replacement default/web-new-1',
      'Uncordon c.',
    ],
    [
      'an unready pod elsewhere',
      [
        web(['a']),
        pod('web-sick', { on: 'b', ready: false, labels: { app: 'web' } }),
        budget('web', { minAvailable: 1 }),
      ],
      'UNREADY_PODS',
      'waits for default/web-sick to be Ready',
      'Scale Deployment default/web to 2 replicas.',
    ],
    [
      'a lone unready replica',
      [web(['a'], {}, { ready: false }), budget('web', { maxUnavailable: 1 })],
      'UNREADY_PODS',
      'waits for the pod itself',
      'Set unhealthyPodEvictionPolicy: AlwaysAllow in the budget default/web.',
    ],
    [
      'a StatefulSet whose pod never finishes terminating',
      [
        running(statefulSet('db'), ['a', 'b']).slice(0, 2),
        running(statefulSet('db'), ['a', 'b'], {
          metadata: { deletionTimestamp: '2025-12-01T00:00:00Z', finalizers: ['example.com/hold'] },
        }).slice(2),
        budget('db', { maxUnavailable: 1 }),
      ],
      'REPLACEMENT_NOT_CREATED',
      'waits for default/db-1, which never finishes terminating',
      'Loosen the budget default/db to maxUnavailable: 2.',
    ],
    [
      'an owner with no scale',
      [running(job('batch', { replicas: 2 }), ['a', 'b']), budget('batch', { maxUnavailable: 1 })],
      'BUDGET_SYNC_FAILED',
      'does not implement the scale subresource',
      'Loosen the budget default/batch to minAvailable: 1.',
    ],
  ])('%s', async (_, objects, code, message, fix) => {
    expect(await drainOf(objects)).toMatchObject({ code, message: expect.stringContaining(message), fix });
  });
});

describe('a fix', () => {
  it('covers all the flags, and the budget that they uncover', async () => {
    const { codes, fix } = await drainOf([
      running(daemonSet('agent'), ['a', 'b']),
      pod('debug', { on: 'a' }),
      web(['a']),
      budget('web', { minAvailable: 1 }),
    ]);
    expect(codes).toEqual(['DAEMONSET_POD', 'NO_CONTROLLER']);
    expect(fix).toMatch(/^Add --ignore-daemonsets\. Add --force.* Scale Deployment default\/web to 2 replicas\.$/);
  });

  it('adds the node that the extra replica needs', async () => {
    const objects = [
      pod('filler', { on: 'b', cpu: '4' }),
      web(['a'], { cpu: '3' }),
      budget('web', { minAvailable: 1 }),
    ];
    expect((await drainOf(objects)).fix).toBe('Scale Deployment default/web to 2 replicas. Add 2 nodes like a.');
  });

  it("keeps the nodes that it adds out of the drain's selector", async () => {
    const objects = [web(['a', 'a'], { spec: { nodeSelector: { old: 'yes' } } }), budget('web', { minAvailable: 1 })];
    expect((await drainOf(objects, { selector: 'old=yes' })).fix).toBe('Add 1 node like a.');
  });

  it('clears many budgets at once', async () => {
    const apps = Array.from({ length: 30 }, (_, i) => `app${i}`);
    const objects = apps.flatMap((app) => [running(deployment(app), ['a']), budget(app, { maxUnavailable: 0 })]);
    expect((await drainOf(objects)).codes).toHaveLength(30);
  });

  it('gives a timeout that is just long enough', async () => {
    const objects = [web(['a', 'a', 'a']), budget('web', { maxUnavailable: 1 })];
    expect(await drainOf(objects, { nodes: ['a'], timeoutSeconds: 5 })).toMatchObject({
      code: 'TIMEOUT_TOO_SHORT',
      fix: 'Raise --timeout to 30s.',
    });
  });

  it('stops waiting for a pod that a finalizer holds', async () => {
    const metadata = { deletionTimestamp: '2025-12-01T00:00:00Z', finalizers: ['example.com/hold'] };
    expect(await drainOf([web(['a'], {}, { metadata })])).toMatchObject({
      code: 'STUCK_TERMINATING',
      fix: expect.stringContaining('--skip-wait-for-delete-timeout'),
    });
  });
});
