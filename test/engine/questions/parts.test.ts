import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { type QuestionName, QUESTIONS } from '../../../src/engine/contract/catalog.js';
import { ask, isSweep, joinParts } from '../../../src/engine/index.js';
import { arbitraryCluster, seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';

const SWEEPS = (Object.keys(QUESTIONS) as QuestionName[]).filter(isSweep);
const FLAGS = { drainability: { ignoreDaemonSets: true, force: true } };
const changes = fc.subarray([{ cordon: { node: 'node-0' } }, { addNodes: { like: 'node-0', count: 2 } }]);

test.each(SWEEPS)('the parts of a %s join to the answer of the whole', async (name) => {
  let split = 0;
  await fc.assert(
    fc.asyncProperty(
      arbitraryCluster(12),
      changes,
      fc.integer({ min: 2, max: 5 }),
      async ({ objects }, changes, count) => {
        const { cluster, host } = await Lab.of(objects);
        const request = QUESTIONS[name].request.parse({ ...FLAGS[name], changes });
        const whole = JSON.stringify(ask(cluster, name, request, host));
        const parts = Array.from({ length: count }, (_, index) =>
          ask(cluster, name, request, host, { part: { index, count } }),
        );
        expect(joinParts(name, parts)).toEqual(JSON.parse(whole));
        if (parts.every((part) => JSON.stringify(part).length < whole.length)) split += 1;
      },
    ),
    seeded(30),
  );
  expect(split).toBeGreaterThan(15);
});

test('a sweep tells its host how far it has got', async () => {
  const [{ objects, nodes }] = fc.sample(arbitraryCluster(12), { seed: 1, numRuns: 1 });
  const lab = await Lab.of(objects);
  const reports: number[][] = [];
  lab.host.progress = (done, total) => reports.push([done, total]);
  lab.ask('drainability', {});
  expect(reports).toEqual(nodes.map((_, done) => [done, nodes.length]));
});
