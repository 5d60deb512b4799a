import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import type { LabelSelector } from '../../../src/engine/kubernetes/index.js';
import { matchesSelector } from '../../../src/engine/kubernetes/selectors.js';
import { SelectorIndex } from '../../../src/engine/model/selector-index.js';
import type { ClusterEvent, QueueingHint } from '../../../src/engine/scheduler/framework/plugin.js';
import { Parking } from '../../../src/engine/simulation/parking.js';
import { seeded } from '../../support/arbitrary.js';
import { Lab } from '../../support/engine.js';
import { node } from '../../support/objects.js';

const labels = fc.dictionary(fc.constantFrom('app', 'tier'), fc.constantFrom('a', 'b', ''), { noNullPrototype: true });
const selector = fc.record<LabelSelector>(
  { matchLabels: labels, matchExpressions: fc.constant([{ key: 'tier', operator: 'NotIn', values: ['a'] }]) },
  { requiredKeys: [] },
);
const event = fc.constantFrom<ClusterEvent>('PodArrived', 'PodLeft');
const namespace = fc.constantFrom('one', 'two');
const hint = fc.record<QueueingHint>({ on: event, namespace, selector }, { requiredKeys: ['on'] });

it('an event wakes, once, exactly those with a hint that it meets', async () => {
  const { cluster } = await Lab.of([node('a')]);
  const runs = { woken: 0, asleep: 0 };
  const parked = fc.array(fc.array(hint, { maxLength: 3 }), { maxLength: 8 });
  fc.assert(
    fc.property(parked, fc.array(fc.tuple(event, namespace, labels)), (lists, events) => {
      const parking = new Parking<number>();
      const asleep = new Map(lists.entries());
      for (const [i, hints] of asleep) parking.add(i, hints);
      for (const [on, within, own] of events) {
        const shape = cluster.addShape(within, { metadata: { labels: own }, spec: { containers: [] } });
        const isMet = (it: QueueingHint): boolean =>
          it.on === on && (it.namespace ?? within) === within && matchesSelector(it.selector ?? {}, own);
        const expected = [...asleep].filter(([, hints]) => hints.some(isMet)).map(([i]) => i);
        expect(parking.isAwaited(on, shape)).toBe(expected.length > 0);
        expect(parking.takeAwaiting(on, shape).sort()).toEqual(expected);
        for (const i of expected) asleep.delete(i);
        runs.woken += expected.length;
      }
      runs.asleep += asleep.size;
      expect(parking.takeAll().sort()).toEqual([...asleep.keys()]);
      expect(parking.isEmpty).toBe(true);
    }),
    seeded(100),
  );
  expect(Math.min(runs.woken, runs.asleep)).toBeGreaterThan(50);
});

it('an index of selectors finds, in order, those that trying each would', () => {
  let found = 0;
  fc.assert(
    fc.property(fc.array(fc.option(selector, { nil: undefined })), labels, (selectors, own) => {
      const places = [...selectors.keys()];
      const expected = places.filter((i) => matchesSelector(selectors[i], own));
      expect(new SelectorIndex(places, (i) => selectors[i]).selecting(own)).toEqual(expected);
      found += expected.length;
    }),
    seeded(100),
  );
  expect(found).toBeGreaterThan(50);
});
