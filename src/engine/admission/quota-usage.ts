import type { PersistentVolumeClaim, ResourceQuota } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { getOrCreate } from '../base/collections.js';
import { derived } from '../model/derived.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { type Amounts, amountsOf, isExtendedResource, podLimits, podRequests } from '../model/requests.js';
import { classNameOf, requestedSize } from '../model/volumes.js';
import { deviceClaimUsage } from './device-usage.js';
import { objectUsagesIn, ONE } from './object-counts.js';
import { coversPod, scopesOf } from './quota-scopes.js';

const LIMITED = new Set(['cpu', 'memory', 'ephemeral-storage']);
const OBJECT_ONLY: Amounts = new Map([['count/pods', ONE]]);

const usages = derived(() => new WeakMap<PodShape, Amounts>());

/** What one such pod uses, under every name that a quota may give it. */
export function shapeUsage(cluster: Cluster, shape: PodShape): Amounts {
  return getOrCreate(usages(cluster), shape, () => {
    const usage: Amounts = new Map([...OBJECT_ONLY, ['pods', ONE]]);
    for (const [name, amount] of podRequests(shape.spec)) {
      usage.set(`requests.${name}`, amount);
      if (!isExtendedResource(name)) usage.set(name, amount);
    }
    for (const [name, amount] of podLimits(shape.spec)) if (LIMITED.has(name)) usage.set(`limits.${name}`, amount);
    return usage;
  });
}

/** A finished pod, or one that was past its grace period in the snapshot, is only an object. */
export function podUsage(cluster: Cluster, pod: Pod): Amounts {
  const isOverdue = pod.deadline !== null && pod.deadline <= cluster.takenAt;
  return pod.finished || isOverdue ? OBJECT_ONLY : shapeUsage(cluster, pod.shape);
}

export function claimUsage(claim: PersistentVolumeClaim): Amounts {
  const prefixes = ['', `${classNameOf(claim) ?? ''}.storageclass.storage.k8s.io/`];
  const usage: Amounts = new Map([['count/persistentvolumeclaims', ONE]]);
  for (const prefix of prefixes)
    usage.set(`${prefix}persistentvolumeclaims`, ONE).set(`${prefix}requests.storage`, requestedSize(claim));
  return usage;
}

/** What the quota has in use: as its status says or, for one with no status yet, as its controller would count. */
export function usedBy(cluster: Cluster, quota: ResourceQuota): Amounts {
  const known = cluster.quotaUsage.get(quota);
  if (known) return known;
  const used = quota.status?.used ? amountsOf(quota.status.used) : countUsage(cluster, quota);
  cluster.journal.put(cluster.quotaUsage, quota, used);
  return used;
}

export function countUsage(cluster: Cluster, quota: ResourceQuota): Amounts {
  const { namespace = '' } = quota.metadata;
  const pods = cluster.shapes
    .inNamespace(namespace)
    .flatMap((shape) => (coversPod(quota, shape) ? [...shape.pods] : []));
  const claims = scopesOf(quota).length === 0 ? cluster.objects.list('PersistentVolumeClaim', namespace) : [];
  const others =
    scopesOf(quota).length === 0
      ? [
          ...objectUsagesIn(cluster, namespace),
          ...cluster.objects.list('ResourceClaim', namespace).map(({ spec }) => deviceClaimUsage(cluster, spec)),
        ]
      : [];
  const used: Amounts = new Map();
  for (const usage of [...pods.map((pod) => podUsage(cluster, pod)), ...claims.map(claimUsage), ...others]) {
    for (const [name, amount] of usage) used.set(name, (used.get(name) ?? 0n) + amount);
  }
  return used;
}
