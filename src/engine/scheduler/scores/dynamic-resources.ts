import { allocatorFor } from '../../devices/outcomes.js';
import { claimsFor } from '../../devices/pod-claims.js';
import { formsOf, requestsIn } from '../../devices/requests.js';
import type { DeviceClaim } from '../../model/device-claim.js';
import type { ClusterNode } from '../../model/node.js';
import { wideScorer } from '../framework/define.js';
import { SKIP } from '../framework/plugin.js';
import { relativeToHighest } from './arithmetic.js';

const MOST_SUBREQUESTS = 8;

/** What the subrequests that an allocated claim got are worth. */
function settledScore({ spec, allocation }: DeviceClaim): number {
  const met = new Set(allocation?.devices?.results?.map(({ request }) => request));
  return requestsIn(spec)
    .map((request) => (request.firstAvailable ? formsOf(request).findIndex(({ name }) => met.has(name)) : -1))
    .reduce((sum, rank) => sum + (rank < 0 ? 0 : MOST_SUBREQUESTS - rank), 0);
}

/**
 * Prefers the nodes on which `firstAvailable` requests get an earlier choice.
 * Mirrors pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go.
 */
export const dynamicResources = wideScorer({
  name: 'DynamicResources',
  defaultWeight: 2,
  reads: {
    pod: ['namespace', 'resourceClaims'],
    cluster: ['rules', 'leftOut', 'devices', 'snapshotNodes'],
    kinds: ['DeviceClass', 'ResourceSlice', 'ResourceClaim', 'ResourceClaimTemplate'],
  },
  score(pod, cluster) {
    if (!cluster.rules.scoresDeviceChoices || !pod.resourceClaims?.length) return SKIP;
    const claims = (): DeviceClaim[] => [...claimsFor(cluster, pod).values()].filter((it) => typeof it !== 'string');
    if (!claims().some(({ spec }) => requestsIn(spec).some(({ firstAvailable }) => firstAvailable))) return SKIP;
    return {
      // A shared claim may have been allocated since the last pod.
      scoreAll({ nodes }) {
        const specs = claims().flatMap(({ allocation, spec }) => (allocation ? [] : spec));
        const outcomeOn = allocatorFor(cluster, specs);
        const settled = claims().reduce((sum, claim) => sum + settledScore(claim), 0);
        const raw = (node: ClusterNode): number => {
          const outcome = outcomeOn(node);
          if (specs.length === 0 || outcome.type !== 'ALLOCATED') return 0;
          const ways = [...new Set(outcome.choices.map(({ way }) => way))].filter((it) => it.option.name.includes('/'));
          return ways.reduce((sum, { rank }) => sum + MOST_SUBREQUESTS - rank, settled);
        };
        return relativeToHighest(nodes.map(raw));
      },
    };
  },
});
