import { firstBy } from '../base/collections.js';
import type { CapacityType, PriceSource } from '../contract/prices.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { Labels, NodeObject } from '../kubernetes/index.js';
import type { ObjectStore } from '../model/object-store.js';
import { instanceTypeOf, OS_LABEL, zoneOf } from './node-facts.js';
import { nodePoolsOf, poolOf } from './pools.js';
import { capacityTypeOf, isServerless } from './registry.js';
import type { TypeBook } from './type-book.js';
import { zonesByAlias } from './zones.js';

export interface Price {
  readonly hourly: number;
  readonly source: PriceSource;
}

export interface Offering {
  /** Null where it is not known to be bound to a zone. */
  readonly zone: string | null;
  readonly capacityType: CapacityType;
  readonly price: Price | null;
}

/** What a snapshot adds to the settings and the tables. */
export interface PricedCluster {
  readonly nodes: readonly NodeObject[];
  readonly objects: ObjectStore;
}

/** The sum; null if any part is unknown. */
export function totalOf(prices: readonly (Price | null)[]): number | null {
  if (prices.includes(null)) return null;
  return Number(prices.reduce((sum, price) => sum + (price?.hourly ?? 0), 0).toPrecision(12));
}

/** Each source once, for an answer's `priceSources`. */
export function sourcesOf(prices: readonly (Price | null)[]): PriceSource[] {
  return [...new Map(prices.flatMap((price) => (price ? [[price.source.description, price.source]] : []))).values()];
}

function hasOwnPrices({ instanceTypes = [], nodePools = [] }: ClusterSettings): boolean {
  const priced = [...instanceTypes, ...instanceTypes.flatMap(({ offerings = [] }) => offerings), ...nodePools];
  return priced.some(({ hourlyPrice }) => hourlyPrice !== undefined);
}

/**
 * The prices of one cluster: those of its settings, then those of its cloud account, then the list's. All are in one
 * currency. Where the settings name none, two sources might differ in theirs, so only the first that has prices counts.
 */
export class PriceBook {
  private readonly currency: string | null;
  private readonly nodes: readonly NodeObject[];
  private readonly zones: ReadonlyMap<string, string>;
  private readonly billed: readonly { readonly node: NodeObject; readonly hourly: number }[];
  private readonly usesAccount: boolean;
  private readonly list: PriceSource | null;
  /** The types that each pool's own price is about. */
  private readonly typesOfPools: ReadonlyMap<string, ReadonlySet<string>>;

  constructor(
    private readonly types: TypeBook,
    private readonly settings: ClusterSettings,
    private readonly cluster?: PricedCluster,
  ) {
    const { currency = null, listPrices = true } = settings.pricing ?? {};
    this.currency = currency;
    this.nodes = cluster?.nodes ?? [];
    this.zones = zonesByAlias(this.nodes);
    this.billed = this.nodes.flatMap((node) => {
      const hourly = this.billOf(node.metadata.labels ?? {});
      return hourly === null ? [] : [{ node, hourly }];
    });
    this.typesOfPools = new Map(
      nodePoolsOf(this.nodes, settings).map(({ name, nodes, template }) => [
        name,
        new Set([template?.instanceType, ...nodes.map(instanceTypeOf)].flatMap((type) => type ?? [])),
      ]),
    );

    const hasOwn = hasOwnPrices(settings);
    this.usesAccount = currency !== null || !hasOwn;
    const list = listPrices ? types.table?.priceList : null;
    const isAlone = !hasOwn && this.billed.length === 0 && types.quotes.size === 0;
    if (!list || (currency === null ? !isAlone : currency !== list.currency)) this.list = null;
    else {
      const { source, ...facts } = list;
      const description = `List prices for Linux in ${list.region} on ${list.date}, from ${source}`;
      this.list = { kind: 'LIST', description, ...facts };
    }
  }

  /** The price of a node, present or planned, by its labels. */
  ofNode(labels: Labels): Price | null {
    const node = { metadata: { labels } };
    if (isServerless(node)) return null;
    const type = instanceTypeOf(node);
    const pool = poolOf(node, this.settings);
    const ofPool = this.settings.nodePools?.find(({ name }) => name === pool)?.hourlyPrice;
    const own = this.typesOfPools.get(pool ?? '');
    if (ofPool !== undefined && (type === null || own?.size === 0 || own?.has(type))) return this.stated(ofPool);

    const price = type === null ? null : this.ofType(type, zoneOf(node), capacityTypeOf(labels));
    if (price?.source.kind === 'SETTINGS') return price;
    const bill = this.usesAccount ? this.billOf(labels) : null;
    if (bill !== null) return this.fromBills(bill);
    // Windows has a licence fee, which no list has.
    return price?.source.kind === 'LIST' && labels[OS_LABEL] === 'windows' ? null : price;
  }

  /** Where the zone has no price of its own, the dearest zone's holds. */
  ofType(name: string, zone: string | null, capacityType: CapacityType): Price | null {
    const best = (rows: readonly { zone?: string | null; hourly?: number | null }[]): number | undefined => {
      const priced = rows.flatMap(({ zone: own, hourly }) => (hourly == null ? [] : [{ own, hourly }]));
      const exact = priced.find(({ own }) => own != null && this.zoneNamed(own) === zone);
      const general = priced.find(({ own }) => own == null);
      return (exact ?? general ?? firstBy(priced, (a, b) => b.hourly - a.hourly))?.hourly;
    };
    const { hourlyPrice, offerings = [] } = this.types.entry(name) ?? {};
    const alike = offerings.filter((offering) => (offering.capacityType ?? 'on-demand') === capacityType);
    const stated = best([...alike.map((it) => ({ zone: it.zone, hourly: it.hourlyPrice })), { hourly: hourlyPrice }]);
    if (stated !== undefined) return this.stated(stated);

    if (this.usesAccount) {
      const quotes = this.types.quotes.get(name)?.filter((quote) => quote.capacityType === capacityType) ?? [];
      const quoted = best(quotes.map((quote) => ({ zone: quote.zone, hourly: quote.hourlyPrice })));
      if (quoted !== undefined) return this.own('ACCOUNT', "The cloud's quotes in the cluster's settings", quoted);
      const bills = this.billed.filter(
        ({ node }) => instanceTypeOf(node) === name && capacityTypeOf(node.metadata.labels ?? {}) === capacityType,
      );
      const billed = best(bills.map(({ node, hourly }) => ({ zone: zoneOf(node), hourly })));
      if (billed !== undefined) return this.fromBills(billed);
    }

    const { onDemandPrice = null, spotPrice = null } = this.types.published(name) ?? {};
    const hourly = { 'on-demand': onDemandPrice, spot: spotPrice, reserved: null }[capacityType];
    return hourly === null || this.list === null ? null : { hourly, source: this.list };
  }

  /** The ways to buy a type. A table does not say where a type is sold, so its types are offered everywhere. */
  offeringsOf(name: string): Offering[] {
    return this.waysToBuy(name).map(({ zone: given, capacityType = 'on-demand' }) => {
      const zone = given === undefined ? null : this.zoneNamed(given);
      return { zone, capacityType, price: this.ofType(name, zone, capacityType) };
    });
  }

  private waysToBuy(name: string): readonly { zone?: string; capacityType?: CapacityType }[] {
    const { quotes } = this.types;
    const stated = this.types.entry(name)?.offerings ?? quotes.get(name)?.filter(({ isSoldOut }) => !isSoldOut);
    if (stated !== undefined) return stated;
    if (this.types.published(name) === undefined) return [{}];
    // The cloud's own reply lists all that it sells there.
    return quotes.size > 0 && !this.types.entry(name) ? [] : [{}, { capacityType: 'spot' }];
  }

  private zoneNamed(alias: string): string {
    return this.zones.get(alias) ?? alias;
  }

  private billOf(labels: Labels): number | null {
    return (this.cluster && this.types.provider?.bills?.priceOf(labels, this.cluster.objects)) ?? null;
  }

  private fromBills(hourly: number): Price {
    return this.own('ACCOUNT', this.types.provider?.bills?.description ?? '', hourly);
  }

  private stated(hourly: number): Price {
    return this.own('SETTINGS', this.settings.pricing?.source ?? "The cluster's settings", hourly);
  }

  private own(kind: PriceSource['kind'], description: string, hourly: number): Price {
    return { hourly, source: { kind, description, currency: this.currency, region: null, date: null } };
  }
}
