import { getOrCreate } from '../../base/collections.js';
import { milli } from '../../base/quantity.js';
import type { CapacityType } from '../../contract/prices.js';
import type { Labels, ResourceList } from '../../kubernetes/index.js';
import { labelOf, ZONE } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import { toUnits } from '../../model/requests.js';
import {
  bareBlueprint,
  type Blueprint,
  catalogueOf,
  type CatalogueType,
  inZone,
  KARPENTER_CLOUDS,
  type KarpenterCloud,
  type NodeClassRules,
  type NodeSize,
  OS_LABEL,
  zoneOf,
} from '../../providers/index.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import { CAPACITY_TYPE, POOL, WELL_KNOWN } from './labels.js';
import type { Pool } from './pool.js';
import { PriceGuesses } from './prices.js';
import type { Requirement } from './requirement.js';
import type { Requirements } from './requirements.js';

/** A zone and a capacity type. The types of a pool share these, so that each is matched once. */
export interface Market {
  readonly zone: string | null;
  readonly capacityType: CapacityType;
  readonly labels: Labels;
}

export interface MachineOffering {
  readonly market: Market;
  /** What it is compared by. */
  readonly cost: number;
  readonly isGuessed: boolean;
}

/** An instance type, as one pool would launch it. */
export interface Machine extends NodeSize {
  readonly type: CatalogueType;
  readonly offerings: readonly MachineOffering[];
  /** Of all its offerings. Most types are ruled out by this alone. */
  readonly lowestCost: number;
  /** The cloud launches it only where no other type is left. */
  readonly isLastResort: boolean;
}

export function unitsOf(resources: ResourceList | undefined, name: string): number {
  return toUnits(name, milli(labelOf(resources, name)));
}

/** What the cloud offers one pool: the provider's GetInstanceTypes. */
export class Offer {
  readonly cloud: KarpenterCloud | undefined;
  readonly rules: NodeClassRules | undefined;
  /** By name. The pool's requirements have not been applied. */
  readonly machines = new Map<string, Machine>();
  /** What any new node of the pool has. */
  readonly base: Blueprint;
  private readonly markets = new Map<string, Market>();
  /** The labels that follow from a type, and from a market. */
  private readonly typeKeys = new Set<string>();
  private readonly marketKeys = new Set<string>();

  constructor(
    private readonly cluster: Cluster,
    readonly pool: Pool,
  ) {
    const { group = '', name = '' } = pool.template.nodeClassRef ?? {};
    const { snapshotNodes: nodes, settings } = cluster;
    this.cloud = KARPENTER_CLOUDS.find(({ groups }) => groups.includes(group));
    this.rules = this.cloud?.rulesOf(cluster.objects, name);
    this.base = bareBlueprint(nodes.find(({ metadata }) => labelOf(metadata.labels, POOL) !== undefined) ?? nodes[0]);

    const isWindows = pool.requirements.get(OS_LABEL)?.has('linux') === false;
    const labels = { [POOL]: pool.name, ...(isWindows && { [OS_LABEL]: 'windows' }) };
    const types = catalogueOf(cluster).types({ labels, maxPods: this.rules?.maxPods });
    const stated = new Set(settings.instanceTypes?.flatMap((it) => (it.allocatable ? it.name : [])));
    const [guesses, zones] = [new PriceGuesses(types), this.zones()];
    for (const type of types.filter((it) => guesses.isSold(it))) {
      const offerings = type.offerings.flatMap((offering) => {
        const [cost, isGuessed] = [guesses.of(type, offering), offering.price === null];
        return (offering.zone === null ? zones : [offering.zone])
          .filter((zone) => zone !== scalingOf(cluster).closedZone && (this.rules?.zones?.has(zone ?? '') ?? true))
          .map((zone) => ({ market: this.market(zone, offering.capacityType), cost, isGuessed }));
      });
      const { capacity, allocatable, planned }: NodeSize = (!stated.has(type.name) && this.rules?.sizeOf(type)) || type;
      const isLastResort = this.cloud?.isLastResort?.(type) ?? false;
      const lowestCost = Math.min(...offerings.map(({ cost }) => cost));
      this.machines.set(type.name, { type, capacity, allocatable, planned, offerings, lowestCost, isLastResort });
      for (const key in type.labels) this.typeKeys.add(key);
    }
  }

  readonly isWellKnown = (key: string): boolean => WELL_KNOWN.has(key) || this.knows(key) || this.isCloudsOwn(key);

  /** A label that the cloud derives, and the catalogue cannot. A requirement on it is taken to be met. */
  isUnknown(key: string): boolean {
    return this.isCloudsOwn(key) && !this.knows(key) && !(key in this.base.labels);
  }

  /** Those of the requirements that a type's own labels must meet. */
  onTypes(requirements: Requirements): Requirement[] {
    return [...requirements.values()].filter(({ key }) => this.typeKeys.has(key));
  }

  marketsFor(requirements: Requirements): Set<Market> {
    const relevant = [...requirements.values()].filter(({ key }) => this.marketKeys.has(key));
    const isAllowed = ({ labels }: Market): boolean => relevant.every((it) => it.has(labelOf(labels, it.key)));
    return new Set([...this.markets.values()].filter(isAllowed));
  }

  /** The values of a label that a node of the pool could have, as far as the requirement on that label goes. */
  domainsOf(key: string): Set<string> {
    const required = this.pool.requirements.get(key);
    const sources = this.marketKeys.has(key) ? this.markets.values() : [...this.machines.values()].map((it) => it.type);
    const offered = [...sources].flatMap(({ labels }) => labelOf(labels, key) ?? []);
    const named = required?.isComplement === false ? required.values : [];
    return new Set([...offered.filter((value) => required?.has(value) ?? true), ...named]);
  }

  private knows(key: string): boolean {
    return this.typeKeys.has(key) || this.marketKeys.has(key);
  }

  private isCloudsOwn(key: string): boolean {
    return this.cloud?.ownLabels.test(key) ?? false;
  }

  /** For a type that is offered everywhere: the zones of the node class, or else all that the cluster shows. */
  private zones(): (string | null)[] {
    if (this.rules?.zones) return [...this.rules.zones.keys()].sort();
    const required = this.pool.requirements.get(ZONE);
    const named = required?.isComplement === false ? required.values : [];
    const zones = [...new Set([...this.cluster.snapshotNodes.flatMap((node) => zoneOf(node) ?? []), ...named])];
    return zones.length > 0 ? zones.sort() : [null];
  }

  private market(zone: string | null, capacityType: CapacityType): Market {
    return getOrCreate(this.markets, `${capacityType} ${zone ?? ''}`, () => {
      const region = Object.entries(this.base.labels).filter(([key]) => key.endsWith('/region'));
      const zonal =
        zone === null ? {} : { ...inZone({}, zone, this.cluster.snapshotNodes), ...this.rules?.zones?.get(zone) };
      const labels = { ...Object.fromEntries(region), ...zonal, [CAPACITY_TYPE]: capacityType };
      for (const key in labels) this.marketKeys.add(key);
      return { zone, capacityType, labels };
    });
  }
}
