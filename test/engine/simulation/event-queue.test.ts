import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { EventQueue, Phase } from '../../../src/engine/simulation/event-queue.js';
import { seeded } from '../../support/arbitrary.js';

const newQueue = () => new EventQueue(() => undefined);

test('events run by time, then by phase, then as they were queued', () => {
  const event = fc.record({ at: fc.nat(5), phase: fc.constantFrom(...Object.values(Phase)) });
  fc.assert(
    fc.property(fc.array(event, { maxLength: 60, size: 'max' }), (events) => {
      const queue = newQueue();
      const ran: number[] = [];
      events.forEach(({ at, phase }, i) => queue.after(at, phase, () => ran.push(i)));
      queue.run();
      const sorted = events.map((it, i) => ({ ...it, i })).sort((a, b) => a.at - b.at || a.phase - b.phase);
      expect(ran).toEqual(sorted.map(({ i }) => i));
    }),
    seeded(200),
  );
});

/** Asks every 5 s until `until` says to stop, and returns the times at which it asked. */
function askRepeatedly(queue: EventQueue, bounded: boolean, until = () => false) {
  const askedAt: number[] = [];
  const ask = () => {
    askedAt.push(queue.seconds);
    if (!until()) queue.retryAfter(5000, Phase.CLIENT, { seen: queue.progress, bounded }, ask);
  };
  queue.after(0, Phase.CLIENT, ask);
  return askedAt;
}

test('a waiter asks once more after the last change, and then the run ends', () => {
  const queue = newQueue();
  const askedAt = askRepeatedly(queue, false);
  queue.after(12_000, Phase.CLUSTER, () => undefined);
  queue.run();
  expect(askedAt).toEqual([0, 5, 10, 15]);
});

test('a waiter with a timeout goes on until it gives up', () => {
  const queue = newQueue();
  const askedAt = askRepeatedly(queue, true, () => queue.seconds >= 20);
  queue.run();
  expect(askedAt).toEqual([0, 5, 10, 15, 20]);
});
