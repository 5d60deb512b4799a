import { afterAll, beforeAll, expect, it } from '@jest/globals';
import type { WorkloadController } from '../../../src/engine/simulation/controllers/controller.js';
import { WORKLOAD_CONTROLLERS } from '../../../src/engine/simulation/controllers/index.js';
import { Lab, warningCodes } from '../../support/engine.js';
import { node, pod } from '../../support/objects.js';
import { sloths } from './toy-controller.js';

const registry = WORKLOAD_CONTROLLERS as WorkloadController[];
beforeAll(() => {
  registry.push(sloths);
});
afterAll(() => {
  registry.pop();
});

async function drainOwnedBy(apiVersion: string) {
  const ownerReferences = [{ apiVersion, kind: 'Sloth', name: 'sid', controller: true }];
  return (await Lab.of([node('a'), node('b'), pod('sid-0', { on: 'a', metadata: { ownerReferences } })])).drain('a');
}

it('lets a controller take charge of a kind, from one file and one line', async () => {
  const answer = await drainOwnedBy('example.com/v1');
  expect([answer.recoveredAtSeconds, warningCodes(answer)]).toEqual([37, []]);
});

it('takes a kind of the same name in another group for a ReplicaSet, and says so', async () => {
  const answer = await drainOwnedBy('example.org/v1');
  expect([answer.recoveredAtSeconds, warningCodes(answer)]).toEqual([7, ['OPERATOR_NOT_MODELLED']]);
});

it('gives no kind to two controllers', () => {
  const kinds = WORKLOAD_CONTROLLERS.flatMap(({ manages }) => manages.map(({ group, kind }) => `${kind}.${group}`));
  expect(kinds).toEqual([...new Set(kinds)]);
});
