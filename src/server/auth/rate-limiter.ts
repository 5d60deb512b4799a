const MINUTE_MS = 60_000;

/** A token bucket for each caller, which holds a minute's requests. Each replica counts for itself. */
export class RateLimiter {
  private readonly buckets = new Map<string, { level: number; at: number }>();

  constructor(private readonly perMinute: number) {}

  /** Counts a request. Returns 0 if it may go ahead, or else the seconds until one may. */
  take(caller: string, now: number): number {
    const { level, at } = this.buckets.get(caller) ?? { level: this.perMinute, at: now };
    const refilled = Math.min(this.perMinute, level + ((now - at) * this.perMinute) / MINUTE_MS);
    if (refilled < 1) return Math.ceil(((1 - refilled) * 60) / this.perMinute);
    this.buckets.set(caller, { level: refilled - 1, at: now });
    return 0;
  }
}
