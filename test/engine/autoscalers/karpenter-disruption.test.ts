import { describe, expect, test } from '@jest/globals';
import { type Lab, manifestOf, warningCodes } from '../../support/engine.js';
import {
  added,
  CAPACITY_TYPE,
  karpenterLab,
  managed,
  nodeClaim,
  nodePool,
  oneOf,
  type PoolOptions,
  TYPE,
} from '../../support/karpenter.js';
import { budget, deployment, type Raw, running } from '../../support/objects.js';

const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
const web = running(deployment('web', { cpu: '1' }), ['n']);
const protectedWeb = (value: string) =>
  running(deployment('web', { cpu: '1', annotations: { [DO_NOT_DISRUPT]: value } }), ['n'], {
    status: { startTime: '2026-01-01T00:00:00Z' },
  });

/** The node `n`, of the largest type. The snapshot is of Thursday, 1 January 2026, at 00:00 UTC. */
const oversized = (pool: PoolOptions, ...objects: (Raw | Raw[])[]) =>
  karpenterLab([nodePool('general', pool), managed('n', 8), ...objects]);

const fateOf = (lab: Lab, request: object = {}) => lab.ask('scaleDown', request).nodes.find(({ name }) => name === 'n');

test('gives every node a fate, and the cost before and after', async () => {
  const settings = { nodePools: [{ name: 'system', selector: '!karpenter.sh/nodepool', hourlyPrice: 1 }] };
  const lab = await karpenterLab([nodePool('general'), managed('n', 8), managed('idle', 2), web], [], { settings });
  const answer = lab.ask('scaleDown', {});

  expect(answer.nodes.map(({ name, action, reason }) => [name, action, reason])).toEqual([
    ['idle', 'DELETE', 'Empty'],
    ['n', 'REPLACE', 'Underutilized'],
    ['system', 'KEEP', 'NotAutoscaled'],
  ]);
  expect(answer).toMatchObject({ hourlyCostBefore: 1.51, hourlyCostAfter: 1.12, hourlySavings: 0.39 });
  expect(lab.ask('scaleDown', {})).toEqual(answer);
});

test.each([
  ['1', false],
  ['100%', true],
])('under a budget of %s, says that its times are late: %s', async (nodes, isLate) => {
  const pool = nodePool('general', { disruption: { budgets: [{ nodes }] } });
  const lab = await karpenterLab([pool, managed('n', 8), managed('idle', 2), web]);

  expect(warningCodes(lab.ask('scaleDown', {})).includes('SCALE_DOWN_TIMES_LATE')).toBe(isLate);
});

test('gives no total where one price is unknown', async () => {
  const answer = (await oversized({}, web)).ask('scaleDown', {});

  expect(answer).toMatchObject({ hourlyCostBefore: null, hourlyCostAfter: null, hourlySavings: 0.27 });
});

test('keeps every node, and says so, where there is no autoscaler', async () => {
  const answer = (await karpenterLab([managed('n', 8)])).ask('scaleDown', {});

  expect(answer.nodes.map(({ action }) => action)).toEqual(['KEEP', 'KEEP']);
  expect(warningCodes(answer)).toContain('NO_AUTOSCALER');
});

describe('a node that stays has a reason, and a way out that works', () => {
  const closed = budget('web', { minAvailable: 1 });
  const twice = [closed, { ...closed, metadata: { name: 'other', namespace: 'default' } }];
  const office = { budgets: [{ nodes: '0', schedule: '0 22 * * wed', duration: '8h' }] };

  test.each<[string, PoolOptions, (Raw | Raw[])[], string]>([
    ['an annotation', {}, [protectedWeb('true')], `Pod has "${DO_NOT_DISRUPT}" annotation (Pod=default/web-0)`],
    ['a closed budget', {}, [web, closed], 'Pdb prevents pod evictions (PodDisruptionBudget=[default/web])'],
    ['two budgets', {}, [web, twice], 'Eviction does not support multiple PDBs'],
    ['both an annotation and a budget', {}, [protectedWeb('true'), closed], 'annotation'],
    ['no consolidation', { disruption: { consolidateAfter: 'Never' } }, [web], 'has consolidation disabled'],
    [
      'a window',
      { disruption: office },
      [web],
      'due to blocking budget (NodePool=general), until 2026-01-01 06:00 UTC',
    ],
  ])('%s', async (_, pool, objects, message) => {
    const lab = await oversized(pool, ...objects);
    const fate = fateOf(lab);

    expect(fate).toMatchObject({ action: 'KEEP', message: expect.stringContaining(message), fix: expect.anything() });
    expect(fateOf(lab, fate?.fix?.request)?.action).toBe('REPLACE');
  });

  test('a budget that keeps nodes from merging', async () => {
    const pods = running(deployment('web', { cpu: '1900m' }), ['n', 'm']);
    const lab = await karpenterLab([nodePool('general'), managed('n', 2), managed('m', 2), pods]);
    const fate = fateOf(lab);

    expect(fate).toMatchObject({ reason: 'Unconsolidatable', message: "Can't replace with a cheaper node" });
    expect(added(lab.ask('scaleDown', fate?.fix?.request ?? {}))).toEqual(['c4 a']);
  });

  test('which findings tell too, with the cost', async () => {
    const { findings } = (await oversized({}, protectedWeb('true'))).ask('findings', {});

    expect(findings.filter(({ code }) => code === 'NODE_NEVER_SCALES_DOWN')).toMatchObject([
      { node: 'n', message: expect.stringContaining('It costs 0.39 an hour, or 285 a month'), fix: expect.anything() },
    ]);
  });
});

describe('timers', () => {
  const busyAt = (lastPodEventTime: string) => nodeClaim('n', { status: { lastPodEventTime } });

  test('consolidateAfter is waited for, within the patience', async () => {
    const wait = (consolidateAfter: string) =>
      oversized({ disruption: { consolidateAfter } }, busyAt('2025-12-31T23:59:00Z'));

    expect(fateOf(await wait('10m'))).toMatchObject({ action: 'DELETE', goneAtSeconds: 540 + 15 + 1 });
    expect(fateOf(await wait('2h'))).toMatchObject({ action: 'KEEP', message: expect.stringContaining('01:59 UTC') });
    expect(fateOf(await wait('2h'), { patienceSeconds: 7200 })?.action).toBe('DELETE');
  });

  test.each([
    ['0 9 * * mon-fri', '8h', 'DELETE'],
    ['50 23 * * *', '20m', 'DELETE'],
    ['@daily', '1h', 'KEEP'],
    ['* * * * *', '5m', 'KEEP'],
  ])('a budget of none from "%s" for %s: %s', async (schedule, duration, action) => {
    expect(fateOf(await oversized({ disruption: { budgets: [{ nodes: '0', schedule, duration }] } }))?.action).toBe(
      action,
    );
  });

  test('an annotation with a duration runs out', async () => {
    expect(fateOf(await oversized({}, protectedWeb('10m')))?.action).toBe('REPLACE');
    expect(fateOf(await oversized({}, protectedWeb('4h')))?.action).toBe('KEEP');
  });
});

describe('consolidation', () => {
  const anyCapacity = { requirements: [] };

  test('swaps a full on-demand node for spot', async () => {
    const lab = await oversized(anyCapacity, running(deployment('web', { cpu: '8' }), ['n']));

    expect(lab.ask('scaleDown', {}).nodesAdded).toMatchObject([{ instanceType: 'c8', capacityType: 'spot' }]);
  });

  test('replaces spot with spot only from 15 cheaper types', async () => {
    const spot = managed('n', 8, { labels: { [CAPACITY_TYPE]: 'spot' } });
    const lab = await karpenterLab([nodePool('general', anyCapacity), spot, web]);
    const changes = [{ setAutoscaler: { flags: ['--feature-gates=SpotToSpotConsolidation=true'] } }];

    expect(fateOf(lab, { changes })?.message).toMatch(/requires 15 cheaper instance type options .* got 2$/);
  });

  test('leaves pods that have nowhere to go', async () => {
    const pods = running(deployment('web', { cpu: '1', spec: { nodeSelector: { disk: 'ssd' } } }), ['n']);

    expect(fateOf(await oversized({}, pods))?.message).toBe(
      'Not all pods would schedule, default/web-0 => incompatible requirements, label "disk" does not have known values ',
    );
  });

  test('under Balanced, leaves a small saving that moves many pods', async () => {
    const pods = running(deployment('web', { cpu: '390m' }), Array<string>(10).fill('n'));
    const fate = async (consolidationPolicy: string) =>
      fateOf(await oversized({ disruption: { consolidationPolicy } }, pods));

    expect(await fate('Balanced')).toMatchObject({ action: 'KEEP', message: expect.stringContaining('scores 0.46') });
    expect((await fate('WhenEmptyOrUnderutilized'))?.action).toBe('REPLACE');
  });
});

describe('drift and expiry', () => {
  const never = { disruption: { consolidateAfter: 'Never' } };
  const old = (spec: object) => nodeClaim('n', { metadata: { creationTimestamp: '2025-12-01T00:00:00Z' }, spec });
  const closed = budget('web', { minAvailable: 1 });

  test.each([
    ['RequirementsDrifted', { requirements: [oneOf(TYPE, 'c4')] }],
    ['NodePoolDrifted', { labels: { team: 'shop' } }],
  ])('a change to the pool is tried: %s', async (cause, edit) => {
    const lab = await oversized(never, web);
    const changes = [{ apply: { manifest: manifestOf(nodePool('general', { ...never, ...edit })) } }];

    expect(fateOf(lab)?.action).toBe('KEEP');
    expect(fateOf(lab, { changes })).toMatchObject({
      action: 'REPLACE',
      reason: 'Drifted',
      message: expect.stringContaining(cause),
    });
  });

  test("the cloud's own drift is read from the claim, and a grace period overrides a budget", async () => {
    const status = { conditions: [{ type: 'Drifted', status: 'True', reason: 'AMIDrift' }] };
    const drifted = async (spec: object) =>
      fateOf(await oversized(never, web, closed, nodeClaim('n', { spec, status })));

    expect(await drifted({})).toMatchObject({ action: 'KEEP', reason: 'DisruptionBlocked' });
    expect(await drifted({ terminationGracePeriod: '1h' })).toMatchObject({
      reason: 'Drifted',
      goneAtSeconds: 60 + 3600 + 1,
    });
  });

  test('expiry asks no budget of the pool, but its drain can hang', async () => {
    const frozen = { disruption: { budgets: [{ nodes: '0' }] } };

    expect(fateOf(await oversized(frozen, web, old({ expireAfter: '720h' })))).toMatchObject({
      action: 'REPLACE',
      reason: 'Expired',
    });
    expect(fateOf(await oversized(frozen, web, old({ expireAfter: 'Never' })))?.action).toBe('KEEP');
    expect(fateOf(await oversized(frozen, web, closed, old({})))).toMatchObject({
      action: 'KEEP',
      reason: 'FailedDraining',
    });
  });
});
