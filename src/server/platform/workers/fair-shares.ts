import { groupBy } from '../../../engine/base/collections.js';

/** With a single worker, nothing else would see to it that long work ever ends. */
const MOST_INTERRUPTIONS_ALONE = 3;

/** A piece of work, as the rules of sharing see it. */
export interface Work {
  readonly caller: string;
  /** What the pieces of one request have in common. */
  readonly request: object;
  /** Whether it may be turned away from a full queue. */
  readonly isRefusable: boolean;
  /** Aside, it goes on in its thread, which others may use too. */
  state: 'waiting' | 'running' | 'aside';
  /** Whether it has run for longer than a quick question would, and can be begun again. */
  isOverdue: boolean;
  /** Whether it is known not to be quick. It then interrupts nothing, and nor does the rest of its request. */
  isLong: boolean;
  interruptions: number;
}

/**
 * Who gets the next worker, who gives one up, and who is turned away. Callers take turns, and so do one caller's
 * requests; whoever has fewer workers goes first.
 *
 * With two workers, A asks a1 … a30 and then B asks b. Once a1 and a2 are both overdue, a2 is interrupted for b,
 * and begins again after it. a1 is never interrupted, so A gets on however often B asks.
 */
export class FairShares<Item extends Work> {
  /** In the order of arrival; running work in the order in which it began. */
  private readonly items = new Set<Item>();
  /** The place of each caller and each request in the round. Whoever arrives or is served goes to its end. */
  private readonly places = new Map<string | object, number>();
  private lastPlace = 0;

  get size(): number {
    return this.items.size;
  }

  thatAre(state: Work['state']): Item[] {
    return [...this.items].filter((item) => item.state === state);
  }

  add(item: Item): void {
    this.items.add(item);
    for (const owner of [item.caller, item.request]) {
      if (!this.places.has(owner)) this.places.set(owner, ++this.lastPlace);
    }
  }

  start(item: Item): void {
    item.state = 'running';
    this.items.delete(item);
    this.items.add(item);
    this.places.set(item.caller, ++this.lastPlace).set(item.request, this.lastPlace);
  }

  remove(item: Item): void {
    this.items.delete(item);
    const others = [...this.items];
    if (!others.some(({ caller }) => caller === item.caller)) this.places.delete(item.caller);
    if (!others.some(({ request }) => request === item.request)) this.places.delete(item.request);
  }

  /** The waiting work, most deserving first. */
  queue(): Item[] {
    const held = this.workersHeld();
    const compare = (a: string | object, b: string | object): number =>
      held(a) - held(b) || (this.places.get(a) ?? 0) - (this.places.get(b) ?? 0);
    return this.thatAre('waiting').sort((a, b) => compare(a.caller, b.caller) || compare(a.request, b.request));
  }

  /** Where every worker is taken: the run to interrupt, and the work that may be quick and gets its worker. */
  interruption(): { run: Item; heir: Item } | undefined {
    const running = this.thatAre('running');
    if (!running.every(({ isOverdue }) => isOverdue)) return undefined;
    const held = this.workersHeld();
    // The youngest run of the caller that has most: the least is lost, and the oldest run is never chosen.
    const run = running.sort((a, b) => held(a.caller) - held(b.caller)).at(-1);
    if (!run || (running.length === 1 && run.interruptions >= MOST_INTERRUPTIONS_ALONE)) return undefined;
    const knownAsLong = new Set([...this.items].flatMap((item) => (item.isLong ? item.request : [])));
    const heir = this.queue().find(
      ({ caller, request }) =>
        held(request) === 0 && !knownAsLong.has(request) && (caller === run.caller || held(caller) < held(run.caller)),
    );
    return heir && { run, heir };
  }

  /** Where the queue is full: the newest work of the caller that fills most of it, if that has more than its share. */
  toTurnAwayFor(caller: string): Item | undefined {
    const queued = [...this.items].filter(({ state, isRefusable }) => state !== 'running' && isRefusable);
    const byCaller = groupBy(queued, (item) => item.caller);
    const [most = []] = [...byCaller.values()].sort((a, b) => b.length - a.length);
    return most.length > (byCaller.get(caller)?.length ?? 0) + 1 ? most.at(-1) : undefined;
  }

  private workersHeld(): (owner: string | object) => number {
    const running = this.thatAre('running');
    return (owner) => running.filter(({ caller, request }) => caller === owner || request === owner).length;
  }
}
