import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withFix } from '../../../src/engine/contract/common.js';
import { manifestOf, warningCodes } from '../../support/engine.js';
import {
  added,
  CAPACITY_TYPE,
  karpenterLab,
  managed,
  nodeClaim,
  nodePool,
  oneOf,
  TYPE,
} from '../../support/karpenter.js';
import { apart, daemonSet, deployment, running, spread, ZONE } from '../../support/objects.js';

const web = (replicas: number, spec?: object) => deployment('web', { replicas, cpu: '1', spec });
const general = nodePool('general');

describe('a fit', () => {
  test('lists the node that comes, with its price and time', async () => {
    const lab = await karpenterLab([general]);
    const answer = lab.fit(web(3));

    expect(answer).toMatchObject({ verdict: 'FITS_AFTER_SCALE_UP', fits: true, placed: 3, autoscalerMessage: null });
    expect(answer.nodesAdded).toEqual([
      {
        name: 'general-new-1',
        pool: 'general',
        instanceType: 'c4',
        zone: 'a',
        capacityType: 'on-demand',
        hourlyPrice: 0.21,
        readyAtSeconds: 61,
        uncertainty: 'It costs the same in other zones, and the cloud picks one.',
      },
    ]);
    expect(answer.priceSources).toMatchObject([{ kind: 'SETTINGS' }]);
  });

  test('adds no node with autoscale: false, or where the settings say NONE', async () => {
    const none = await karpenterLab([general], [], { settings: { autoscaler: { kind: 'NONE' } } });
    const refused = { verdict: 'DOES_NOT_FIT', nodesAdded: [], autoscalerMessage: null };

    expect((await karpenterLab([general])).fit(web(3), { autoscale: false })).toMatchObject(refused);
    expect(none.fit(web(3))).toMatchObject(refused);
  });

  test('fills a limit with ever smaller types, and offers a limit that is enough', async () => {
    const lab = await karpenterLab([nodePool('general', { spec: { limits: { cpu: 14 } } })]);
    const answer = lab.fit(web(20));
    const fix = answer.hints.find(({ code }) => code === 'AUTOSCALER_ADDS_NO_NODE')?.fix;

    expect(added(answer)).toEqual(['c2 a', 'c4 a', 'c8 a']);
    expect(answer.autoscalerMessage).toBe(
      'Failed to schedule pod, all available instance types exceed limits for nodepool (NodePool=general)',
    );
    expect(fix?.description).toBe('Raise the limits of the NodePool general to cpu: 21.');
    expect(lab.fit(web(20), fix?.request).fits).toBe(true);
  });

  test('launches in a later batch what the limit was charged for in vain', async () => {
    const lab = await karpenterLab([nodePool('general', { spec: { limits: { cpu: '8' } } })]);
    const answer = lab.fit(web(3, apart('web')));

    expect(answer.nodesAdded.map(({ instanceType, readyAtSeconds }) => [instanceType, readyAtSeconds])).toEqual([
      ['c2', 61],
      ['c2', 71],
      ['c2', 71],
    ]);
  });

  test.each([
    [
      'a value that the pool rules out',
      { [CAPACITY_TYPE]: 'spot' },
      `key ${CAPACITY_TYPE}, ${CAPACITY_TYPE} In [spot] not in`,
    ],
    [
      'a label that no pool defines',
      { team: 'ml' },
      'incompatible requirements, label "team" does not have known values',
    ],
  ])('widens the pool for %s', async (_, nodeSelector, message) => {
    const lab = await karpenterLab([general]);
    const answer = lab.fit(web(1, { nodeSelector }));
    const fix = answer.hints.find(({ code }) => code === 'AUTOSCALER_ADDS_NO_NODE')?.fix;

    expect(answer.autoscalerMessage).toContain(message);
    expect(lab.fit(web(1, { nodeSelector }), fix?.request).verdict).toBe('FITS_AFTER_SCALE_UP');
  });

  test.each([
    ['holds a preference', 'c8', [], 'c8 a'],
    ['drops one that no type meets', 'c64', [], 'c2 a'],
    ['ignores it under that policy', 'c8', ['--preference-policy', 'Ignore'], 'c2 a'],
  ])('%s', async (_, type, flags, expected) => {
    const preferredDuringSchedulingIgnoredDuringExecution = [
      { weight: 1, preference: { matchExpressions: [oneOf(TYPE, type)] } },
    ];
    const affinity = { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution } };

    expect(added((await karpenterLab([general], flags)).fit(web(1, { affinity })))).toEqual([expected]);
  });

  test('takes pools of equal weight by name, descending', async () => {
    const lab = await karpenterLab([nodePool('alpha'), nodePool('omega')]);

    expect(lab.fit(web(1)).nodesAdded).toMatchObject([{ pool: 'omega' }]);
  });

  test('sends a pod after the one that it is drawn to', async () => {
    const term = { topologyKey: ZONE, labelSelector: { matchLabels: { app: 'db' } } };
    const lab = await karpenterLab([
      general,
      managed('n', 2, { zone: 'b' }),
      running(deployment('db', { cpu: '2' }), ['n']),
    ]);

    expect(
      added(lab.fit(web(1, { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } }))),
    ).toEqual(['c2 b']);
  });

  test('counts a DaemonSet of one type for the whole pool up to 1.13', async () => {
    const objects = [general, daemonSet('agent', { cpu: '1500m', spec: { nodeSelector: { [TYPE]: 'c8' } } })];
    const old = await karpenterLab(objects, [], { settings: { autoscaler: { version: '1.13' } } });

    expect(added((await karpenterLab(objects)).fit(web(1)))).toEqual(['c2 a']);
    expect(added(old.fit(web(1)))).toEqual(['c4 a']);
  });

  test('waits for a NodeClaim that is on its way, and launches no other', async () => {
    const allocatable = { cpu: '8', memory: '32Gi', pods: '110' };
    const metadata = {
      creationTimestamp: '2025-12-31T23:59:40Z',
      labels: { 'karpenter.sh/nodepool': 'general', [TYPE]: 'c8' },
    };
    const lab = await karpenterLab([
      general,
      nodeClaim('x', { metadata, status: { nodeName: undefined, allocatable } }),
    ]);

    expect(lab.fit(web(2)).nodesAdded).toMatchObject([{ instanceType: 'c8', readyAtSeconds: 41 }]);
  });

  test('stops at a stated cap, and then gives no verdict', async () => {
    const answer = (await karpenterLab([general])).fit(deployment('web', { replicas: 1500, cpu: '8' }), {
      verdicts: false,
    });

    expect(answer).toMatchObject({
      verdict: 'UNKNOWN',
      placed: 1000,
      autoscalerMessage: expect.stringContaining('1,000'),
    });
    expect(warningCodes(answer)).toContain('AUTOSCALER_CAP_REACHED');
  });
});

describe('what cannot be understood is named', () => {
  test.each([
    [{ requirements: [{ key: TYPE, operator: 'Within', values: ['c2'] }] }, 'unknown operator "Within"'],
    [{ requirements: [{ key: 'size', operator: 'Gt', values: ['big'] }] }, 'one whole number for Gt'],
    [{ spec: { limits: { cpu: 'lots' } } }, '"lots", is not a quantity'],
    [{ disruption: { consolidateAfter: '1d' } }, '"1d", is not a duration'],
    [{ disruption: { consolidationPolicy: 'Always' } }, '"Always" is not a consolidationPolicy'],
    [
      { disruption: { budgets: [{ nodes: '0', schedule: 'mondays', duration: '1h' }] } },
      '"mondays" is not a cron schedule',
    ],
    [{ disruption: { budgets: [{ nodes: '0', schedule: '@daily' }] } }, 'go together'],
  ])('in a NodePool: %j', async (options, fault) => {
    const { warnings } = (await karpenterLab([nodePool('general', options)])).fit(web(1));

    expect(warnings.filter(({ code }) => code === 'NODE_POOL_NOT_UNDERSTOOD')).toMatchObject([
      { subject: 'general', message: expect.stringContaining(fault) },
    ]);
  });

  test.each([
    ['--preference-policy=Sometimes', '--preference-policy'],
    ['--batch-idle-duration=5', '--batch-idle-duration'],
    ['--feature-gates=NodeOverlay=true', 'feature gate NodeOverlay'],
    ['--feature-gates=SpotToSpotConsolidation=yes', 'feature gate SpotToSpotConsolidation'],
    ['--expander=priority', '--expander'],
    ['verbose', 'verbose'],
  ])('in the flag %s', async (flag, subject) => {
    const { warnings } = (await karpenterLab([general], [flag, '--log-level=debug'])).fit(web(1));

    expect(warnings.filter(({ code }) => code === 'AUTOSCALER_FLAG_NOT_UNDERSTOOD')).toMatchObject([{ subject }]);
  });
});

test('limits hold, fixes work, and neither shortcuts nor earlier questions change an answer', async () => {
  const workload = fc.record({
    replicas: fc.integer({ min: 1, max: 8 }),
    millicores: fc.integer({ min: 1, max: 30 }).map((tenths) => tenths * 100),
    rule: fc.constantFrom('none', 'apart', 'spread'),
  });
  const property = fc.asyncProperty(
    fc.array(workload, { minLength: 1, maxLength: 3 }),
    fc.integer({ min: 4, max: 60 }),
    async (workloads, limit) => {
      const lab = await karpenterLab([
        nodePool('general', { spec: { limits: { cpu: limit } } }),
        managed('n', 4),
        daemonSet('agent', { cpu: '200m' }),
      ]);
      const objects = workloads.map(({ replicas, millicores, rule }, i) =>
        deployment(`w${i}`, {
          replicas,
          cpu: `${millicores}m`,
          spec: { none: {}, apart: apart(`w${i}`), spread: spread(`w${i}`) }[rule],
        }),
      );
      const request = { manifest: manifestOf(...objects) };
      const answer = lab.ask('fit', request);

      expect(
        answer.nodesAdded.reduce((cores, { instanceType }) => cores + Number(instanceType?.slice(1)), 4),
      ).toBeLessThanOrEqual(limit);
      expect(lab.ask('fit', request, { plain: true })).toEqual(answer);
      for (const [i, { placed, requested, autoscalerMessage, hints }] of answer.workloads.entries()) {
        expect(autoscalerMessage === null).toBe(placed === requested);
        const fix = hints.find(({ code }) => code === 'AUTOSCALER_ADDS_NO_NODE')?.fix;
        if (fix) expect(lab.ask('fit', withFix(request, fix)).workloads[i]?.placed).toBe(requested);
      }
    },
  );
  await fc.assert(property, { numRuns: 25, seed: 1 });
});
