import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FILTERS } from '../../src/engine/scheduler/filters/index.js';
import { duration } from '../../web/src/lib/format.js';
import { chartOf, ganttRows } from '../../web/src/views/drain/gantt-rows.js';
import { departures } from '../../web/src/views/drain/lives.js';
import { place, timeAxis } from '../../web/src/views/drain/time-axis.js';
import { funnelSteps, RULES } from '../../web/src/views/fit/funnel-steps.js';
import { arbitraryCluster } from '../support/arbitrary.js';
import { Lab } from '../support/engine.js';
import { budget, deployment, node, running, statefulSet } from '../support/objects.js';

test("the funnel has the scheduler's filters, in its order", () => {
  const names = FILTERS.map(({ name }) => name);
  expect([...RULES.keys()]).toEqual(names.filter((name, index) => names.lastIndexOf(name) === index));
});

test('the funnel counts a node once, and loses none to a rule that it does not know', () => {
  const refused = (...plugins: string[]) => ({
    feasible: false,
    furtherReasons: [],
    reasons: plugins.map((plugin) => ({ plugin, message: '', detail: '' })),
  });
  const nodes = [refused('New'), refused('NodeResourcesFit', 'NodeResourcesFit'), refused('TaintToleration')];
  expect(funnelSteps([...nodes, { feasible: true, reasons: [], furtherReasons: [] }])).toEqual([
    { plugin: 'TaintToleration', removed: 1, left: 3 },
    { plugin: 'NodeResourcesFit', removed: 1, left: 2 },
    { plugin: 'New', removed: 1, left: 1 },
  ]);
});

test("the chart's bars agree with the engine's account of each pod", async () => {
  let compared = 0;
  const agree = fc.asyncProperty(arbitraryCluster(), async ({ objects, nodes }) => {
    const flags = { ignoreDaemonSets: true, deleteEmptyDirData: true, force: true };
    const { timeline, pods } = (await Lab.of(objects)).drain(nodes.slice(0, 2), flags);
    const lives = departures(timeline).filter(({ created }) => created === undefined);
    for (const fate of pods.filter(({ action, removedAtSeconds }) => action === 'EVICT' && removedAtSeconds !== null)) {
      // It was terminating already, and went by itself in the second in which its eviction came.
      if (fate.pod === 'default/leaving' && fate.removedAtSeconds === fate.goneAtSeconds) continue;
      const life = lives.find(({ pod }) => pod === fate.pod);
      let last = life?.replacement;
      while (last?.removed !== undefined) last = last.replacement;
      expect([
        life?.removed,
        life?.gone ?? null,
        life?.rejections.length,
        last?.node ?? null,
        last?.ready ?? null,
      ]).toEqual([
        fate.removedAtSeconds,
        fate.goneAtSeconds,
        fate.rejections,
        fate.replacement?.node ?? null,
        fate.replacement?.readyAtSeconds ?? null,
      ]);
      compared++;
    }
  });
  await fc.assert(agree, { seed: 1, numRuns: 40 });
  expect(compared).toBeGreaterThan(20);
});

test('the workload that fares worst comes first, with its availability under its pods', async () => {
  const lab = await Lab.of([
    [node('a'), node('b')],
    running(deployment('fine'), ['a', 'b']),
    running(statefulSet('held'), ['a']),
    budget('held', { minAvailable: 1 }),
  ]);
  const rows = ganttRows(chartOf(lab.drain('a'), [])).map((row) => (row.type === 'pod' ? row.life.workload : row.type));
  expect(rows).toEqual(['StatefulSet default/held', 'Deployment default/fine', 'availability']);
});

test('the time axis covers every event with a few ticks', () => {
  const covers = fc.property(fc.double({ min: 0, max: 31_536_000, noNaN: true }), (last) => {
    const { end, ticks } = timeAxis(0, last);
    return end > last && ticks.length >= 2 && ticks.length <= 8 && ticks.every((tick) => tick < end);
  });
  fc.assert(covers, { seed: 1 });
});

test('a zoomed axis cuts bars at its edges', () => {
  const axis = { start: 100, end: 200, step: 20, ticks: [] };
  expect(place(axis, 50, 150)).toEqual({ left: 0, width: 0.5 });
  expect(place(axis, 175)).toEqual({ left: 0.75, width: 0.25 });
  expect(place(axis, 100, 100)).toEqual({ left: 0, width: 0 });
  expect([place(axis, 50, 100), place(axis, 250)]).toEqual([null, null]);
});

test.each([
  [0.5, '0.5s'],
  [60, '1m'],
  [119.7, '2m'],
  [125, '2m 5s'],
  [3599.6, '1h'],
  [3725, '1h 2m 5s'],
  [12_000, '3h 20m'],
])('%d seconds read as %s', (seconds, text) => {
  expect(duration(seconds)).toBe(text);
});
