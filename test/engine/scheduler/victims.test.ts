import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { seeded } from '../../support/arbitrary.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { apart, budget, deployment, node, priorityClass, running, spread, ZONE } from '../../support/objects.js';

const NODES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const PRIORITIES = [-10, 0, 10, 100];
const classOf = (priority: number): string => `class${priority}`;

const resident = fc.record({
  priority: fc.constantFrom(...PRIORITIES),
  cpu: fc.constantFrom('200m', '500m', '1'),
  places: fc.array(fc.constantFrom(...NODES), { minLength: 3, maxLength: 9 }),
  startedOn: fc.integer({ min: 1, max: 4 }),
  maxUnavailable: fc.option(fc.nat(2), { freq: 2 }),
  rules: fc.constantFrom(() => ({}), apart, spread),
});

/** Every slot is about taken, so that replicas preempt, and the victims' replacements are stranded. */
const crowdedCluster = fc.array(resident, { minLength: 3, maxLength: 7 }).map((apps) => [
  NODES.map((name, i) => node(name, { cpu: '3', pods: 4, zone: `z${i % 3}` })),
  PRIORITIES.map((priority) => priorityClass(classOf(priority), priority)),
  ...apps.map(({ priority, cpu, places, startedOn, maxUnavailable, rules }, i) => {
    const app = `app-${i}`;
    const spec = { priorityClassName: classOf(priority), ...rules(app) };
    const live = { spec: { priority }, status: { startTime: `2025-12-0${startedOn}T00:00:00Z` } };
    const budgets = maxUnavailable === null ? [] : [budget(app, { maxUnavailable })];
    return [...running(deployment(app, { cpu, spec }), places, live), ...budgets];
  }),
]);

describe('victims by their lowest price, and failure messages by group', () => {
  it('are those that a look at every node gives', async () => {
    const seen = { single: 0, several: 0, pastBudget: 0, stranded: 0, inVain: 0 };
    await fc.assert(
      fc.asyncProperty(
        crowdedCluster,
        fc.constantFrom('100m', '1', '2'),
        fc.constantFrom(10, 100),
        fc.constantFrom({}, apart('new'), spread('new'), apart('new', ZONE), apart('app-0'), apart('app-0', ZONE)),
        async (objects, cpu, priority, rules) => {
          const lab = await Lab.of(objects);
          const spec = { priorityClassName: classOf(priority), ...rules };
          const request = { manifest: manifestOf(deployment('new', { cpu, replicas: 8, spec })), verdicts: false };
          const answer = lab.ask('fit', request);
          expect(answer).toEqual(lab.ask('fit', request, { plain: true }));
          if (/preemption: .*anti-affinity/.test(answer.workloads[0]?.message ?? '')) seen.inVain++;
          for (const { victims, violatedBudgets, replacements } of answer.workloads.flatMap(
            ({ preemptions }) => preemptions,
          )) {
            seen[victims.length === 1 ? 'single' : 'several']++;
            seen.pastBudget += violatedBudgets.length;
            seen.stranded += replacements.filter((it) => it?.message?.includes('preemption:')).length;
          }
        },
      ),
      seeded(60),
    );
    expect(Object.entries(seen).filter(([, count]) => count < 10)).toEqual([]);
  });
});
