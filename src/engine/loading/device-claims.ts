import { learnDeviceFeatures } from '../devices/features.js';
import { setAllocation } from '../devices/ledger.js';
import { EXTENDED_RESOURCES } from '../devices/pod-claims.js';
import { setOwnClaim } from '../devices/reserving.js';
import type { PodObject, ResourceClaim } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { DeviceClaim } from '../model/device-claim.js';
import type { Pod } from '../model/pod.js';

const ALLOCATED_BY_SCHEDULER = 'resource.kubernetes.io/delete-protection';

/** Reads which claims have which devices, and which pods hold them. `objects` are those of `pods`, in order. */
export function loadDevices(cluster: Cluster, pods: readonly Pod[], objects: readonly PodObject[]): void {
  learnDeviceFeatures(cluster);
  const stored = cluster.objects.listEverywhere('ResourceClaim');
  findLeftOutKinds(cluster, pods, stored);
  if (stored.length === 0) return;

  const { claims } = cluster.devices;
  const byOwner = new Map<string, DeviceClaim>();
  for (const object of stored) {
    const claim = readClaim(cluster, object);
    claims.set(claim.id, claim);
    const owner = object.metadata.ownerReferences?.find(({ kind }) => kind === 'Pod');
    if (owner && claim.name.includes('-extended-resources')) byOwner.set(`${claim.namespace}/${owner.name}`, claim);
  }
  pods.forEach((pod, i) => {
    const generated = objects[i]?.status?.resourceClaimStatuses;
    for (const { name, resourceClaimName } of pod.shape.spec.resourceClaims ?? []) {
      const claimName = resourceClaimName ?? generated?.find((status) => status.name === name)?.resourceClaimName;
      const claim = claims.get(`${pod.namespace}/${claimName ?? ''}`);
      if (claim && resourceClaimName === undefined) setOwnClaim(cluster, pod, name, claim);
      if (claim?.allocation && pod.bound && !pod.finished) claim.holders.add(pod.name);
    }
    const extended = byOwner.size > 0 ? byOwner.get(pod.id) : undefined;
    if (extended) setOwnClaim(cluster, pod, EXTENDED_RESOURCES, extended);
  });
}

function readClaim(cluster: Cluster, { metadata, spec = {}, status = {} }: ResourceClaim): DeviceClaim {
  const claim = new DeviceClaim(metadata.namespace ?? 'default', metadata.name, spec);
  claim.isDeleting = metadata.deletionTimestamp !== undefined;
  claim.isReleasedWhenIdle = metadata.finalizers?.includes(ALLOCATED_BY_SCHEDULER) ?? false;
  for (const { resource = 'pods', name = '' } of status.reservedFor ?? [])
    claim.holders.add(resource === 'pods' ? name : `${resource}/${name}`);
  setAllocation(cluster, claim, status.allocation ?? null, []);
  return claim;
}

/** kubectl prints nothing of a kind that has no objects, so one that is not listed is left out only on evidence. */
function findLeftOutKinds(cluster: Cluster, pods: readonly Pod[], claims: readonly ResourceClaim[]): void {
  const wasNotAsked = !cluster.lists('ResourceSlice') && !cluster.lists('DeviceClass');
  const hasAllocated = claims.some(({ status }) => status?.allocation?.devices?.results?.length);
  const users = pods.filter(({ shape, bound, finished }) => shape.spec.resourceClaims?.length && bound && !finished);
  const usesTemplates = users.some(({ shape }) =>
    shape.spec.resourceClaims?.some((it) => it.resourceClaimTemplateName),
  );
  const evidence = [
    ['ResourceSlice', wasNotAsked || hasAllocated],
    ['DeviceClass', wasNotAsked || hasAllocated],
    ['ResourceClaim', users.length > 0],
    ['ResourceClaimTemplate', usesTemplates],
  ] as const;
  for (const [kind, exists] of evidence) if (exists && !cluster.lists(kind)) cluster.leftOut.add(kind);
}
