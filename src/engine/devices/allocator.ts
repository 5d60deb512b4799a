// Mirrors structured/internal/incubating/allocator_incubating.go in k8s.io/dynamic-resource-allocation.
import { getOrCreate } from '../base/collections.js';
import { attributeOf, type Device } from './device.js';
import { isMatch, type Offer, type Supply } from './offers.js';
import { type Constraint, covers, MOST_DEVICES_IN_A_CLAIM, type Option, type Wish } from './requests.js';

/** How many devices the search may try on one node. */
export const MOST_STEPS = 20_000;

/** An option, with the devices that it can choose from. */
export interface Way {
  readonly wish: Wish;
  readonly option: Option;
  /** Its place among the request's subrequests. */
  readonly rank: number;
  readonly offers: readonly Offer[];
  readonly count: number;
}

export interface Choice {
  readonly way: Way;
  readonly offer: Offer;
}

export type Outcome =
  | { readonly type: 'ALLOCATED'; readonly choices: readonly Choice[] }
  /** `stuckAt` are the ways of the furthest request that was reached. */
  | { readonly type: 'REFUSED'; readonly stuckAt: readonly Way[] }
  | { readonly type: 'EXHAUSTED' }
  | { readonly type: 'ERROR'; readonly error: string };

/** Ends the search at any depth. */
class Stop extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.type);
  }
}

const failure = (error: string): Stop => new Stop({ type: 'ERROR', error });

/** Finds devices for all of a pod's unallocated claims on one node, or for none. */
export function allocate(supply: Supply, wishes: readonly Wish[]): Outcome {
  try {
    return new Search(
      supply,
      wishes.flatMap((wish) => waysToMeet(supply, wish)),
    ).run();
  } catch (error) {
    if (error instanceof Stop) return error.outcome;
    throw error;
  }
}

/** For each request, its ways. */
function waysToMeet(supply: Supply, wish: Wish): Way[][] {
  const requests = wish.requests.map((options) =>
    options.map((option, rank): Way => {
      const all = supply.offersTo(wish, option);
      if (option.count !== null)
        return { wish, option, rank, count: option.count, offers: all.filter(({ obstacle }) => obstacle === null) };
      for (const { driver, name, isIncomplete, fault } of supply.pools) {
        const subject = `claim ${wish.id}, request ${option.name.replace(/.*\//, '')}: asks for all devices`;
        const state = isIncomplete ? 'being updated' : fault && 'invalid';
        if (state) throw failure(`${subject}, but resource pool ${driver}/${name} is currently ${state}`);
      }
      const offers = all.filter(isMatch);
      for (const { error } of offers) if (error !== null) throw failure(error);
      return { wish, option, rank, count: offers.length, offers };
    }),
  );
  const least = requests.reduce((sum, ways) => sum + Math.min(...ways.map(({ count }) => count)), 0);
  if (least <= MOST_DEVICES_IN_A_CLAIM) return requests;
  throw failure(
    `claim ${wish.id}: number of requested devices ${least} exceeds the claim limit of ${MOST_DEVICES_IN_A_CLAIM}`,
  );
}

/**
 * Depth first, as Kubernetes searches, and with the same first solution. But it tries combinations and not
 * permutations, and once a device has failed in some place it tries no device of the same kind there. So asking for
 * 17 of 16 equal GPUs takes 16 steps, where the scheduler runs into its timeout.
 */
class Search {
  private readonly choices: Choice[] = [];
  private readonly kinds = new Map<Device, string>();
  private steps = 0;
  private furthest = 0;

  constructor(
    private readonly supply: Supply,
    private readonly requests: readonly (readonly Way[])[],
  ) {}

  run(): Outcome {
    if (this.meet(0)) return { type: 'ALLOCATED', choices: this.choices };
    return { type: 'REFUSED', stuckAt: this.requests[this.furthest] ?? [] };
  }

  /** Meets this request and all after it. */
  private meet(request: number): boolean {
    const ways = this.requests[request];
    if (ways === undefined) return true;
    this.furthest = Math.max(this.furthest, request);
    return ways.some((way) => {
      const total = way.count + this.choices.filter((choice) => choice.way.wish === way.wish).length;
      return way.count > 0 && total <= MOST_DEVICES_IN_A_CLAIM && this.choose(request, way, way.count, 0);
    });
  }

  private choose(request: number, way: Way, needed: number, from: number): boolean {
    if (needed === 0) return this.meet(request + 1);
    const takesAll = way.option.count === null;
    const failed = new Set<string>();
    for (const [i, offer] of way.offers.slice(from, takesAll ? from + 1 : undefined).entries()) {
      if (failed.size > 0 && failed.has(this.kindOf(offer.device))) continue;
      if (++this.steps > MOST_STEPS) throw new Stop({ type: 'EXHAUSTED' });
      if (!this.canTake(way, offer)) continue;
      this.choices.push({ way, offer });
      if (this.choose(request, way, needed - 1, from + i + 1)) return true;
      this.choices.pop();
      failed.add(this.kindOf(offer.device));
    }
    return false;
  }

  private canTake(way: Way, offer: Offer): boolean {
    const { wish, option } = way;
    const { device } = offer;
    const rivals = this.choices.filter((choice) => !option.isAdmin || choice.way.wish === wish);
    const isTaken = !this.supply.isShared(device) && rivals.some((choice) => choice.offer.device === device);
    if (offer.obstacle !== null || isTaken) return false;
    if (offer.error !== null) throw failure(offer.error);
    const taken = this.choices.flatMap((choice) => (choice.way.option.isAdmin ? [] : choice.offer));
    if (!option.isAdmin && this.supply.shortage(offer, taken) !== null) return false;
    if (wish.constraints.every((constraint) => this.obeys(constraint, way, device))) return true;
    if (option.count !== null) return false;
    throw failure(
      `claim ${wish.id}, request ${option.name.replace(/.*\//, '')}: cannot add device ${device.id} because a claim constraint would not be satisfied`,
    );
  }

  private obeys(constraint: Constraint, { wish, option }: Way, device: Device): boolean {
    if (!covers(constraint, option)) return true;
    const value = valueFor(constraint, device);
    const others = this.choices.filter(({ way }) => way.wish === wish && covers(constraint, way.option));
    return (
      value !== null &&
      others.every(({ offer }) => (valueFor(constraint, offer.device) === value) === constraint.wantsSame)
    );
  }

  /** Equal for devices that nothing in this search can tell apart. */
  private kindOf(device: Device): string {
    return getOrCreate(this.kinds, device, () => {
      if (device.draws.size > 0 || this.supply.isShared(device)) return device.id;
      const traits = this.requests.flat().map(({ wish, offers }) => {
        const offer = offers.find((it) => it.device === device);
        return offer && [offer.obstacle, offer.error, wish.constraints.map((it) => valueFor(it, device))];
      });
      // Admin access can take a device that the pod has already, which an unused one cannot stand in for.
      return JSON.stringify([traits, this.hasAdminAccess() && device.id]);
    });
  }

  private hasAdminAccess(): boolean {
    return this.requests.length > 1 && this.requests.some((ways) => ways.some(({ option }) => option.isAdmin));
  }
}

/** The attribute with its type; null where the device lacks it. */
function valueFor({ attribute }: Constraint, device: Device): string | null {
  const value = attributeOf(device, attribute);
  return value ? JSON.stringify(value) : null;
}
