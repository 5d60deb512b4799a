import { expect, test } from '@jest/globals';
import { drainChecks } from './checks.js';

const web = { removedAt: [0, 20], replacementsReadyAt: [7, 27], minReady: 1, finalReady: 2, finalPending: 0 };
const recorded = { outcome: 'COMPLETED', durationSeconds: 23, stayed: 0, workloads: { web } };

test.each([
  ['times within the tolerance', { workloads: { web: { ...web, removedAt: [1.9, 22.9] } } }, []],
  ['one more retry', { workloads: { web: { ...web, removedAt: [0, 25] } } }, ['removals of web']],
  ['a missing replacement', { workloads: { web: { ...web, replacementsReadyAt: [7] } } }, ['replacements of web']],
  ['a deeper dip', { workloads: { web: { ...web, minReady: 0 } } }, ['lowest availability of web']],
  ['no end', { outcome: 'BLOCKED', durationSeconds: null }, ['outcome', 'duration']],
])('a drain with %s', (_, change, differences) => {
  const failed = drainChecks(recorded, { ...recorded, ...change }).filter((check) => !check.agrees);

  expect(failed.map((check) => check.aspect)).toEqual(differences);
});
