import { getOrCreate } from '../base/collections.js';
import { type Device, deviceId, type Pool } from '../devices/device.js';
import { Supply } from '../devices/offers.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';

const WHOLE_GPU = /\.com\/gpu(\.shared)?$|^gpu\.intel\.com\/(i915|xe)$/;
const MIG_PROFILE = /^nvidia\.com\/mig-(\d+)g\./;
const MIG_SLICES = 7;
/** Under time slicing a node offers each GPU several times, and only this label has their real number. */
const COUNT_LABEL = 'nvidia.com/gpu.count';

export interface NodeGpus {
  readonly count: number;
  /** The part of them all that a pod holds. */
  shareOf(pod: Pod): number;
}

/** How much of a GPU one unit of the resource is. */
function sizeOfResource(name: string): number {
  return WHOLE_GPU.test(name) ? 1 : Number(MIG_PROFILE.exec(name)?.[1] ?? 0) / MIG_SLICES;
}

/** A partition is as large as its largest draw on its GPU's counters. */
function sizeOfDevice({ counters }: Pool, { draws }: Device): number {
  if (draws.size === 0) return 1;
  return Math.max(...[...draws].map(([name, amount]) => Number(amount) / Math.max(1, Number(counters.get(name) ?? 0))));
}

/** Partitions that draw on the same set of counters are one GPU. */
function gpuOf({ id, pool, draws }: Device): string {
  const [counter] = draws.keys();
  return counter === undefined ? id : `${pool}/${counter.split('/')[0] ?? ''}`;
}

/** Finds each node's GPUs, whether a device plugin offers them as a resource or a driver as devices. */
export class Gpus {
  private readonly resources: readonly { readonly name: string; readonly size: number }[];
  /** By pod: its devices, each with the part of it that is this pod's. */
  private readonly held = new Map<string, { readonly device: string; readonly part: number }[]>();

  constructor(private readonly cluster: Cluster) {
    const names = [...cluster.nodes.resources.all.keys()];
    this.resources = names.map((name) => ({ name, size: sizeOfResource(name) })).filter(({ size }) => size > 0);
    for (const { namespace, allocation, holders } of cluster.devices.claims.values()) {
      for (const result of allocation?.devices?.results ?? []) {
        const device = deviceId(result);
        const uses = cluster.devices.uses.get(device) ?? [];
        if (result.adminAccess === true || uses.length === 0) continue;
        const part = 1 / (uses.length * holders.size);
        for (const holder of holders) getOrCreate(this.held, `${namespace}/${holder}`, () => []).push({ device, part });
      }
    }
  }

  on(node: ClusterNode): NodeGpus | null {
    return this.asResources(node) ?? this.asDevices(node);
  }

  private asResources(node: ClusterNode): NodeGpus | null {
    const total = (amountOf: (name: string) => number): number =>
      this.resources.reduce((sum, { name, size }) => sum + size * amountOf(name), 0);
    const offered = total((name) => this.cluster.nodes.resources.get(name).allocatable.at(node));
    if (offered <= 0) return null;
    const stated = node.labels[COUNT_LABEL] ?? '';
    return {
      count: /^[1-9]\d*$/.test(stated) ? Number(stated) : offered,
      shareOf: ({ shape }) => total((name) => shape.request(name)) / offered,
    };
  }

  private asDevices(node: ClusterNode): NodeGpus | null {
    if (!this.cluster.objects.has('ResourceSlice')) return null;
    const pools = new Supply(this.cluster, node).pools.filter(({ driver }) => /\bgpu\b/.test(driver));
    const count = new Set(pools.flatMap(({ devices }) => devices.map(gpuOf))).size;
    if (count === 0) return null;
    const sizes = new Map(pools.flatMap((pool) => pool.devices.map((it) => [it.id, sizeOfDevice(pool, it)] as const)));
    const heldBy = (pod: Pod): number =>
      (this.held.get(pod.id) ?? []).reduce((sum, { device, part }) => sum + part * (sizes.get(device) ?? 0), 0);
    return { count, shareOf: (pod) => heldBy(pod) / count };
  }
}
