import { byName, countOf, getOrCreate, groupBy } from '../base/collections.js';
import type { Labels, SliceSpec } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import { type Device, modelOf, type Pool } from './device.js';
import type { DeviceCluster } from './features.js';
import { deviceModelOf } from './new-nodes.js';
import { devicesIn, inOrderOfTrying, newest, poolId, poolOf, reaches } from './pools.js';

/** The devices that the drivers have published, and which of them each node can use. */
export class Inventory {
  /** Of every generation. */
  readonly devices: readonly Device[];
  /** Whether every node sees each of its pools whole and valid. */
  readonly isTidy: boolean;
  /** Whether some generation of a pool is invalid. */
  readonly hasInvalidPool: boolean;
  /** No node can use more devices than this. */
  readonly mostOnOneNode: number;
  private readonly byPool: ReadonlyMap<string, readonly SliceSpec[]>;
  /** By the name of their node; under the empty name, those that are not tied to one. */
  private readonly byNode: ReadonlyMap<string, readonly SliceSpec[]>;
  private readonly listed = new WeakMap<SliceSpec, readonly Device[]>();
  private readonly views = new WeakMap<ClusterNode, { labels: Labels; pools: readonly Pool[] }>();

  constructor(private readonly cluster: DeviceCluster) {
    const objects = cluster.objects.list('ResourceSlice').sort((a, b) => byName(a.metadata, b.metadata));
    const slices = objects.flatMap(({ spec }) => spec ?? []);
    this.byPool = groupBy(slices, poolId);
    this.byNode = groupBy(slices, ({ nodeName = '' }) => nodeName);
    this.devices = this.devicesOf(slices);
    this.isTidy = [...this.byPool.values()].every((all) => {
      const { isIncomplete, fault } = poolOf(all, this.devicesOf(all));
      const places = new Set(all.map((it) => JSON.stringify([it.nodeName, it.nodeSelector, it.pool?.generation])));
      return !isIncomplete && fault === null && places.size === 1;
    });
    const generations = groupBy(slices, (slice) => `${poolId(slice)} ${slice.pool?.generation ?? 0}`);
    this.hasInvalidPool = [...generations.values()].some((all) => poolOf(all, this.devicesOf(all)).fault !== null);
    const own = [...this.byNode].map(([name, all]) => (name === '' ? 0 : this.devicesOf(all).length));
    this.mostOnOneNode = own.reduce((a, b) => Math.max(a, b), 0) + countOf(this.devices, (it) => !it.reach.nodeName);
  }

  /** Whether taking a device of this pool can bear on more than one node. */
  spansNodes(driver: string, pool: string): boolean {
    const slices = this.byPool.get(`${driver}/${pool}`) ?? [];
    return slices.some(({ nodeName }) => !nodeName || nodeName !== slices[0]?.nodeName);
  }

  poolsOn(node: ClusterNode): readonly Pool[] {
    const known = this.views.get(node);
    if (known?.labels === node.labels) return known.pools;
    const attached = (this.byNode.get('') ?? []).filter((slice) =>
      slice.perDeviceNodeSelection
        ? this.devicesOf([slice]).some(({ reach }) => reaches(reach, node))
        : reaches(slice, node),
    );
    const own = this.byNode.get(node.name);
    const pools = [...groupBy([...(own ?? []), ...attached], poolId)].map(([id, seen]) => this.poolFor(node, id, seen));
    if (own === undefined) pools.push(...this.copiesFor(node));
    this.views.set(node, { labels: node.labels, pools: pools.sort(inOrderOfTrying) });
    return pools;
  }

  private poolFor(node: ClusterNode, id: string, seen: readonly SliceSpec[]): Pool {
    const whole = newest(this.byPool.get(id) ?? []);
    const usesCounters = whole.some(({ sharedCounters }) => sharedCounters?.length);
    const slices = this.cluster.rules.skipsUnsoundPools || usesCounters ? whole : newest(seen);
    const pool = poolOf(slices, this.devicesOf(slices));
    return { ...pool, devices: pool.members.filter(({ reach }) => reaches(reach, node)) };
  }

  /** A new node has what the drivers publish on its model, unused and untainted. */
  private copiesFor(node: ClusterNode): Pool[] {
    if (this.byNode.size === 0) return [];
    const model = deviceModelOf(this.cluster, node, (name) => this.byNode.has(name));
    const originals = model === undefined ? [] : (this.byNode.get(model) ?? []);
    return [...groupBy(originals, poolId).values()].map((all) => {
      const slices = newest(all).map((slice) => ({
        ...slice,
        nodeName: node.name,
        pool: { name: `${node.name}:${slice.pool?.name ?? ''}` },
      }));
      return poolOf(
        slices,
        slices.flatMap(devicesIn).map((device) => ({ ...device, taints: [] })),
      );
    });
  }

  private devicesOf(slices: readonly SliceSpec[]): Device[] {
    return slices.flatMap((slice) => getOrCreate(this.listed, slice, () => devicesIn(slice)));
  }
}

export const inventoryOf = derived(
  (cluster: DeviceCluster) => new Inventory(cluster),
  ({ objects, rules }) => 2 * objects.versionOf('ResourceSlice') + Number(rules.skipsUnsoundPools),
);

/** Equal for nodes that have as many devices of each driver and model. */
export function deviceStockOf(cluster: Cluster, nodeName: string): string {
  const node = cluster.objects.has('ResourceSlice') ? cluster.nodes.find(nodeName) : undefined;
  const devices = node
    ? inventoryOf(cluster)
        .poolsOn(node)
        .flatMap((pool) => pool.devices)
    : [];
  return devices
    .map((device) => `${device.driver} ${modelOf(device) ?? ''}`)
    .sort()
    .join();
}
