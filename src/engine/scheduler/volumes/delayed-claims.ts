// Mirrors FindPodVolumes and AssumePodVolumes in pkg/scheduler/framework/plugins/volumebinding/binder.go.
import type { PersistentVolume, PersistentVolumeClaim, PersistentVolumeClaimSpec } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { matchesNodeSelector } from '../../kubernetes/selectors.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { formatUnits, toUnits } from '../../model/requests.js';
import {
  canProvision,
  claimsOf,
  classNameOf,
  classOf,
  isDelayed,
  reachOf,
  requestedSize,
  SELECTED_NODE,
} from '../../model/volumes.js';
import type { ClusterView } from '../framework/inputs.js';
import { describeTermMisses } from '../matching/mismatches.js';
import { allowedNodes, largestVolumeOn, provisionedVolume } from './provisioning.js';
import { bindVolume, volumePoolOf } from './volume-pool.js';

export type Storage = ClusterView<never, 'PersistentVolume' | 'StorageClass' | 'CSIDriver' | 'CSIStorageCapacity'>;

/** What a WaitForFirstConsumer claim asks for. It has no name, so the claims of a StatefulSet's pods look alike. */
export interface Wish {
  readonly spec: PersistentVolumeClaimSpec;
  readonly className: string;
  readonly selectedNode: string | undefined;
  /** The volume that names the claim. */
  readonly reserved: string | undefined;
}

interface Failure {
  /** Of the wish that cannot be met. */
  readonly index: number;
  readonly outOfSpace: boolean;
  /** Goes on from the claim's name. */
  readonly describe: () => string;
}

interface BindingPlan {
  /** The existing volume that each wish takes. The others are provisioned. */
  readonly matches: readonly (PersistentVolume | undefined)[];
  readonly failure: Failure | null;
}

const NOTHING_TO_BIND: BindingPlan = { matches: [], failure: null };

const selectedNodeOf = (claim: PersistentVolumeClaim): string | undefined =>
  labelOf(claim.metadata.annotations, SELECTED_NODE);
const formatSize = (size: bigint): string => formatUnits('storage', toUnits('storage', size));

/** The first claim that fails gives the reason. Those that already have a node come first, then the smallest. */
export function delayedClaimsOf(cluster: Storage, claims: readonly PersistentVolumeClaim[]): PersistentVolumeClaim[] {
  const rank = (claim: PersistentVolumeClaim): bigint => (selectedNodeOf(claim) ? -1n : requestedSize(claim));
  return claims.filter((claim) => isDelayed(cluster, claim)).sort((a, b) => Number(rank(a) - rank(b)));
}

export function wishOf(cluster: Storage, claim: PersistentVolumeClaim): Wish {
  const className = classNameOf(claim) ?? '';
  const reserved = volumePoolOf(cluster, className).reservedFor(claim)?.metadata.name;
  return { spec: claim.spec, className, selectedNode: selectedNodeOf(claim), reserved };
}

export function planOn(cluster: Storage, wishes: readonly Wish[], node: ClusterNode): BindingPlan {
  if (wishes.length === 0) return NOTHING_TO_BIND;
  const elsewhere = wishes.findIndex(({ selectedNode = node.name }) => selectedNode !== node.name);
  if (elsewhere >= 0) {
    const describe = (): string => `is being provisioned on ${wishes[elsewhere]?.selectedNode ?? ''}`;
    return { matches: [], failure: { index: elsewhere, outOfSpace: false, describe } };
  }

  const taken = new Set<string>();
  const matches = wishes.map((wish) => {
    if (wish.selectedNode !== undefined) return undefined;
    const volume =
      wish.reserved === undefined
        ? volumePoolOf(cluster, wish.className).smallestFor(wish, node, taken)
        : cluster.objects.get('PersistentVolume', wish.reserved);
    if (volume === undefined || !matchesNodeSelector(reachOf(volume), node)) return undefined;
    taken.add(volume.metadata.name);
    return volume;
  });
  for (const [index, wish] of wishes.entries()) {
    const failure = matches[index] ? null : provisioningFailure(cluster, wish, index, node);
    if (failure) return { matches, failure };
  }
  return { matches, failure: null };
}

function provisioningFailure(cluster: Storage, wish: Wish, index: number, node: ClusterNode): Failure | null {
  const storageClass = cluster.objects.get('StorageClass', wish.className);
  const fail = (outOfSpace: boolean, cause: () => string): Failure => ({
    index,
    outOfSpace,
    describe: () => `needs ${formatSize(requestedSize(wish))} of class ${wish.className}: ${cause()}`,
  });
  if (storageClass === undefined || !canProvision(storageClass)) {
    return fail(false, () => 'no free volume here suits it, and the class provisions none');
  }
  const allowed = allowedNodes(storageClass);
  if (!matchesNodeSelector(allowed, node)) return fail(false, () => `the class ${describeTermMisses(allowed, node)}`);
  const largest = largestVolumeOn(cluster, storageClass, node);
  if (largest === null || largest >= requestedSize(wish)) return null;
  return fail(true, () => `the driver has room for ${formatSize(largest)} here`);
}

/** What VolumeBinding and the provisioners do once the pod has a node. */
export function bindDelayedClaims(pod: Pod, node: ClusterNode, cluster: Cluster): void {
  const claims = delayedClaimsOf(cluster, claimsOf(cluster, pod));
  const { matches } = planOn(
    cluster,
    claims.map((claim) => wishOf(cluster, claim)),
    node,
  );
  for (const [i, claim] of claims.entries()) {
    const storageClass = classOf(cluster, claim);
    if (storageClass) bindVolume(cluster, claim, matches[i] ?? provisionedVolume(cluster, claim, storageClass, node));
  }
}
