// Mirrors PreBind in pkg/scheduler/framework/plugins/dynamicresources, and pkg/controller/resourceclaim/controller.go.
import type { AllocatedDevice, DeviceAllocation, NodeSelector } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { DeviceClaim } from '../model/device-claim.js';
import type { ClusterNode } from '../model/node.js';
import { POD_INPUTS } from '../model/pod-inputs.js';
import type { Pod } from '../model/pod.js';
import { allocate, type Choice } from './allocator.js';
import { claimSpecFor, deviceDemandsOf } from './extended-resources.js';
import { setAllocation } from './ledger.js';
import { Supply } from './offers.js';
import { blindSpotOf, type Claimant, claimsFor, EXTENDED_RESOURCES } from './pod-claims.js';
import { wishOf } from './requests.js';

export function claimantOf(pod: Pod): Claimant {
  const { namespace, spec } = pod.shape;
  return { namespace, resourceClaims: spec.resourceClaims, ownClaims: POD_INPUTS.ownClaims.read(pod) };
}

export function needsDevices({ shape }: Pod, cluster: Cluster): boolean {
  return Boolean(shape.spec.resourceClaims?.length) || deviceDemandsOf(cluster, shape.demands).length > 0;
}

export function setOwnClaim({ journal }: Cluster, pod: Pod, entry: string, claim: DeviceClaim | string): void {
  journal.set(pod, 'ownClaims', new Map(pod.ownClaims ?? []).set(entry, claim));
}

function reachOf(choices: readonly Choice[], node: ClusterNode): NodeSelector | undefined {
  const devices = choices.map(({ offer }) => offer.device);
  if (devices.some(({ reach, fields }) => Boolean(reach.nodeName) || fields.bindsToNode))
    return { nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [node.name] }] }] };
  const terms = [...new Set(devices.flatMap(({ reach }) => reach.nodeSelector?.nodeSelectorTerms ?? []))];
  if (terms.length === 0) return undefined;
  const matchExpressions = terms.flatMap((term) => term.matchExpressions ?? []);
  return { nodeSelectorTerms: [{ matchExpressions, matchFields: terms.flatMap((term) => term.matchFields ?? []) }] };
}

function allocationOf(choices: readonly Choice[], supply: Supply): DeviceAllocation {
  const results = choices.map(({ way: { wish, option }, offer: { device, consumed } }): AllocatedDevice => {
    const { driver, pool, name } = device;
    const share = supply.isShared(device) && { shareID: `${wish.id} ${option.name}`, consumedCapacity: consumed };
    return { request: option.name, driver, pool, device: name, adminAccess: option.isAdmin, ...share };
  });
  return { devices: { results }, nodeSelector: reachOf(choices, supply.node) };
}

/** Allocates the pod's claims that have no devices yet, and makes it a holder of them all. */
export function reserveDevices(pod: Pod, node: ClusterNode, cluster: Cluster): void {
  const { journal, nodes } = cluster;
  const claimant = claimantOf(pod);
  if (blindSpotOf(cluster, claimant) !== null) return;
  const entries = [...claimsFor(cluster, claimant)];
  const demands = deviceDemandsOf(cluster, pod.shape.demands).filter(
    ({ name }) => nodes.resources.get(name).allocatable.at(node) === 0,
  );
  if (demands.length > 0) {
    const claim = new DeviceClaim(pod.namespace, `${pod.name}-extended-resources`, claimSpecFor(demands));
    entries.push([EXTENDED_RESOURCES, claim]);
  }

  const claims: DeviceClaim[] = [];
  for (const [entry, claim] of entries) {
    if (typeof claim === 'string') continue;
    const isNamed = claimant.resourceClaims?.some((it) => it.name === entry && it.resourceClaimName !== undefined);
    if (isNamed) journal.put(cluster.devices.claims, claim.id, claim);
    else setOwnClaim(cluster, pod, entry, claim);
    claims.push(claim);
  }

  // Only the scheduler allocates, and a pod that names its node never meets it.
  const unallocated = pod.shape.spec.nodeName ? [] : claims.filter(({ allocation }) => allocation === null);
  const wishes = new Map(unallocated.map((claim) => [claim, wishOf(cluster, claim.id, claim.spec)]));
  const supply = new Supply(cluster, node);
  const outcome = allocate(supply, [...wishes.values()]);
  if (outcome.type !== 'ALLOCATED') return;
  for (const [claim, wish] of wishes) {
    const own = outcome.choices.filter(({ way }) => way.wish === wish);
    setAllocation(cluster, claim, allocationOf(own, supply), [node]);
    journal.set(claim, 'isReleasedWhenIdle', true);
  }
  for (const claim of claims) if (claim.allocation) journal.add(claim.holders, pod.name);
}

/** The devices of a claim are freed when its last holder is gone. */
export function releaseDevices(pod: Pod, node: ClusterNode, cluster: Cluster): void {
  const { resourceClaims } = pod.shape.spec;
  if (resourceClaims === undefined && pod.ownClaims === null) return;
  const own = [...(pod.ownClaims?.values() ?? [])];
  const named = (resourceClaims ?? []).flatMap(
    ({ resourceClaimName = '' }) => cluster.devices.claims.get(`${pod.namespace}/${resourceClaimName}`) ?? [],
  );
  for (const claim of [...own, ...named]) {
    if (typeof claim === 'string') continue;
    const wasHolder = claim.holders.has(pod.name);
    cluster.journal.delete(claim.holders, pod.name);
    const isOver = own.includes(claim) || (wasHolder && claim.isReleasedWhenIdle);
    if (isOver && claim.holders.size === 0) setAllocation(cluster, claim, null, [node]);
  }
}
