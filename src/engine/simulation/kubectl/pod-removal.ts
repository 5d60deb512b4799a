import type { Pod } from '../../model/pod.js';
import type { ControlPlane } from '../control-plane.js';
import { Phase, toMilliseconds, type Waiter } from '../event-queue.js';
import { judgeEviction } from '../eviction-api.js';
import type { Client } from './client.js';
import { type DrainOptions, isOverdue } from './drain-filters.js';

const RETRY_DELAY = 5000;
const POLL_INTERVAL = 1000;
/** client-go repeats a 429 that carries `Retry-After: 10` ten times before kubectl sees it. */
const STALE_BUDGET_DELAY = 100_000;
/** A wait for a distant timeout, or a distant change, skips ahead to this long before it. */
const LAST_STRETCH = 300_000;

export type RemovalResult = 'GONE' | 'TIMED_OUT' | 'FAILED';

/**
 * kubectl's work on one pod: evict it until that is allowed, then poll until it is gone.
 * Mirrors evictPods and waitForDelete in kubectl's pkg/drain/drain.go.
 */
export class PodRemoval implements Waiter {
  /** Null while kubectl is still at it. */
  result: RemovalResult | null = null;
  rejections = 0;
  seen = -1;
  bounded: boolean;

  constructor(
    private readonly plane: ControlPlane,
    private readonly client: Client,
    private readonly options: DrainOptions,
    /** After a rejection, whichever pod then has the name. */
    public pod: Pod,
    /** When kubectl gives up, on the simulation's clock. */
    private readonly deadline: number,
    private readonly onEnd: () => void,
  ) {
    this.bounded = deadline !== Infinity;
  }

  /** The timeout is checked only before an attempt, so it overshoots. */
  readonly evict = (): void => {
    if (this.plane.clock.now >= this.deadline) this.end('TIMED_OUT');
    else this.client.send('policy', this, this.hearEviction);
  };

  /** Polls at once, then on every full second from now. */
  awaitDeletion(): void {
    const { clock, api } = this.plane;
    const start = clock.now;
    this.bounded ||= this.options.skipWaitForDeleteTimeoutSeconds > 0;
    this.seen = -1;
    let askedAt = start;
    const ask = (): void => {
      askedAt = clock.now;
      if (askedAt >= this.deadline) this.end('TIMED_OUT');
      else this.client.send('core', this, hear, Phase.POLL);
    };
    const hear = (): void => {
      if (!api.has(this.pod) || isOverdue(this.pod, this.options, clock.time)) {
        this.end('GONE');
        return;
      }
      this.seen = clock.progress;
      const nextTick = askedAt + POLL_INTERVAL - ((askedAt - start) % POLL_INTERVAL) + this.skippable(POLL_INTERVAL);
      clock.retryAfter(Math.min(nextTick, this.deadline) - clock.now, Phase.POLL, this, ask);
    };
    ask();
  }

  private readonly hearEviction = (): void => {
    const { cluster, clock, api, events } = this.plane;
    const { pod } = this;
    if (pod.gone) {
      this.end('GONE');
      return;
    }
    this.plane.session.touched.evicted.add(pod.workload);
    const rejection = judgeEviction(cluster, pod);
    if (rejection === null) {
      api.deletePod(pod, 'EVICTION', this.options.gracePeriodSeconds);
      clock.noteProgress();
      this.awaitDeletion();
      return;
    }

    this.rejections++;
    events.evictionRejected.emit(pod, rejection);
    if (rejection.status === 500) {
      this.end('FAILED');
      return;
    }
    this.seen = clock.progress;
    const period = RETRY_DELAY + (rejection.stale ? STALE_BUDGET_DELAY : 0);
    const skipped = this.skippable(period);
    this.rejections += skipped / period;
    clock.retryAfter(
      period + skipped,
      Phase.CLIENT,
      this,
      cluster.rules.rereadsPodBeforeRetry ? this.reread : this.evict,
    );
  };

  private readonly reread = (): void => {
    this.client.send('core', this, () => {
      const { gone, namespace, name } = this.pod;
      if (gone) this.pod = this.plane.cluster.findPod(namespace, name) ?? this.pod;
      this.evict();
    });
  };

  /** The whole periods that can be passed over, since every answer in them would be the same. */
  private skippable(period: number): number {
    const { clock } = this.plane;
    const patience = this.options.skipWaitForDeleteTimeoutSeconds;
    const untilOverdue =
      patience > 0 && this.pod.deadline !== null ? this.pod.deadline + toMilliseconds(patience) - clock.time : Infinity;
    const left = Math.min(Math.min(this.deadline, clock.quietUntil) - clock.now, untilOverdue);
    if (left === Infinity) return 0;
    return Math.max(0, Math.floor((left - LAST_STRETCH) / period)) * period;
  }

  private end(result: RemovalResult): void {
    this.result = result;
    this.onEnd();
  }
}
