import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { type Fix, withFix } from '../../../src/engine/contract/common.js';
import { arbitraryCluster, arbitraryWorkload, seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';
import { overTheWire } from '../../support/hints.js';

it('gives every drain that stops a fix with which it completes', async () => {
  let stopped = 0;
  const timeouts = fc.constantFrom(0, 0, 5);
  const counts = fc.integer({ min: 1, max: 3 });
  const property = fc.asyncProperty(arbitraryCluster(6), counts, timeouts, async (cluster, count, timeoutSeconds) => {
    const [lab, nodes] = [await Lab.of(cluster.objects), cluster.nodes.slice(0, count)];
    const [blocker] = lab.drain(nodes, { timeoutSeconds }).blockers;
    if (blocker === undefined) return;
    stopped++;
    const { outcome, recovered } = lab.drain(nodes, withFix({ timeoutSeconds }, overTheWire(blocker.fix as Fix)));
    expect([outcome, recovered]).toEqual(['COMPLETED', !blocker.fix?.description.includes('comes back')]);
  });
  await fc.assert(property, seeded(30));
  expect(stopped).toBeGreaterThan(5);
});

it('offers only fixes with which a manifest fits', async () => {
  let offered = 0;
  const property = fc.asyncProperty(arbitraryCluster(5), arbitraryWorkload('a', 8), async ({ objects }, manifest) => {
    const lab = await Lab.of(objects);
    const { hints, rollout } = lab.fit(manifest);
    for (const fix of [...hints.map((hint) => hint.fix), rollout?.fix]) {
      if (!fix) continue;
      offered++;
      expect(lab.fit(manifest, withFix({}, overTheWire(fix))).fits).toBe(true);
    }
  });
  await fc.assert(property, seeded(30));
  expect(offered).toBeGreaterThan(5);
});
