import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import type { Change } from '../../../src/engine/contract/changes.js';
import type { ConsolidateAnswer } from '../../../src/engine/contract/consolidate.js';
import type { ScaleDownAnswer } from '../../../src/engine/contract/scale-down.js';
import { answerTo, type Case } from '../../cases/case.js';
import { arbitraryCluster, seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';
import { HOST } from '../../support/objects.js';

const FLAGS = { ignoreDaemonSets: true, deleteEmptyDirData: true };
const prices = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 8, maxLength: 8 });

/** Each node is a pool, with a price of its own. */
const priced = (nodes: readonly string[], hourly: readonly number[]) => ({
  nodePools: nodes.map((name, i) => ({ name, selector: `${HOST}=${name}`, hourlyPrice: hourly[i] })),
});

function works(lab: Lab, nodes: string[], changes: Change[]): boolean {
  if (nodes.length === 0) return true;
  const { outcome, recovered } = lab.ask('drain', { ...FLAGS, nodes, changes });
  return outcome === 'COMPLETED' && recovered;
}

describe('consolidate, on generated clusters', () => {
  it('gives plans whose drain completes and recovers', async () => {
    let plans = 0;
    const property = fc.asyncProperty(arbitraryCluster(8), fc.boolean(), async ({ nodes, objects }, mayAdd) => {
      const lab = await Lab.of(objects, { solver: true });
      const answer = lab.ask('consolidate', { ...FLAGS, candidates: mayAdd ? [{ like: nodes[0] }] : [] });
      plans += Number(answer.outcome === 'PLANNED');
      expect(works(lab, answer.nodesRemoved, answer.changes as Change[])).toBe(true);
      expect(answer.nodesLowerBound).toBeLessThanOrEqual(answer.nodesAfter);
      expect([...answer.nodesRemoved, ...answer.nodesKept.map(({ name }) => name)].sort()).toEqual(nodes);
    });
    await fc.assert(property, seeded(25));
    expect(plans).toBeGreaterThan(5);
  }, 120_000);

  it('gives a bound that no plan beats', async () => {
    const property = fc.asyncProperty(arbitraryCluster(4), prices, async ({ nodes, objects }, hourly) => {
      const lab = await Lab.of(objects, { solver: true, settings: priced(nodes, hourly) });
      const [like = '', price = 1] = [nodes[0], hourly[0]];
      const answer = lab.ask('consolidate', { ...FLAGS, candidates: [{ like, hourlyPrice: price }] });
      const bound = answer.hourlyCostLowerBound;
      expect(bound).not.toBeNull();
      for (let subset = 0; subset < 2 ** nodes.length; subset++) {
        const removed = nodes.filter((_, i) => subset & (1 << i));
        const kept = nodes.reduce((sum, name, i) => sum + (removed.includes(name) ? 0 : (hourly[i] ?? 0)), 0);
        for (let count = 0; count <= 2 && kept + count * price < (bound ?? 0); count++) {
          const changes = count > 0 ? [{ addNodes: { like, count } }] : [];
          expect(works(lab, removed, changes) && { removed, count, bound, kept: answer.nodesKept }).toBe(false);
        }
      }
    });
    await fc.assert(property, seeded(25));
  }, 120_000);
});

it("keeps cluster-autoscaler's node groups at their minimum, unless the request lowers it", async () => {
  const file = 'test/cases/fixtures/cluster-autoscaler/scale-down-at-min-size.json';
  const recorded = { ...(JSON.parse(readFileSync(file, 'utf8')) as Case), route: 'consolidate' };
  const { nodesKept } = (await answerTo({ ...recorded, request: { candidates: [] } })) as ConsolidateAnswer;
  const held = nodesKept.filter(({ reason }) => reason === 'POOL_MINIMUM');
  expect(held.length).toBeGreaterThan(1);
  const request = { candidates: [], minNodes: [{ pool: held[0]?.pool, nodes: 0 }] };
  const lowered = (await answerTo({ ...recorded, request })) as ConsolidateAnswer;
  expect(lowered.nodesKept.length).toBeLessThan(nodesKept.length);
});

describe("consolidate, on the clusters of Karpenter's recorded scale-downs", () => {
  const folder = 'test/cases/fixtures/karpenter';
  it.each(readdirSync(folder).filter((file) => file.startsWith('scale-down')))('is no dearer in %s', async (file) => {
    const recorded = JSON.parse(readFileSync(`${folder}/${file}`, 'utf8')) as Case;
    const karpenter = (await answerTo(recorded)) as ScaleDownAnswer;
    const answer = (await answerTo({ ...recorded, route: 'consolidate', request: {} })) as ConsolidateAnswer;
    expect(answer.hourlySavings).toBeGreaterThanOrEqual(karpenter.hourlySavings ?? Infinity);
  });
});
