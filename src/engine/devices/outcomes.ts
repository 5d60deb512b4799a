import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../base/collections.js';
import type { ResourceClaimSpec } from '../kubernetes/index.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import { allocate, type Outcome } from './allocator.js';
import type { Pool } from './device.js';
import type { DeviceCluster } from './features.js';
import { inventoryOf } from './inventory.js';
import { Supply } from './offers.js';
import { wishOf } from './requests.js';

const KEPT_ALLOCATORS = 16;

type Allocator = (node: ClusterNode) => Outcome;

interface Known {
  readonly pools: readonly Pool[];
  readonly marks: readonly (symbol | undefined)[];
  readonly outcome: Outcome;
}

const allocators = derived(
  () => new LRUCache<string, Allocator>({ max: KEPT_ALLOCATORS }),
  ({ objects }: DeviceCluster) => objects.versionOf('DeviceClass') + objects.versionOf('ResourceSlice'),
);

/** How these claims would fare on a node. It searches again only once that node's devices have changed hands. */
export function allocatorFor(
  cluster: DeviceCluster,
  specs: readonly ResourceClaimSpec[],
  ids: readonly string[] = [],
): Allocator {
  const create = (): Allocator => {
    const wishes = specs.map((spec, i) => wishOf(cluster, ids[i] ?? '', spec));
    const { revisions } = cluster.devices;
    const inventory = inventoryOf(cluster);
    const outcomes = new WeakMap<ClusterNode, Known>();
    return (node) => {
      const pools = inventory.poolsOn(node);
      const known = outcomes.get(node);
      if (known?.pools === pools && pools.every(({ id }, i) => known.marks[i] === revisions.get(id)))
        return known.outcome;
      const outcome = allocate(new Supply(cluster, node), wishes);
      outcomes.set(node, { pools, marks: pools.map(({ id }) => revisions.get(id)), outcome });
      return outcome;
    };
  };
  // Named claims are one pod's own, and would only push out what many pods share.
  return ids.length > 0 ? create() : getOrCreate(allocators(cluster), JSON.stringify(specs), create);
}
