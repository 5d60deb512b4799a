import type { PersistentVolumeClaim, ResourceList, ResourceQuota } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { byName } from '../base/collections.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { canonicalQuantity, formatOf, formatQuantity, milli } from '../base/quantity.js';
import { allContainers, type Amounts, isPodLevelResource } from '../model/requests.js';
import type { Workload } from '../model/workload.js';
import { workloadUsages } from './object-counts.js';
import { coversPod, scopesOf } from './quota-scopes.js';
import { claimUsage, podUsage, shapeUsage, usedBy } from './quota-usage.js';
import { leadingTerm } from './printed-totals.js';
import { forbidden, type Refusal } from './step.js';

const MUST_BE_STATED = /^(?:(requests|limits)\.)?(cpu|memory)$/;

export function hardLimitsOf({ spec, status }: ResourceQuota): ResourceList {
  return status?.hard ?? spec?.hard ?? {};
}

/** By name. */
export function quotasCovering({ objects }: Cluster, shape: PodShape): ResourceQuota[] {
  if (!objects.has('ResourceQuota', shape.namespace)) return [];
  const quotas = objects.list('ResourceQuota', shape.namespace).filter((quota) => coversPod(quota, shape));
  return quotas.sort((a, b) => byName(a.metadata, b.metadata));
}

/** A quota on CPU or memory obliges every container to state that value. */
function unstated(quota: ResourceQuota, { spec }: PodShape): string | null {
  if (Object.keys({ ...spec.resources?.requests, ...spec.resources?.limits }).some(isPodLevelResource)) return null;
  const missing = Object.keys(hardLimitsOf(quota))
    .sort()
    .flatMap((key) => {
      const [, side, resource] = MUST_BE_STATED.exec(key) ?? [];
      if (resource === undefined) return [];
      const silent = allContainers(spec).filter(
        ({ resources }) => !resources?.[side === 'limits' ? side : 'requests']?.[resource],
      );
      const names = silent.map(({ name }) => name).sort();
      return names.length > 0 ? `${key} for: ${names.join()}` : [];
    });
  return missing.length > 0 ? `failed quota: ${quota.metadata.name}: must specify ${missing.join('; ')}` : null;
}

function excess(
  cluster: Cluster,
  quota: ResourceQuota,
  usage: Amounts,
  spell: (key: string) => string | undefined,
): string | null {
  const [hard, used] = [hardLimitsOf(quota), usedBy(cluster, quota)];
  const keys = Object.keys(hard).filter((key) => {
    const added = usage.get(key) ?? 0n;
    return added > 0n && (used.get(key) ?? 0n) + added > milli(hard[key]);
  });
  if (keys.length === 0) return null;

  const list = (format: (key: string) => string): string =>
    keys
      .sort()
      .map((key) => `${key}=${format(key)}`)
      .join();
  const spelled = (amounts: Amounts, key: string, example = ''): string =>
    formatQuantity(amounts.get(key) ?? 0n, formatOf(example));
  const requested = list((key) => spelled(usage, key, spell(key)));
  const inUse = list((key) =>
    spelled(used, key, milli(quota.status?.used?.[key]) > 0n ? quota.status?.used?.[key] : spell(key)),
  );
  const limited = list((key) => canonicalQuantity(hard[key] ?? '0'));
  return `exceeded quota: ${quota.metadata.name}, requested: ${requested}, used: ${inUse}, limited: ${limited}`;
}

function charge(cluster: Cluster, quotas: readonly ResourceQuota[], usage: Amounts, sign: bigint): void {
  for (const quota of quotas) {
    const used = usedBy(cluster, quota);
    for (const key in hardLimitsOf(quota)) {
      const amount = usage.get(key);
      if (amount) cluster.journal.put(used, key, (used.get(key) ?? 0n) + sign * amount);
    }
  }
}

function tryCharge(
  cluster: Cluster,
  quotas: readonly ResourceQuota[],
  usage: Amounts,
  spell: (key: string) => string | undefined,
): Refusal | null {
  for (const quota of quotas) {
    const reason = excess(cluster, quota, usage, spell);
    if (reason !== null) return forbidden(reason);
  }
  charge(cluster, quotas, usage, 1n);
  return null;
}

/**
 * Charges every quota for a pod that is about to be added, or none if one of them refuses it.
 * Mirrors k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go.
 */
export function chargePod(cluster: Cluster, shape: PodShape): Refusal | null {
  const quotas = quotasCovering(cluster, shape);
  if (quotas.length === 0) return null;
  for (const quota of quotas) {
    const reason = unstated(quota, shape);
    if (reason !== null) return forbidden(reason);
  }
  const spell = (key: string): string | undefined => {
    const side = key.startsWith('limits.') ? 'limits' : 'requests';
    return leadingTerm(shape.spec, side, key.replace(`${side}.`, ''));
  };
  return tryCharge(cluster, quotas, shapeUsage(cluster, shape), spell);
}

/** For a pod that is about to be removed. Says whether any quota got something back. */
export function refundPod(cluster: Cluster, pod: Pod): boolean {
  const quotas = quotasCovering(cluster, pod.shape);
  if (quotas.length > 0) charge(cluster, quotas, podUsage(cluster, pod), -1n);
  return quotas.length > 0;
}

/** Scopes are for pods, so a quota that has one counts nothing else. */
function unscopedQuotas({ objects }: Cluster, namespace: string | undefined): ResourceQuota[] {
  const quotas = objects.list('ResourceQuota', namespace).filter((quota) => scopesOf(quota).length === 0);
  return quotas.sort((a, b) => byName(a.metadata, b.metadata));
}

export function chargeClaim(cluster: Cluster, claim: PersistentVolumeClaim): Refusal | null {
  const spell = (key: string): string | undefined =>
    key.endsWith('storage') ? claim.spec.resources?.requests?.storage : undefined;
  return tryCharge(cluster, unscopedQuotas(cluster, claim.metadata.namespace), claimUsage(claim), spell);
}

/** For an object that is about to be added, and that quotas only count. */
export function chargeObject(cluster: Cluster, namespace: string, usage: Amounts): Refusal | null {
  return tryCharge(cluster, unscopedQuotas(cluster, namespace), usage, () => undefined);
}

export function refundObject(cluster: Cluster, namespace: string, usage: Amounts): void {
  charge(cluster, unscopedQuotas(cluster, namespace), usage, -1n);
}

/** For a workload that is about to be deleted. Its pods are refunded as they go. */
export function refundWorkload(cluster: Cluster, workload: Workload): void {
  const quotas = unscopedQuotas(cluster, workload.ref.namespace);
  for (const usage of workloadUsages(workload)) charge(cluster, quotas, usage, -1n);
}
