import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { arbitraryCluster, seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';

const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const everyNode = { selector: 'kubernetes.io/hostname', timing };

it('a cloud that forces pods out ends its upgrade, and one that does not breaks no budget', async () => {
  const strategies = fc.constantFrom('EKS', 'EKS_MINIMAL', 'AKS', 'GKE_SURGE', 'GKE_BLUE_GREEN');
  const seen = new Set<string>();
  const property = fc.asyncProperty(arbitraryCluster(5), strategies, async ({ objects, nodes }, strategy) => {
    const answer = (await Lab.of(objects)).ask('upgrade', { ...everyNode, strategy });
    const forces = strategy.startsWith('GKE');
    seen.add(answer.forcedPods.length > 0 ? 'FORCED' : answer.outcome);
    expect(answer.durationSeconds).not.toBeNull();
    expect(forces ? ['COMPLETED'] : ['COMPLETED', 'FAILED']).toContain(answer.outcome);
    expect(answer.blockers.length > 0).toBe(answer.outcome === 'FAILED');
    if (!forces) expect(answer.forcedPods.filter(({ node }) => nodes.includes(node))).toEqual([]);
  });
  await fc.assert(property, seeded(30));
  expect([...seen].sort()).toEqual(['COMPLETED', 'FAILED', 'FORCED']);
});

it('a peak gives a reason for each replica that does not start, and leaves no trace', async () => {
  const property = fc.asyncProperty(arbitraryCluster(6), fc.constantFrom(1.5, 4), async ({ objects }, multiplier) => {
    const lab = await Lab.of(objects);
    const answer = lab.ask('peak', { multiplier, timing });
    expect(answer.workloads.filter(({ started, wanted, message }) => started < wanted !== (message !== null))).toEqual(
      [],
    );
    expect(lab.ask('peak', { multiplier, timing }, { plain: true })).toEqual(answer);
  });
  await fc.assert(property, seeded(25));
});
