import { MOST_STEPS, type Outcome } from '../../devices/allocator.js';
import { mayRaiseError } from '../../devices/doubts.js';
import { claimSpecFor, deviceDemandsOf } from '../../devices/extended-resources.js';
import { Supply } from '../../devices/offers.js';
import { allocatorFor } from '../../devices/outcomes.js';
import { blindSpotOf, type ClaimCluster, claimsFor } from '../../devices/pod-claims.js';
import { describeRefusal } from '../../devices/refusals.js';
import { formsOf, requestsIn, wishOf } from '../../devices/requests.js';
import { needsDevices, releaseDevices, reserveDevices } from '../../devices/reserving.js';
import { matchesNodeSelector } from '../../kubernetes/selectors.js';
import type { DeviceClaim } from '../../model/device-claim.js';
import type { ClusterNode } from '../../model/node.js';
import { localFilter } from '../framework/define.js';
import { PASS, PodRejection, SKIP, UNRESOLVABLE, whenAnyPodLeaves } from '../framework/plugin.js';
import { describeTermMisses } from '../matching/mismatches.js';

export const NOT_AVAILABLE = 'resourceclaim not available on the node';
const MOST_HOLDERS = 256;

/**
 * Allocated claims must be usable from the node, and the others must find devices there.
 * Mirrors pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go.
 */
export const dynamicResources = localFilter({
  name: 'DynamicResources',
  reads: {
    pod: ['namespace', 'resourceClaims', 'ownClaims', 'demands'],
    cluster: ['rules', 'leftOut', 'devices', 'snapshotNodes', 'resources'],
    kinds: ['DeviceClass', 'ResourceSlice', 'ResourceClaim', 'ResourceClaimTemplate'],
  },
  preFilter(pod, cluster) {
    const demands = deviceDemandsOf(cluster, pod.demands);
    if ((!pod.resourceClaims?.length && demands.length === 0) || blindSpotOf(cluster, pod) !== null) return SKIP;
    const claims: DeviceClaim[] = [];
    for (const claim of claimsFor(cluster, pod).values()) {
      if (typeof claim === 'string') return new PodRejection(claim, 'the pod is not queued without its claims', true);
      claims.push(claim);
    }
    const rejection = rejectionOf(cluster, claims, pod.ownClaims.pod);
    if (rejection) return rejection;

    const wanted = claims.filter(({ allocation }) => allocation === null);
    const specs = wanted.map(({ spec }) => spec);
    const all = demands.length > 0 ? [...specs, claimSpecFor(demands)] : specs;
    const aborts = all.some((spec) => mayRaiseError(cluster, wishOf(cluster, '', spec)));
    // Only an error names a claim. Without the names, the replicas of a workload share a ranking.
    const ids = aborts ? [...wanted.map(({ id }) => id), `${pod.namespace}/${pod.ownClaims.pod}`] : null;
    return { reaches: claims.map(({ allocation }) => allocation?.nodeSelector), specs, demands, ids };
  },
  filter({ reaches, specs, demands, ids }, cluster) {
    const forClaims = allocatorFor(cluster, specs, ids ?? []);
    const unreachableFrom = (node: ClusterNode): number => reaches.findIndex((it) => !matchesNodeSelector(it, node));
    const outcomeOn = (node: ClusterNode): Outcome => {
      const unmet = demands.filter(({ name }) => cluster.resources.get(name).allocatable.at(node) === 0);
      return (unmet.length > 0 ? allocatorFor(cluster, [...specs, claimSpecFor(unmet)], ids ?? []) : forClaims)(node);
    };
    const error = (node: ClusterNode): string | undefined => {
      const outcome = outcomeOn(node);
      return outcome.type === 'ERROR' ? `running "DynamicResources" filter plugin: ${outcome.error}` : undefined;
    };
    return {
      aborts: ids !== null,
      error: ids === null ? undefined : error,
      status: (node) => (unreachableFrom(node) < 0 && outcomeOn(node).type === 'ALLOCATED' ? PASS : UNRESOLVABLE),
      messages(node) {
        const outcome = outcomeOn(node);
        if (outcome.type === 'ALLOCATED') return [NOT_AVAILABLE];
        if (outcome.type === 'ERROR') return [outcome.error];
        if (outcome.type === 'EXHAUSTED') return ['timed out trying to allocate devices'];
        const hasInvalidPool = new Supply(cluster, node).pools.some(({ fault }) => fault !== null);
        return cluster.rules.skipsUnsoundPools && hasInvalidPool
          ? ['invalid resource pools were encountered']
          : ['cannot allocate all claims'];
      },
      detail(node, _message, pod) {
        const outcome = outcomeOn(node);
        if (outcome.type === 'ERROR') return 'an error on one node ends the attempt on all';
        if (outcome.type === 'EXHAUSTED') return `no allocation was found in ${MOST_STEPS} steps`;
        if (outcome.type === 'REFUSED')
          return outcome.stuckAt.map((way) => describeRefusal(new Supply(cluster, node), way)).join('. Or: ');
        const index = unreachableFrom(node);
        const entry = [...claimsFor(cluster, pod).keys()][index] ?? '';
        return `claim ${entry} has its devices already, and ${describeTermMisses(reaches[index], node)}`;
      },
    };
  },
  reservation: { isNeeded: needsDevices, reserve: reserveDevices, unreserve: releaseDevices },
  wakesOn: ({ resourceClaims, demands }) =>
    resourceClaims?.length || demands.some(({ name }) => name.includes('/')) ? whenAnyPodLeaves : null,
});

function rejectionOf({ objects }: ClaimCluster, claims: readonly DeviceClaim[], pod: string): PodRejection | null {
  for (const { id, name, spec, allocation, holders } of claims) {
    if (holders.size >= MOST_HOLDERS && !holders.has(pod)) {
      const fault = `status.reservedFor: Too many: ${MOST_HOLDERS + 1}: must have at most ${MOST_HOLDERS} items`;
      const message = `running PreBind plugin "DynamicResources": add reservation to claim ${id}: ResourceClaim.resource.k8s.io "${name}" is invalid: ${fault}`;
      return new PodRejection(message, `${MOST_HOLDERS} pods share the claim already`, true);
    }
    for (const { name: request, deviceClassName = '' } of allocation ? [] : requestsIn(spec).flatMap(formsOf)) {
      if (objects.get('DeviceClass', deviceClassName)) continue;
      const message = `request ${request}: device class ${deviceClassName} does not exist`;
      return new PodRejection(message, `claim ${name} asks for a class that the cluster lacks`);
    }
  }
  return null;
}
