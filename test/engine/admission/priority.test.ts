import { expect, test } from '@jest/globals';
import { applyPriority } from '../../../src/engine/admission/priority.js';
import { pod, priorityClass } from '../../support/objects.js';
import { afterStep } from './support.js';

const patient = priorityClass('patient', 500, { preemptionPolicy: 'Never' });
const defaults = [priorityClass('a', 20, { globalDefault: true }), priorityClass('b', 10, { globalDefault: true })];

test.each([
  ['no class', undefined, [patient], { priority: 0, preemptionPolicy: 'PreemptLowerPriority' }],
  ['a named class', 'patient', [patient], { priority: 500, preemptionPolicy: 'Never' }],
  ['the lowest of the default classes', undefined, defaults, { priority: 10, priorityClassName: 'b' }],
  ['a built-in class', 'system-node-critical', [], { priority: 2_000_001_000 }],
])('%s', async (_, priorityClassName, classes, expected) => {
  expect(await afterStep(applyPriority, { priorityClassName }, classes)).toMatchObject(expected);
});

test.each([
  [{ priorityClassName: 'gone' }, 'no PriorityClass with name gone was found'],
  [{ priorityClassName: 'patient', priority: 7 }, 'the integer value of priority (7) must not be provided in pod spec'],
  [{ preemptionPolicy: 'Never' }, 'the string value of PreemptionPolicy (Never) must not be provided in pod spec'],
])('refuses %j', async (spec, reason) => {
  expect(await afterStep(applyPriority, spec, [patient])).toContain(reason);
});

test('where classes were not listed, a running pod shows the value', async () => {
  const witness = pod('old', { on: 'a', spec: { priorityClassName: 'high', priority: 900 } });

  expect(await afterStep(applyPriority, { priorityClassName: 'high' }, [witness], { kinds: 'seen' })).toMatchObject({
    priority: 900,
  });
});
