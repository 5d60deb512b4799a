import { countUsage } from '../admission/quota-usage.js';
import { formatOf, formatQuantity, milli } from '../base/quantity.js';
import type { ResourceQuota } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { defineCheck, oneFact, UNCHECKED } from './check.js';

const OF_CLAIMS = /(?:^|\/)(?:persistentvolumeclaims|requests\.storage)$/;
const OF_PODS = /^(?:(?:count\/)?pods|cpu|memory|ephemeral-storage|(?:hugepages-|requests\.|limits\.).+)$/;
const CAUSE = 'The snapshot lacks objects of that namespace, or some came or went while it was taken.';

/** Other keys count objects that a snapshot does not keep, such as Secrets. */
function isCountable(cluster: Cluster, key: string): boolean {
  return OF_CLAIMS.test(key) ? cluster.lists('PersistentVolumeClaim') : OF_PODS.test(key) && cluster.lists('Pod');
}

/** What each quota has in use is what its pods and claims add up to. */
export const quotas = defineCheck<ResourceQuota>({
  code: 'QUOTA_STATUS',
  all: ({ objects }) => objects.listEverywhere('ResourceQuota'),
  touched: ({ objects }, { placed }) => [...placed].flatMap(({ ref }) => objects.list('ResourceQuota', ref.namespace)),
  compare(cluster, quota) {
    const recorded = Object.entries(quota.status?.used ?? {}).filter(([key]) => isCountable(cluster, key));
    if (recorded.length === 0) return UNCHECKED;
    const counted = countUsage(cluster, quota);
    const figures = recorded.flatMap(([key, used]) => {
      const amount = counted.get(key) ?? 0n;
      return amount === milli(used)
        ? []
        : `${used} of ${key}, where the model counts ${formatQuantity(amount, formatOf(used))}`;
    });
    const subject = `ResourceQuota ${quota.metadata.namespace ?? ''}/${quota.metadata.name}`;
    return oneFact(subject, figures.length > 0 ? `${subject} uses ${figures.join('; ')}. ${CAUSE}` : null);
  },
});
