import { describe, expect, test } from '@jest/globals';
import { manifestOf } from '../../support/engine.js';
import { karpenterLab, managed, nodePool } from '../../support/karpenter.js';
import { HOST, budget, deployment, running } from '../../support/objects.js';

const web = (replicas: number, spec?: object) => deployment('web', { replicas, cpu: '1', spec });
const general = nodePool('general');

describe('other questions', () => {
  const full = [managed('n', 2), running(web(2), ['n', 'n']), budget('web', { maxUnavailable: 1 })];
  const limited = nodePool('general', { spec: { limits: { cpu: '2' } } });

  test('a rollout waits for the node of its surge', async () => {
    const answer = (await karpenterLab([general, ...full])).fit(
      deployment('web', { replicas: 2, cpu: '1', image: 'app:2' }),
    );

    expect(answer.rollout).toMatchObject({ outcome: 'COMPLETED', minReady: 2 });
    expect(answer.rollout?.durationSeconds).toBeGreaterThan(61);
  });

  test('drainability, resilience and an upgrade see the new node', async () => {
    const lab = await karpenterLab([general, ...full]);
    const selector = `${HOST}=n`;

    expect(lab.ask('drainability', { selector }).nodes).toMatchObject([
      { outcome: 'COMPLETED', nodesAdded: [{ instanceType: 'c2' }] },
    ]);
    expect(lab.ask('resilience', { selector }).domains).toMatchObject([
      { recovered: true, nodesAdded: [{ instanceType: 'c2' }] },
    ]);
    expect(lab.ask('upgrade', { selector })).toMatchObject({
      outcome: 'COMPLETED',
      nodesAdded: [{ instanceType: 'c2' }],
    });
  });

  test('a drain that a limit blocks says so, with a fix that works', async () => {
    const lab = await karpenterLab([limited, ...full]);
    const { outcome, hints, blockers } = lab.drain('n');

    expect(outcome).toBe('BLOCKED');
    expect(hints).toMatchObject([
      { code: 'AUTOSCALER_ADDS_NO_NODE', message: expect.stringContaining('exceed limits') },
    ]);
    expect(blockers[0]?.fix?.description).toContain('Raise the limits');
    expect(lab.drain('n', hints[0]?.fix?.request)).toMatchObject({ outcome: 'COMPLETED', recovered: true });
  });

  test('headroom reaches to the limit', async () => {
    const lab = await karpenterLab([nodePool('general', { spec: { limits: { cpu: '20' } } }), ...full]);

    expect(lab.ask('headroom', { workload: { name: 'web' } }).workloads).toMatchObject([
      { additionalReplicas: 18, capped: false, autoscalerMessage: expect.stringContaining('exceed limits') },
    ]);
  });

  test('explain finds a node for a Pending pod', async () => {
    const lab = await karpenterLab([general, running(web(1), [null])]);

    expect(lab.ask('explain', {})).toMatchObject({
      verdict: 'FITS_AFTER_SCALE_UP',
      nodesAdded: [{ instanceType: 'c2' }],
    });
  });

  test('findings raise no alarm that a new node would end', async () => {
    const codes = async (autoscale: boolean) =>
      (await karpenterLab([general, ...full])).ask('findings', { autoscale }).findings.map(({ code }) => code);

    expect(await codes(false)).toEqual(expect.arrayContaining(['ROLLOUT_WOULD_STALL', 'SINGLE_ELIGIBLE_NODE']));
    expect(await codes(true)).toEqual(['ALL_REPLICAS_ON_ONE_NODE']);
  });

  test('a NodePool can be tried in a cluster that has none', async () => {
    const lab = await karpenterLab([]);

    expect(lab.fit(web(1)).verdict).toBe('DOES_NOT_FIT');
    expect(lab.fit(web(1), { changes: [{ apply: { manifest: manifestOf(general) } }] }).verdict).toBe(
      'FITS_AFTER_SCALE_UP',
    );
  });
});
