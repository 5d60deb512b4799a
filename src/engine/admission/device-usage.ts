import { resourceNamesOf } from '../devices/extended-resources.js';
import { formsOf, MOST_DEVICES_IN_A_CLAIM, requestsIn, wantedCount } from '../devices/requests.js';
import type { ResourceClaimSpec } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import type { Amounts } from '../model/requests.js';
import { countUsageOf, ONE, resourceOf } from './object-counts.js';

/** A claim is charged for the most that it could get. Mirrors pkg/quota/v1/evaluator/core/resource_claims.go. */
export function deviceClaimUsage(cluster: Cluster, spec: ResourceClaimSpec = {}): Amounts {
  const usage = countUsageOf(resourceOf('ResourceClaim'));
  for (const request of requestsIn(spec)) {
    const most = new Map<string, number>();
    for (const form of formsOf(request)) {
      const name = form.deviceClassName ?? '';
      most.set(name, Math.max(most.get(name) ?? 0, wantedCount(form) ?? MOST_DEVICES_IN_A_CLAIM));
    }
    for (const [name, count] of most) {
      const asResources = resourceNamesOf(cluster, name).map((resource) => `requests.${resource}`);
      for (const key of [`${name}.deviceclass.resource.k8s.io/devices`, ...asResources])
        usage.set(key, (usage.get(key) ?? 0n) + ONE * BigInt(count));
    }
  }
  return usage;
}
