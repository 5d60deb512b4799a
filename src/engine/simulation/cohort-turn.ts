import type { Pod } from '../model/pod.js';
import type { Cohort } from '../scheduler/backlog.js';
import { inQueueOrder } from '../scheduler/queue-order.js';

/** A cohort's place in one queue. Its pods leave it from the front, to be tried one by one. */
export class CohortTurn {
  private next = 0;

  constructor(
    readonly cohort: Cohort,
    private readonly waits: (pod: Pod) => boolean,
  ) {}

  /** The first of those that still wait. */
  get head(): Pod | undefined {
    for (const { pods } = this.cohort; this.next < pods.length; this.next++) {
      const pod = pods[this.next];
      if (pod && this.waits(pod)) return pod;
    }
    return undefined;
  }

  dropHead(): void {
    this.next++;
  }
}

/** The cohorts of one pass, in the order of their heads. */
export class Turns {
  /** The next one last. */
  private readonly waiting: { readonly turn: CohortTurn; readonly head: Pod }[] = [];

  constructor(turns: readonly CohortTurn[]) {
    for (const turn of turns) {
      const { head } = turn;
      if (head) this.waiting.push({ turn, head });
    }
    this.waiting.sort((a, b) => inQueueOrder(b.head, a.head));
  }

  /** Takes the next cohort out, unless `pod` goes first. */
  before(pod: Pod | undefined): Turns['waiting'][number] | undefined {
    const next = this.waiting.at(-1);
    return next && (pod === undefined || inQueueOrder(next.head, pod) < 0) ? this.waiting.pop() : undefined;
  }

  /** Lets the head go, and puts the rest back in line. */
  advance(turn: CohortTurn): void {
    turn.dropHead();
    const { head } = turn;
    if (head === undefined) return;
    const place = this.waiting.findLastIndex((other) => inQueueOrder(head, other.head) < 0) + 1;
    this.waiting.splice(place, 0, { turn, head });
  }
}
