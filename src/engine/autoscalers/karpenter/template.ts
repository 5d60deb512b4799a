import { getOrCreate } from '../../base/collections.js';
import { labelOf } from '../../kubernetes/labels.js';
import { ANY_ADDRESS, type HostPort, type PodShape } from '../../model/pod-shape.js';
import { type Daemon, toleratesAll } from './daemons.js';
import { type Machine, type Market, type Offer, unitsOf } from './offer.js';
import type { Requirement } from './requirement.js';
import { conflictOf, type Requirements } from './requirements.js';

export const SLOTS = 'pods';

/** What some pods ask for, in the scheduler's units, with their slots. */
export function requestsOf(shapes: readonly PodShape[]): Map<string, number> {
  const total = new Map([[SLOTS, shapes.length]]);
  for (const { demands } of shapes)
    for (const { name, amount } of demands) total.set(name, (total.get(name) ?? 0) + amount);
  return total;
}

export function portsClash(some: readonly HostPort[], others: readonly HostPort[]): boolean {
  const isSame = (a: HostPort, b: HostPort): boolean =>
    a.port === b.port && a.protocol === b.protocol && (a.ip === b.ip || a.ip === ANY_ADDRESS || b.ip === ANY_ADDRESS);
  return some.some((port) => others.some((other) => isSame(port, other)));
}

/** The DaemonSet pods that some of a pool's types get. */
export interface Overhead {
  readonly requests: ReadonlyMap<string, number>;
  readonly ports: readonly HostPort[];
}

/** A type that a claim may still become. */
export interface Option {
  /** Its place in the template's columns. */
  readonly index: number;
  readonly machine: Machine;
  readonly overhead: Overhead;
}

export function hasLabels({ type }: Machine, requirements: readonly Requirement[]): boolean {
  return requirements.every((requirement) => requirement.has(labelOf(type.labels, requirement.key)));
}

export function isOffered({ offerings }: Machine, markets: ReadonlySet<Market>): boolean {
  return offerings.some(({ market }) => markets.has(market));
}

export function hasMinValues(requirements: Requirements): boolean {
  for (const { minValues } of requirements.values()) if (minValues > 0) return true;
  return false;
}

/** The labels for which the types offer too few distinct values, with how many they do offer. */
export function shortfalls(options: readonly Option[], requirements: Requirements): Map<string, number> {
  const short = new Map<string, number>();
  for (const { key, minValues } of requirements.values()) {
    if (minValues === 0) continue;
    const values = new Set<string | undefined>([undefined]);
    for (const { machine } of options) {
      values.add(labelOf(machine.type.labels, key));
      if (!(key in machine.type.labels)) for (const { market } of machine.offerings) values.add(market.labels[key]);
      if (values.size > minValues) break;
    }
    if (values.size <= minValues) short.set(key, values.size - 1);
  }
  return short;
}

/**
 * A pool's types, less their DaemonSets: what every claim of it starts from. Mirrors scheduling/nodeclaimtemplate.go.
 */
export class Template {
  readonly options: readonly Option[];
  private readonly offered = new WeakMap<readonly Option[], Map<string, readonly Option[]>>();
  private readonly rooms = new Map<string, Float64Array>();
  private readonly capacities = new Map<string, Float64Array>();

  /** Up to 1.13, a DaemonSet that could run on any type of the pool counts for all of them. */
  constructor(
    readonly offer: Offer,
    readonly daemons: readonly Daemon[],
    countsByType: boolean,
  ) {
    const { requirements, taints } = offer.pool;
    const possible = daemons.flatMap((daemon) => {
      const terms = daemon.terms.filter((term) => conflictOf(requirements, term, offer.isWellKnown) === null);
      return toleratesAll(daemon, taints)
        ? { daemon, terms: terms.map((term) => (countsByType ? offer.onTypes(term) : [])) }
        : [];
    });
    const overheads = new Map<string, Overhead>();
    const overheadOf = (machine: Machine): Overhead => {
      const runs = possible.map(({ terms }) => terms.some((term) => hasLabels(machine, term)));
      return getOrCreate(overheads, runs.map(Number).join(''), () => {
        const shapes = possible.filter((_, i) => runs[i]).map(({ daemon }) => daemon.shape);
        return { requests: requestsOf(shapes), ports: shapes.flatMap(({ hostPorts }) => hostPorts) };
      });
    };
    const [onTypes, markets] = [offer.onTypes(requirements), offer.marketsFor(requirements)];
    this.options = [...offer.machines.values()]
      .filter((machine) => hasLabels(machine, onTypes) && isOffered(machine, markets))
      .map((machine, index) => ({ index, machine, overhead: overheadOf(machine) }));
  }

  /** Those of the options that are left when the requirements `before`, which they meet, become narrower. */
  matching(options: readonly Option[], requirements: Requirements, before: Requirements): readonly Option[] {
    const changed = this.offer.onTypes(requirements).filter((it) => it !== before.get(it.key));
    const markets = this.offer.marketsFor(requirements);
    // Claim after claim starts from the same options, and settles on one of a few zones.
    const key = [...markets].map(({ capacityType, zone }) => `${capacityType} ${zone ?? ''}`).join();
    const known = getOrCreate(this.offered, options, () => new Map<string, readonly Option[]>());
    const offered = getOrCreate(known, key, () => options.filter(({ machine }) => isOffered(machine, markets)));
    return changed.length === 0 ? offered : offered.filter(({ machine }) => hasLabels(machine, changed));
  }

  /** For each option, how much of a resource its DaemonSets leave. */
  room(resource: string): Float64Array {
    return getOrCreate(this.rooms, resource, () =>
      Float64Array.from(
        this.options,
        ({ machine, overhead }) =>
          unitsOf(machine.planned ?? machine.allocatable, resource) - (overhead.requests.get(resource) ?? 0),
      ),
    );
  }

  capacity(resource: string): Float64Array {
    return getOrCreate(this.capacities, resource, () =>
      Float64Array.from(this.options, ({ machine }) =>
        resource === 'nodes' ? 1 : unitsOf(machine.capacity, resource),
      ),
    );
  }
}
