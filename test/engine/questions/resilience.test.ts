import { describe, expect, it } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import {
  apart,
  budget,
  daemonSet,
  deployment,
  node,
  pod,
  running,
  spread,
  statefulSet,
  ZONE,
} from '../../support/objects.js';

const UNREACHABLE = 'node.kubernetes.io/unreachable';
const tolerating = (tolerationSeconds?: number) => ({
  spec: { tolerations: [{ key: UNREACHABLE, operator: 'Exists', effect: 'NoExecute', tolerationSeconds }] },
});
const USUAL = tolerating(300);
const ask = (lab, request = {}) => lab.ask('resilience', { timing: { podStartupSeconds: 7 }, ...request });
const first = async (objects, request = {}, options = {}) => ask(await Lab.of(objects, options), request).domains[0];
const two = [node('a'), node('b')];

describe('one node', () => {
  it('is noticed after the grace period, and its pods go when their toleration ends, whatever the budget', async () => {
    const lab = await Lab.of([two, running(deployment('web'), ['a'], USUAL), budget('web', { minAvailable: 1 })]);
    expect(ask(lab).domains).toMatchObject([
      {
        value: 'a',
        recovered: true,
        recoveredAtSeconds: 357,
        outages: [{ name: 'web' }],
        workloads: [{ name: 'web', minReady: 0, finalReady: 1, downtimeSeconds: 357 }],
      },
      { value: 'b', recovered: true, recoveredAtSeconds: 0, outages: [], workloads: [] },
    ]);
  });

  it.each([
    ['v1.31.0', USUAL, 347],
    ['v1.34.3', tolerating(20), 77],
    ['v1.34.3', tolerating(0), 57],
    ['v1.34.3', {}, 357],
  ])('on %s with %j is back after %d s', async (version, live, seconds) => {
    const domain = await first([two, running(deployment('web'), ['a'], live)], {}, { version });
    expect(domain.recoveredAtSeconds).toBe(seconds);
  });

  it.each([
    ['NOT_EVICTED', 'tolerates', running(deployment('web'), ['a'], tolerating())],
    ['REPLACEMENT_NOT_CREATED', 'never finishes terminating', running(statefulSet('web'), ['a'], USUAL)],
    [
      'REPLACEMENT_UNSCHEDULABLE',
      'anti-affinity',
      running(deployment('web', { spec: apart('web') }), ['a', 'b'], USUAL),
    ],
  ])('strands a replica as %s', async (code, words, objects) => {
    expect(await first([two, objects])).toMatchObject({
      recovered: false,
      recoveredAtSeconds: null,
      stranded: [{ code, pods: ['default/web-0'], message: expect.stringContaining(words) }],
    });
  });

  it("frees a StatefulSet's pod once the Node is deleted", async () => {
    const domain = await first([two, running(statefulSet('db'), ['a'], USUAL)], { nodeDeletedAfterSeconds: 100 });
    expect(domain).toMatchObject({ recovered: true, recoveredAtSeconds: 167 });
  });

  it("keeps a disk attached, so that a Deployment's replacement cannot start", async () => {
    const accessModes = ['ReadWriteOnce'];
    const metadata = { name: 'data', namespace: 'default', annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } };
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
    const objects = [
      two,
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec: { accessModes, volumeName: 'disk' } },
      {
        apiVersion: 'v1',
        kind: 'PersistentVolume',
        metadata: { name: 'disk' },
        spec: { accessModes, csi: { driver: 'disk', volumeHandle: '1' } },
      },
      running(deployment('web', { spec: { volumes } }), ['a'], USUAL),
    ];
    expect((await first(objects)).stranded).toMatchObject([
      { code: 'REPLACEMENT_NOT_READY', message: expect.stringContaining('Multi-Attach') },
    ]);
    expect((await first(objects, { nodeDeletedAfterSeconds: 600 })).recoveredAtSeconds).toBe(667);
  });

  it('loses a bare pod for good, and does not count DaemonSet pods', async () => {
    const domain = await first([two, pod('bare', { on: 'a' }), running(daemonSet('agent'), ['a', 'b'])]);
    expect(domain).toMatchObject({ recovered: true, lostPods: ['default/bare'], workloads: [{ name: 'bare' }] });
  });
});

describe('a zone', () => {
  const zone = (name, count, failing = count) =>
    Array.from({ length: count }, (_, i) =>
      node(`${name}${i}`, { zone: name, labels: { rack: i < failing ? name : 'z' } }),
    );
  const web = (count) =>
    running(
      deployment('web'),
      Array.from({ length: count }, (_, i) => `a${i}`),
      USUAL,
    );

  it('has one node tainted every 10 s', async () => {
    const domain = await first([zone('a', 4), zone('b', 1), web(4)], { by: ZONE });
    expect(domain).toMatchObject({ value: 'a', nodes: ['a0', 'a1', 'a2', 'a3'], recoveredAtSeconds: 387 });
    expect(domain.workloads[0].availability.map((it) => it.atSeconds)).toEqual([0, 357, 367, 377, 387]);
  });

  it.each([
    ['under 55% has failed', 6, 3, 377],
    ['55% of a small one has failed', 5, 3, null],
    ['55% of a large one has failed', 51, 29, 357 + 28 * 100],
  ])('where %s', async (_, size, failing, seconds) => {
    const domain = await first([zone('a', size, failing), zone('b', 1), web(failing)], { by: 'rack' });
    expect(domain.recoveredAtSeconds).toBe(seconds);
  });

  it('loses no pod to taints if it is the whole cluster', async () => {
    const domain = await first([zone('a', 2), web(2)], { by: ZONE });
    expect(domain.stranded).toMatchObject([{ code: 'NOT_EVICTED', message: expect.stringContaining('evicts no pod') }]);
  });

  it('stays a spread domain, unless the constraint honours taints', async () => {
    const cluster = (rest) => [
      zone('a', 1),
      zone('b', 1),
      running(deployment('web', { spec: spread('web', rest) }), ['a0', 'b0'], USUAL),
    ];
    expect((await first(cluster({}), { by: ZONE })).stranded).toMatchObject([{ code: 'REPLACEMENT_UNSCHEDULABLE' }]);
    expect((await first(cluster({ nodeTaintsPolicy: 'Honor' }), { by: ZONE })).recovered).toBe(true);
  });
});

it('warns that the replacement of a crashing pod may crash too', async () => {
  const status = { containerStatuses: [{ name: 'app', state: { waiting: { reason: 'CrashLoopBackOff' } } }] };
  const lab = await Lab.of([two, running(deployment('web'), ['a'], { ready: false, status })]);
  expect(warningCodes(ask(lab))).toEqual(['POD_FAILING']);
});

it('refuses a label that no node has, and tells of nodes that lack it', async () => {
  const lab = await Lab.of([node('a', { zone: 'z' }), node('b')]);
  expect(() => ask(lab, { by: 'zone' })).toThrow('No node has the label "zone"');
  expect(ask(lab, { by: ZONE }).warnings).toMatchObject([{ code: 'NODES_WITHOUT_LABEL' }]);
});
