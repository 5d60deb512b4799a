import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { Lab } from '../../support/engine.js';
import {
  apart,
  daemonSet,
  deployment,
  job,
  node,
  pod,
  quota,
  type Raw,
  running,
  statefulSet,
  type WorkloadOptions,
} from '../../support/objects.js';

const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const labWith = (...objects: (Raw | Raw[])[]) => Lab.of([node('a'), node('b'), ...objects]);
const codesOf = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);

describe('a workload that already runs', () => {
  const live = () => labWith(running(deployment('web', { cpu: '1' }), ['a', 'b']));

  it('is not counted twice when unchanged', async () => {
    const full = deployment('web', { replicas: 2, cpu: '4' });
    expect((await labWith(running(full, ['a', 'b']))).fit(full)).toMatchObject({
      verdict: 'FITS',
      operation: 'UNCHANGED',
      placed: 2,
      rollout: { outcome: 'COMPLETED', durationSeconds: 0, minReady: 2, changedFields: [], timeline: [] },
    });
  });

  it.each([
    [5, 3, 0],
    [1, 0, 1],
    [0, 0, 2],
  ])('only scales to %i', async (replicas, created, deleted) => {
    const { operation, placed, fits, rollout } = (await live()).fit(deployment('web', { replicas, cpu: '1' }));
    const count = (type: string) => rollout?.timeline.filter((event) => event.type === type).length;
    expect([operation, placed, fits]).toEqual(['UPDATE', replicas, true]);
    expect([count('POD_CREATED'), count('POD_DELETED')]).toEqual([created, deleted]);
  });

  it('rolls out on restart', async () => {
    const { rollout } = (await live()).fit(deployment('web', { replicas: 2, cpu: '1' }), { restart: true, timing });
    expect(rollout).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 14, minReady: 2 });
  });

  it('keeps the live number where the manifest has no replicas', async () => {
    const answer = (await live()).fit(deployment('web', { cpu: '1' }));
    expect([answer.requested, answer.operation]).toEqual([2, 'UNCHANGED']);
    expect(codesOf(answer)).toContain('REPLICAS_KEPT');
  });

  it('names the fields that changed', async () => {
    const { rollout } = (await live()).fit(deployment('web', { replicas: 2, cpu: '1000m', image: 'app:2' }));
    expect(rollout?.changedFields).toEqual(['spec.containers[0].image']);
  });

  it('makes a restarted Job, or a Pod with a new image, anew, in the room of the old one', async () => {
    const lab = await Lab.of([
      node('a'),
      running(job('batch', { cpu: '2' }), ['a']),
      pod('bare', { on: 'a', cpu: '2' }),
    ]);
    for (const object of [job('batch', { cpu: '2' }), pod('bare', { cpu: '2', image: 'app:2' })]) {
      const answer = lab.fit(object, { restart: object.kind === 'Job' });
      expect([answer.verdict, answer.placed]).toEqual(['FITS', 1]);
      expect(codesOf(answer)).toContain('RECREATION_ASSUMED');
    }
  });

  it('rolls out from a dump that lists no ReplicaSets', async () => {
    const objects = running(deployment('web', { cpu: '1' }), ['a', 'b']).filter(({ kind }) => kind !== 'ReplicaSet');
    const lab = await Lab.of([node('a'), node('b'), objects], { kinds: 'seen' });
    expect(lab.fit(deployment('web', { replicas: 3, cpu: '1' }))).toMatchObject({ fits: true, placed: 3 });
    const { rollout } = lab.fit(deployment('web', { replicas: 2, cpu: '1', image: 'app:2' }), { timing });
    expect(rollout).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 14 });
  });
});

describe('a stuck rollout', () => {
  const port = (image: string) => ({
    containers: [{ name: 'app', image, ports: [{ containerPort: 80, hostPort: 80 }] }],
  });
  const surging = { updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } };
  const makeWay = 'Set maxUnavailable: 1, so that an old pod makes way first.';

  it('proposes nothing that would stop old pods for a new one that is failing', async () => {
    const next = deployment('web', { replicas: 1, image: 'app:2' });
    const renamed = (objects: Raw[]) =>
      JSON.parse(JSON.stringify(objects).replace(/(?<=web-|hash":")v1|(?<=web-)0/g, 'v2'));
    const lab = await labWith(
      running(deployment('web'), ['a']).slice(1),
      renamed(running(next, ['b'], { ready: false })),
    );
    expect(lab.fit(next).rollout).toMatchObject({ cause: expect.stringContaining('is not Ready'), fix: null });
  });

  it.each<[string, typeof deployment, WorkloadOptions, WorkloadOptions, Raw[], string, string]>([
    ['anti-affinity', deployment, { spec: apart('web') }, {}, [], 'anti-affinity keeps the new pod away', makeWay],
    ['a host port', deployment, { spec: port('app:1') }, { spec: port('app:2') }, [], 'hold the host port', makeWay],
    ['a quota', deployment, {}, {}, [quota('team', { pods: '2' })], 'exceeded quota: team', makeWay],
    ['a full cluster', deployment, { cpu: '3' }, {}, [], 'no room for the new pod beside the old ones', makeWay],
    [
      "a DaemonSet's host port",
      daemonSet,
      { spec: port('app:1'), workload: surging },
      { spec: port('app:2') },
      [],
      'hold the host port',
      'Set maxSurge: 0 and maxUnavailable: 1, so that the old pod makes way first.',
    ],
    ['a pause', deployment, {}, { workload: { paused: true } }, [], 'paused', 'Resume the Deployment.'],
    [
      'a slip in the new version',
      statefulSet,
      {},
      { spec: { nodeSelector: { 'kubernetes.io/hostname': 'A' } } },
      [],
      'A pod of the new version finds no node',
      'Ask for kubernetes.io/hostname=a.',
    ],
    [
      'pods that outgrow the nodes',
      deployment,
      { cpu: '1' },
      { cpu: '5' },
      [],
      'A pod of the new version finds no node',
      "Lower the pod's request to 3 of cpu.",
    ],
    [
      'more replicas than fit',
      deployment,
      { cpu: '3' },
      { image: 'app:1', replicas: 4 },
      [],
      'Insufficient cpu',
      'Add 2 nodes like a.',
    ],
  ])('says that it meets %s, and has a fix that works', async (_, kind, before, after, others, cause, description) => {
    const lab = await labWith(running(kind('web', before), ['a', 'b']), others);
    const next = kind('web', { replicas: 2, image: 'app:2', ...before, ...after });
    const { verdict, rollout } = lab.fit(next);
    expect(verdict).toBe('DOES_NOT_FIT');
    expect(rollout).toMatchObject({ outcome: 'STUCK', cause: expect.stringContaining(cause), fix: { description } });
    expect(lab.fit(next, withFix({}, rollout?.fix as never)).rollout?.outcome).toBe('COMPLETED');
  });
});
