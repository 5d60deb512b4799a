import { describe, expect, test } from '@jest/globals';
import { FILTERS } from '../../../src/engine/scheduler/filters/index.js';
import { wideFilter } from '../../../src/engine/scheduler/framework/define.js';
import { PASS } from '../../../src/engine/scheduler/framework/plugin.js';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { karpenterLab, nodePool } from '../../support/karpenter.js';
import { deployment, HOST, node } from '../../support/objects.js';

const settings = { autoscaler: { kind: 'CLUSTER_AUTOSCALER' }, nodePools: [{ name: 'all', selector: HOST }] };

/** The scheduling queue calls a checkpoint for each 64 pods that it goes through. */
function fitCounting(lab: Lab, replicas: number, cpu: string) {
  const work = { verdicts: 0, checkpoints: 0 };
  const spy = wideFilter({
    name: 'Spy',
    reads: { pod: [] },
    filter: () => ({ tallies: [], status: () => (work.verdicts++, PASS), messages: () => [], detail: () => '' }),
  });
  Object.assign(lab.host, { checkpoint: () => void work.checkpoints++ });
  const manifest = manifestOf(deployment('web', { replicas, cpu }));
  const answer = lab.ask('fit', { manifest, verdicts: false }, { filters: [spy, ...FILTERS] });
  return { ...work, answer };
}

describe.each([
  ['cluster-autoscaler', () => Lab.of([node('a')], { settings }), '3'],
  ['Karpenter', () => karpenterLab([nodePool('general')]), '8'],
])('%s with no limit', (_, labOf, cpu) => {
  test('stops at the cap, and judges no node for the replicas beyond it', async () => {
    const few = fitCounting(await labOf(), 10_000, cpu);
    const many = fitCounting(await labOf(), 20_000, cpu);

    expect(many.answer.verdict).toBe('UNKNOWN');
    expect(warningCodes(many.answer)).toContain('AUTOSCALER_CAP_REACHED');
    expect(many.answer.nodesAdded).toHaveLength(1000);
    expect(many.answer.nodesAdded).toEqual(few.answer.nodesAdded);
    expect(few.verdicts).toBeGreaterThan(1000);
    expect(many.verdicts).toBe(few.verdicts);
    const passes = (many.checkpoints - few.checkpoints) / (10_000 / 64);
    expect(Math.round(passes)).toBeLessThanOrEqual(3);
  });

  test('is not asked for more replicas than the setting allows', async () => {
    const lab = await labOf();

    expect(() => lab.fit(deployment('web', { replicas: 1_000_000, cpu }))).toThrow('the limit is 200000');
  });
});
