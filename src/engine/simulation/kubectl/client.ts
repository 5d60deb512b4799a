import { type EventQueue, Phase, type Waiter } from '../event-queue.js';
import { RateLimiter } from './rate-limiter.js';

/** One kubectl process's connection to the API server. */
export class Client {
  private readonly limiters = { core: new RateLimiter(), policy: new RateLimiter(), apps: new RateLimiter() };

  constructor(private readonly clock: EventQueue) {}

  /** Runs `handle` once the group's rate limit lets the request through. With a waiter, the request may be in vain. */
  send(group: keyof Client['limiters'], waiter: Waiter | null, handle: () => void, phase: Phase = Phase.CLIENT): void {
    const wait = this.limiters[group].reserve(this.clock.now);
    if (wait === 0) handle();
    else if (waiter) this.clock.retryAfter(wait, phase, waiter, handle);
    else this.clock.after(wait, phase, handle);
  }

  /** One request for each item, each after the one before. */
  sendInTurn<T>(
    group: keyof Client['limiters'],
    items: readonly T[],
    handle: (item: T) => void,
    done: () => void,
    from = 0,
  ): void {
    for (let i = from; i < items.length; i++) {
      const item = items[i] as T;
      const wait = this.limiters[group].reserve(this.clock.now);
      if (wait === 0) {
        handle(item);
        continue;
      }
      this.clock.after(wait, Phase.CLIENT, () => {
        handle(item);
        this.sendInTurn(group, items, handle, done, i + 1);
      });
      return;
    }
    done();
  }
}
