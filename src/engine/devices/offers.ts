import { tolerates } from '../kubernetes/taints.js';
import type { AllocatedDevice } from '../kubernetes/index.js';
import type { ClusterNode } from '../model/node.js';
import type { Device, Pool } from './device.js';
import { type DeviceCluster, hasFeature } from './features.js';
import { inventoryOf } from './inventory.js';
import type { Option, Wish } from './requests.js';
import { firstMiss } from './selectors.js';
import { consumptionOf, hasCapacityFor, hasCountersFor } from './sharing.js';

/** What keeps a device from a request, whatever else the pod takes. In the order of testing. */
export type Obstacle = 'CLASS' | 'SELECTOR' | 'TOO_SMALL' | 'POOL' | 'IN_USE' | 'TAINT' | 'CAPACITY' | 'COUNTERS';

/** A device of the node, as one option sees it. */
export interface Offer {
  readonly device: Device;
  readonly pool: Pool;
  readonly obstacle: Obstacle | null;
  /** With which the scheduler gives up, if its search gets this far. */
  readonly error: string | null;
  readonly consumed: AllocatedDevice['consumedCapacity'];
}

/** The devices that one node can use, with what other claims have of them. */
export class Supply {
  readonly pools: readonly Pool[];
  private readonly uses: ReadonlyMap<string, readonly AllocatedDevice[]>;

  constructor(
    readonly cluster: DeviceCluster,
    readonly node: ClusterNode,
  ) {
    this.pools = inventoryOf(cluster).poolsOn(node);
    this.uses = cluster.devices.uses;
  }

  usesOf({ id }: Device): readonly AllocatedDevice[] {
    return this.uses.get(id) ?? [];
  }

  isShared({ fields }: Device): boolean {
    return fields.allowMultipleAllocations === true && hasFeature(this.cluster, 'hasConsumableCapacity');
  }

  offersTo(wish: Wish, option: Option): Offer[] {
    return this.pools.flatMap((pool) => pool.devices.map((device) => this.offer(wish, option, pool, device)));
  }

  /** Whether the device's capacities and its pool's counters still do, beside what the pod has `taken` already. */
  shortage({ device, pool, consumed }: Omit<Offer, 'obstacle' | 'error'>, taken: readonly Offer[]): Obstacle | null {
    if (this.isShared(device)) {
      const own = taken.filter((other) => other.device === device).map((other) => other.consumed);
      const others = this.usesOf(device).map(({ consumedCapacity }) => consumedCapacity);
      if (!hasCapacityFor(device, [...others, ...own, consumed])) return 'CAPACITY';
    }
    if (device.draws.size === 0 || !hasFeature(this.cluster, 'hasPartitionableDevices')) return null;
    const isUsed = (other: Device): boolean =>
      this.usesOf(other).length > 0 || taken.some((offer) => offer.device === other);
    return hasCountersFor(pool, device, isUsed) ? null : 'COUNTERS';
  }

  private offer(wish: Wish, option: Option, pool: Pool, device: Device): Offer {
    const miss = firstMiss(option.selectors, device);
    const consumed = miss ? undefined : (consumptionOf(device, option) ?? undefined);
    const ending = (obstacle: Obstacle | null, error: string | null = null): Offer => ({
      device,
      pool,
      consumed,
      obstacle,
      error,
    });
    const ownIndex = (miss?.index ?? 0) - option.classSelectorCount;
    if (miss?.result === false) return ending(ownIndex < 0 ? 'CLASS' : 'SELECTOR');
    if (!miss && consumed === undefined) return ending('TOO_SMALL');
    if (this.cluster.rules.skipsUnsoundPools && (pool.isIncomplete || pool.fault !== null)) return ending('POOL');

    const isInUse = !option.isAdmin && this.usesOf(device).some(({ shareID }) => !shareID || !this.isShared(device));
    // A device in use is not evaluated, unless all are asked for.
    if (isInUse && !(miss && option.count === null)) return ending('IN_USE');
    if (miss) {
      const [owner, index] = ownIndex < 0 ? [`class ${option.className}`, miss.index] : [`claim ${wish.id}`, ownIndex];
      return ending(null, `${owner}: selector #${index}: CEL runtime error: ${this.wordsFor(miss.result.message)}`);
    }
    if (pool.fault !== null) return ending(null, `pool ${pool.name} is invalid: ${pool.fault}`);
    const { tolerations } = option;
    if (tolerations && !device.taints.every((taint) => tolerates(tolerations, taint))) return ending('TAINT');
    return ending(option.isAdmin ? null : this.shortage({ device, pool, consumed }, []));
  }

  private wordsFor(error: string): string {
    if (!this.cluster.rules.advisesOnMissingKeys || !error.startsWith('no such key')) return error;
    return `${error}. consider using CEL optional chaining (.? followed by orValue()) or guarding the check with has() for optional fields`;
  }
}

/** Whether the device is of the kind that is asked for, although it may not be available. */
export function isMatch({ obstacle }: Offer): boolean {
  return obstacle !== 'CLASS' && obstacle !== 'SELECTOR' && obstacle !== 'TOO_SMALL';
}
