import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { change } from '../../src/engine/contract/changes.js';
import { nodeDrainability } from '../../src/engine/contract/drain.js';
import {
  assumptionsOf,
  changeInWords,
  drainabilityOutcome,
  headlineOf,
  subjectOf,
} from '../../src/engine/headline/index.js';
import { member, status } from '../support/cluster-autoscaler.js';
import { Lab } from '../support/engine.js';
import { budget, deployment, node, pod, type Raw, running } from '../support/objects.js';

/** With one namespace only, a snapshot counts as partial. */
const elsewhere = pod('hopeless', { namespace: 'other', cpu: '1000' });
const TYPE = 'node.kubernetes.io/instance-type';
const room = { cpu: '4', memory: '16Gi', pods: '110' };
const instanceTypes = ['old', 'new'].map((name) => ({ name, capacity: room, allocatable: room, hourlyPrice: 1 }));

/** Of two like nodes, web-1 may go and web-2 may not. */
function labOf(...objects: Raw[][]): Promise<Lab> {
  const nodes = ['web-1', 'web-2'].map((name) => member(name, { labels: { [TYPE]: 'old' } }));
  const busy = running(deployment('busy', { cpu: '1100m' }), ['web-2', 'web-2']);
  const paced = budget('busy', { maxUnavailable: 1 });
  return Lab.of([elsewhere, nodes, status(['web', 0, 9]), busy, paced, ...objects], {
    settings: { instanceTypes },
    solver: true,
  });
}

describe.each([
  ['consolidate', { protectedNodes: ['web-2'] }, 'Remove 1 of 2 nodes', 'Consolidation of the cluster'],
  ['scaleDown', {}, 'cluster-autoscaler removes 1 of 2 nodes', "The autoscaler's scale-down"],
  [
    'drainability',
    { selector: 'kubernetes.io/hostname=web-1' },
    '1 of 1 node can be drained, each on its own',
    'Drain of each of 1 node',
  ],
  [
    'migrate',
    { pool: 'web', instanceTypes: ['new'] },
    'The pool web can move to 1 node of new',
    'Move of the pool web to new',
  ],
] as const)('the headline of %s', (name, request, yes, subject) => {
  const headlineWith = async (...objects: Raw[][]) => headlineOf(name, (await labOf(...objects)).ask(name, request));

  test('is not green where a workload goes down', async () => {
    expect(await headlineWith(running(deployment('dns'), ['web-1']))).toMatchObject({
      severity: 'CAUTION',
      text: `${yes}, but Deployment default/dns goes down`,
    });
  });

  test('is green where a budget keeps a pod Ready', async () => {
    const lab = await labOf(running(deployment('dns'), ['web-1', 'web-1']), [budget('dns', { maxUnavailable: 1 })]);
    const answer = lab.ask(name, request);
    expect(headlineOf(name, answer)).toMatchObject({ severity: 'SAFE', text: yes });
    expect(subjectOf(name, answer, request)).toBe(subject);
  });
});

test('a drainability plan that was saved without its outages is not green', async () => {
  const answer = (await Lab.of([node('a'), node('b')])).ask('drainability', {});
  const nodes = answer.nodes.map(({ outages: _, ...released }) => nodeDrainability.parse(released));
  expect(drainabilityOutcome(answer).severity).toBe('SAFE');
  expect(drainabilityOutcome({ ...answer, nodes }).severity).toBe('CAUTION');
});

test('a forced drainability that loses a bare pod is red', async () => {
  const lab = await Lab.of([elsewhere, node('a'), node('b'), pod('bare', { on: 'a' })]);
  const { severity, concerns } = headlineOf('drainability', lab.ask('drainability', { force: true }));
  expect(severity).toBe('DANGER');
  expect(concerns[0]?.message).toBe('Draining a: default/bare is gone for good, as nothing replaces it.');
});

test('capacity is not green while a pod is Pending', async () => {
  const headline = headlineOf('capacity', (await labOf()).ask('capacity', {}));
  expect(headline).toMatchObject({
    severity: 'CAUTION',
    detail: expect.stringContaining('1 Pending pod'),
    concerns: [],
  });
});

test("drainability names the outages that each node's own drain has", async () => {
  const names = ['a', 'b', 'c'];
  const places = fc.array(fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }), { maxLength: 4 });
  const property = fc.asyncProperty(places, async (all) => {
    const workloads = all.flatMap((nodes, index) => running(deployment(`app-${index}`), nodes));
    const lab = await Lab.of([names.map((name) => node(name)), workloads]);
    for (const { name, outages } of lab.ask('drainability', {}).nodes) {
      const down = lab.drain(name).workloads.filter(({ minReady }) => minReady === 0);
      expect(outages.map((each) => each.name)).toEqual(down.map((each) => each.name));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('every kind of change is told in words, with or without its defaults', () => {
  const workload = { name: 'web' };
  const words = {
    'Add 2 nodes of big to the pool web': { addNodes: { count: 2, pool: 'web', instanceType: 'big' } },
    'Remove the nodes with zone=a': { removeNode: { selector: 'zone=a' } },
    'Cordon a': { cordon: { node: 'a' } },
    'Uncordon a': { uncordon: { node: 'a' } },
    'Label a: disk=ssd and old-': { label: { node: 'a', set: { disk: 'ssd' }, remove: ['old'] } },
    'Taint a: gpu:NoSchedule': { taint: { node: 'a', add: [{ key: 'gpu', effect: 'NoSchedule' }] } },
    'Give a 64 pod slots': { setMaxPods: { node: 'a', maxPods: 64 } },
    'Scale Deployment default/web to 0 replicas': { scale: { workload, replicas: 0 } },
    'Delete Deployment default/web': { deleteWorkload: { workload } },
    'Annotate Deployment default/web: keep=true': { annotate: { workload, set: { keep: 'true' } } },
    'Set the autoscaler: karpenter --x=1': { setAutoscaler: { kind: 'KARPENTER', flags: ['--x=1'] } },
    'Hold the size of the pool web to at least 0': { setPoolBounds: { pool: 'web', minNodes: 0 } },
    'Apply a manifest': { apply: { manifest: JSON.stringify(deployment('web')) } },
  } as const;
  const steps = Object.values(words);
  expect(steps.flatMap(Object.keys)).toEqual(Object.keys(change.shape));
  expect(steps.map(changeInWords)).toEqual(Object.keys(words));
  expect(assumptionsOf({ changes: steps.map((step) => change.parse(step)) })).toEqual(Object.keys(words));
});
