import type { AllocatedDevice, DeviceAllocation } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { DeviceClaim } from '../model/device-claim.js';
import type { ClusterNode } from '../model/node.js';
import type { ObjectReader } from '../model/object-store.js';
import { deviceId } from './device.js';
import { inventoryOf } from './inventory.js';

export function namedClaim(
  cluster: Pick<Cluster, 'devices'> & { readonly objects: ObjectReader<'ResourceClaim'> },
  namespace: string,
  name: string,
): DeviceClaim | undefined {
  const known = cluster.devices.claims.get(`${namespace}/${name}`);
  const applied = known ? undefined : cluster.objects.get('ResourceClaim', name, namespace);
  return applied ? new DeviceClaim(namespace, name, applied.spec ?? {}) : known;
}

const takenBy = (allocation: DeviceAllocation | null): AllocatedDevice[] =>
  allocation?.devices?.results?.filter(({ adminAccess }) => !adminAccess) ?? [];

/** Allocates or, with null, deallocates. `near` are the nodes that its node-local devices can be on. */
export function setAllocation(
  cluster: Cluster,
  claim: DeviceClaim,
  allocation: DeviceAllocation | null,
  near: readonly ClusterNode[],
): void {
  const { journal, nodes } = cluster;
  const { uses, revisions } = cluster.devices;
  const [freed, taken] = [takenBy(claim.allocation), takenBy(allocation)];
  journal.set(claim, 'allocation', allocation);
  for (const result of [...freed, ...taken]) {
    journal.put(revisions, `${result.driver}/${result.pool}`, Symbol());
    const others = (uses.get(deviceId(result)) ?? []).filter((use) => use !== result);
    journal.put(uses, deviceId(result), taken.includes(result) ? [...others, result] : others);
  }
  // While a cluster is being built, no verdict has been kept yet.
  if (!journal.recording) return;
  const isWide = [...freed, ...taken].some(({ driver, pool }) => inventoryOf(cluster).spansNodes(driver, pool));
  nodes.touch(isWide ? nodes.sorted : near);
}
