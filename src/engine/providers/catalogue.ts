import { getOrCreate } from '../base/collections.js';
import type { InstanceType, ProviderName } from '../contract/providers.js';
import type { Labels, ResourceList } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import { bareBlueprint } from './blueprint.js';
import { instanceTypeOf, OS_LABEL, pick } from './node-facts.js';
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

/** What a cluster can buy, and what its nodes cost. It rests on the snapshot, so no what-if changes it. */
export class Catalogue {
  readonly provider: ProviderName | null;
  private readonly models: TypeModels;
  private readonly prices: PriceBook;
  private readonly byPool = new Map<string, readonly CatalogueType[]>();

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
      return [...names].flatMap((name) => this.find(name, pool) ?? []);
    });
  }

  find(name: string, { labels: poolLabels, maxPods }: PoolTraits = {}): CatalogueType | null {
    const { models } = this;
    const spec = models.find(name);
    if (spec === null) return null;
    const bare = bareBlueprint(this.cluster.snapshotNodes[0]);
    const system = { [OS_LABEL]: 'linux', ...pick(poolLabels, (key) => key === OS_LABEL) };
    const blueprint = models.blueprintOf(spec, { ...bare, labels: { ...system, ...poolLabels } }, maxPods);
    if ('unknown' in blueprint) return null;
    return {
      name,
      spec,
      capacity: blueprint.capacity,
      allocatable: blueprint.allocatable,
      labels: { ...system, ...models.types.derivedLabels(spec), ...models.types.ownLabels(spec) },
      offerings: this.prices.offeringsOf(name),
    };
  }

  /** The price of a node, present or planned, by its labels: its pool, type, zone and capacity type. Null if unknown. */
  priceOf(labels: Labels): Price | null {
    return this.prices.ofNode(labels);
  }
}

export const catalogueOf = derived((cluster: Cluster) => new Catalogue(cluster));
