import { getOrCreate } from '../base/collections.js';
import type { InstanceType, ProviderName } from '../contract/providers.js';
import type { Labels, ResourceList } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import { bareBlueprint, type Blueprint } from './blueprint.js';
import { instanceTypeOf, OS_LABEL } from './node-facts.js';
import { workersOf } from './node-models.js';
import { type Offering, type Price, PriceBook } from './price-book.js';
import type { PoolTraits } from './provider.js';
import { TypeModels } from './type-model.js';

export interface CatalogueType {
  readonly name: string;
  /** The type as it is sold. */
  readonly spec: InstanceType;
  readonly capacity: ResourceList;
  readonly allocatable: ResourceList;
  /** The labels that follow from the type, with those that the provider's Karpenter derives. */
  readonly labels: Labels;
  readonly offerings: readonly Offering[];
}

/** What no pool changes. */
type SoldType = Pick<CatalogueType, 'spec' | 'labels' | 'offerings'>;

/** What a cluster can buy, and what its nodes cost. It rests on the snapshot, so no what-if changes it. */
export class Catalogue {
  readonly provider: ProviderName | null;
  private readonly models: TypeModels;
  private readonly prices: PriceBook;
  private readonly byPool = new Map<string, readonly CatalogueType[]>();
  private readonly asSold = new Map<string, SoldType | null>();

  constructor(private readonly cluster: Cluster) {
    const { snapshotNodes: nodes, settings, objects } = cluster;
    this.models = TypeModels.of(nodes, cluster);
    this.provider = this.models.types.provider?.name ?? null;
    this.prices = new PriceBook(this.models.types, settings, { nodes, objects });
  }

  /** Every type whose size in that pool is known. With no known provider, the settings' types are all there is. */
  types(pool: PoolTraits = {}): readonly CatalogueType[] {
    return getOrCreate(this.byPool, JSON.stringify(pool), () => {
      const present = this.provider === null ? [] : workersOf(this.cluster.snapshotNodes).map(instanceTypeOf);
      const names = new Set([...this.models.types.names(), ...present.flatMap((name) => name ?? [])]);
      const base = this.baseOf(pool);
      return [...names].flatMap((name) => this.typeOn(name, base, pool.maxPods) ?? []);
    });
  }

  find(name: string, pool: PoolTraits = {}): CatalogueType | null {
    return this.typeOn(name, this.baseOf(pool), pool.maxPods);
  }

  /** The price of a node, present or planned, by its pool, type, zone and capacity type. Null if unknown. */
  priceOf(labels: Labels): Price | null {
    return this.prices.ofNode(labels);
  }

  private baseOf({ labels }: PoolTraits): Blueprint {
    return { ...bareBlueprint(this.cluster.snapshotNodes[0]), labels: { [OS_LABEL]: 'linux', ...labels } };
  }

  private typeOn(name: string, base: Blueprint, maxPods: number | undefined): CatalogueType | null {
    const system = base.labels[OS_LABEL] ?? 'linux';
    const sold = getOrCreate(this.asSold, `${system} ${name}`, () => this.describe(name, system));
    if (sold === null) return null;
    const size = this.models.sizeOf(sold.spec, base, maxPods);
    if ('unknown' in size) return null;
    const { spec, labels, offerings } = sold;
    return { name, spec, labels, offerings, capacity: size.capacity, allocatable: size.allocatable };
  }

  private describe(name: string, system: string): SoldType | null {
    const { types } = this.models;
    const spec = this.models.find(name);
    if (spec === null) return null;
    const labels = { [OS_LABEL]: system, ...types.derivedLabels(spec), ...types.ownLabels(spec) };
    return { spec, labels, offerings: this.prices.offeringsOf(name) };
  }
}

export const catalogueOf = derived((cluster: Cluster) => new Catalogue(cluster));
