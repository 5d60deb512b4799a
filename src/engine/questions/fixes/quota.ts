import { shapeUsage, usedBy } from '../../admission/quota-usage.js';
import { hardLimitsOf, quotasCovering } from '../../admission/resource-quota.js';
import type { Fix } from '../../contract/common.js';
import type { ResourceQuota } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { PodShape } from '../../model/pod-shape.js';
import { formatOf, formatQuantity, milli } from '../../base/quantity.js';
import { type Ladder, reapplying, together } from './fix.js';

interface Limit {
  readonly key: string;
  readonly hard: string;
  readonly used: bigint;
  readonly perPod: bigint;
}

const isExceeded = ({ hard, used, perPod }: Limit, pods: number): boolean => used + BigInt(pods) * perPod > milli(hard);

function raised(quota: ResourceQuota, limits: readonly Limit[], pods: number): Fix[] {
  const hard = limits
    .filter((limit) => isExceeded(limit, pods))
    .map(({ key, hard, used, perPod }) => [key, formatQuantity(used + BigInt(pods) * perPod, formatOf(hard))] as const);
  if (hard.length === 0) return [];
  const { namespace = '', name } = quota.metadata;
  const description = `Raise the quota ${namespace}/${name} to ${hard.map((entry) => entry.join('=')).join(', ')}.`;
  const spec = { ...quota.spec, hard: { ...hardLimitsOf(quota), ...Object.fromEntries(hard) } };
  return [reapplying(description, quota, spec)];
}

/** Quotas with room for one more such pod, for two, and so on; null if they have room for one as they are. */
export function largerQuotas(cluster: Cluster, shape: PodShape, mostPods: number): Ladder | null {
  const usage = shapeUsage(cluster, shape);
  const quotas = quotasCovering(cluster, shape).map((quota) => {
    const used = usedBy(cluster, quota);
    const limits = Object.entries(hardLimitsOf(quota))
      .map(([key, hard]): Limit => ({ key, hard, used: used.get(key) ?? 0n, perPod: usage.get(key) ?? 0n }))
      .filter(({ perPod }) => perPod > 0n);
    return { quota, limits };
  });
  if (!quotas.some(({ limits }) => limits.some((limit) => isExceeded(limit, 1)))) return null;
  return {
    steps: Math.max(1, mostPods),
    at: (step) => together(quotas.flatMap(({ quota, limits }) => raised(quota, limits, step + 1))),
  };
}
