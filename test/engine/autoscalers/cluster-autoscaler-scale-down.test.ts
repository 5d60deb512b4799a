import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withFix } from '../../../src/engine/contract/common.js';
import { member, status } from '../../support/cluster-autoscaler.js';
import { Lab, warningCodes } from '../../support/engine.js';
import { apart, budget, deployment, node, type Raw, running } from '../../support/objects.js';

const SAFE = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const app = (options = {}) => running(deployment('app', { cpu: '1', ...options }), ['web-1']);
const tight = budget('app', { maxUnavailable: 0 });

test.each<[string, Raw[], number, boolean]>([
  ['NotSafeToEvictAnnotation', app({ annotations: { [SAFE]: 'false' } }), 0, true],
  ['LocalStorageRequested', app({ spec: { volumes: [{ name: 'cache', emptyDir: {} }] } }), 0, true],
  ['NotEnoughPdb', [...app(), tight], 0, true],
  ['ScaleDownFailed', [...app({ annotations: { [SAFE]: 'true' } }), tight], 0, true],
  ['NodeGroupMinSizeReached', app(), 1, false],
  ['NotUnderutilized', app({ cpu: '2200m' }), 0, false],
])('%s has a way out', async (reason, objects, min, isForGood) => {
  const lab = await Lab.of([member('web-1'), node('x'), status(['web', min, 9]), objects]);

  const [kept] = lab.ask('scaleDown', {}).nodes;

  expect(kept).toMatchObject({ action: 'KEEP', reason });
  expect(kept?.fix && lab.ask('scaleDown', withFix({}, kept.fix)).nodes[0]?.action).toBe('DELETE');
  expect(lab.ask('findings', {}).findings.some(({ code }) => code === 'NODE_NEVER_SCALES_DOWN')).toBe(isForGood);
});

test('a large, settled cluster gets ways out, first for the obstacle that keeps the most nodes', async () => {
  const names = Array.from({ length: 1000 }, (_, i) => `web-${i}`);
  const guarded = (name: string, nodes: string[]) =>
    running(deployment(name, { replicas: nodes.length, cpu: '1', annotations: { [SAFE]: 'false' } }), nodes);
  const lab = await Lab.of([
    status(['web', 0, 2000]),
    node('x', { cpu: '64' }),
    names.map((name) => member(name)),
    ...names.slice(0, 6).map((name, i) => guarded(`single-${i}`, [name])),
    guarded('wide', names.slice(6, 9)),
    running(deployment('busy', { replicas: 991, cpu: '3500m' }), names.slice(9)),
  ]);

  const answer = lab.ask('scaleDown', {});

  const fixed = answer.nodes.filter(({ fix }) => fix !== null).map(({ name }) => name);
  expect(fixed).toEqual(expect.arrayContaining(names.slice(6, 9)));
  expect(warningCodes(answer)).toContain('FIXES_NOT_TRIED');
});

describe('NoPlaceToMovePods', () => {
  const onePerNode = (...nodes: string[]) =>
    running(deployment('app', { replicas: nodes.length, cpu: '1', spec: apart('app') }), nodes);
  const hpa = {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'app', namespace: 'default' },
    spec: { scaleTargetRef: { kind: 'Deployment', name: 'app' }, maxReplicas: 9 },
  } as Raw;
  const three = [node('x'), node('y'), ...onePerNode('web-1', 'x', 'y')];

  test.each<[string, Raw[], object | null]>([
    ['a cordoned node', [node('x', { spec: { unschedulable: true } }), ...app()], { uncordon: { node: 'x' } }],
    ['replicas that keep apart', three, { scale: { replicas: 2 } }],
    ['a cordoned node that is too small', [node('x', { cpu: '500m', spec: { unschedulable: true } }), ...app()], null],
    ['a last pair of replicas', [node('x'), ...onePerNode('web-1', 'x')], null],
    ['replicas that an HPA sets', [...three, hpa], null],
  ])('with %s', async (_, objects, change) => {
    const lab = await Lab.of([member('web-1'), status(['web', 0, 9]), objects]);

    const [kept] = lab.ask('scaleDown', {}).nodes;

    expect(kept).toMatchObject({ reason: 'NoPlaceToMovePods', fix: change && { request: { changes: [change] } } });
    expect(lab.ask('scaleDown', kept?.fix ? withFix({}, kept.fix) : {}).nodes[0]?.action).toBe(
      change ? 'DELETE' : 'KEEP',
    );
  });
});

test('keeps the minimum, every busy node and room for every pod, with or without shortcuts', async () => {
  const loads = fc.array(fc.array(fc.integer({ min: 1, max: 13 }), { maxLength: 3 }), { minLength: 1, maxLength: 7 });
  const property = fc.asyncProperty(loads, fc.nat(3), async (tenths, min) => {
    const sum = (amounts: number[]) => amounts.reduce((a, b) => a + b, 0);
    const lab = await Lab.of([
      status(['web', min, 9]),
      ...tenths.flatMap((pods, i) => [
        member(`web-${i}`),
        ...pods.map((cpu, j) => running(deployment(`app-${i}-${j}`, { cpu: `${cpu}00m` }), [`web-${i}`])),
      ]),
    ]);

    const { nodes } = lab.ask('scaleDown', {});

    const kept = nodes.filter(({ action }) => action === 'KEEP');
    expect(kept.length).toBeGreaterThanOrEqual(Math.min(min, nodes.length));
    expect(kept.length * 40).toBeGreaterThanOrEqual(sum(tenths.flat()));
    expect(kept).toEqual(expect.arrayContaining(nodes.filter((_, i) => sum(tenths[i] ?? []) >= 20)));
    if (min === 0 && sum(tenths.flat()) < 20) expect(kept.length).toBeLessThanOrEqual(1);
    expect(lab.ask('scaleDown', {}, { plain: true }).nodes).toEqual(nodes);
  });
  await fc.assert(property, { seed: 14, numRuns: 30 });
});
