const INTERVAL = 200;
const BURST = 10;

/**
 * client-go's token bucket for one API group: five requests a second, after a burst of ten.
 * Mirrors client-go's util/flowcontrol/throttle.go.
 */
export class RateLimiter {
  /** When the bucket will be full again. */
  private fullAt = 0;

  /** Takes a token, and says how many milliseconds the request must wait for it. */
  reserve(now: number): number {
    this.fullAt = Math.max(this.fullAt, now) + INTERVAL;
    return Math.max(0, this.fullAt - BURST * INTERVAL - now);
  }
}
