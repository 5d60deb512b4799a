import type { PersistentVolume, PersistentVolumeClaim } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { formatUnits, toUnits } from '../../model/requests.js';
import { matchesNodeSelector } from '../../kubernetes/selectors.js';
import {
  canProvision,
  claimsOf,
  classNameOf,
  classOf,
  isDelayed,
  requestedSize,
  SELECTED_NODE,
} from '../../model/volumes.js';
import { describeTermMisses } from '../matching/mismatches.js';
import { allowedNodes, largestVolumeOn, provisionedVolume } from './provisioning.js';
import { bindVolume, poolFor } from './volume-pool.js';

interface Failure {
  readonly outOfSpace: boolean;
  readonly describe: () => string;
}

interface BindingPlan {
  /** The existing volume that each claim takes. The others are provisioned. */
  readonly matches: ReadonlyMap<PersistentVolumeClaim, PersistentVolume>;
  readonly failure: Failure | null;
}

const NOTHING_TO_BIND: BindingPlan = { matches: new Map(), failure: null };

const selectedNodeOf = (claim: PersistentVolumeClaim): string | undefined =>
  labelOf(claim.metadata.annotations, SELECTED_NODE);
const formatSize = (size: bigint): string => formatUnits('storage', toUnits('storage', size));

/** A pod's WaitForFirstConsumer claims, and how they would be met on each node. */
export class DelayedClaims {
  private readonly claims: readonly PersistentVolumeClaim[];
  private readonly reserved: readonly (PersistentVolume | undefined)[];

  constructor(
    private readonly cluster: Cluster,
    claims: readonly PersistentVolumeClaim[],
  ) {
    // The first claim that fails gives the reason. Those that already have a node come first, then the smallest.
    const rank = (claim: PersistentVolumeClaim): bigint => (selectedNodeOf(claim) ? -1n : requestedSize(claim));
    this.claims = claims.toSorted((a, b) => Number(rank(a) - rank(b)));
    this.reserved = this.claims.map((claim) => poolFor(cluster, claim).reservedFor(claim));
  }

  /** Equal for claims that differ only in name, as those of a StatefulSet's pods do. */
  get key(): unknown {
    return this.claims.map((claim, i) => [
      this.cluster.objects.version,
      claim.spec,
      classNameOf(claim),
      selectedNodeOf(claim),
      this.reserved[i]?.metadata.name,
    ]);
  }

  planOn(node: ClusterNode): BindingPlan {
    if (this.claims.length === 0) return NOTHING_TO_BIND;
    const matches = new Map<PersistentVolumeClaim, PersistentVolume>();
    const elsewhere = this.claims.find((claim) => (selectedNodeOf(claim) ?? node.name) !== node.name);
    if (elsewhere) {
      const describe = (): string =>
        `claim ${elsewhere.metadata.name} is being provisioned on ${selectedNodeOf(elsewhere) ?? ''}`;
      return { matches, failure: { outOfSpace: false, describe } };
    }

    const taken = new Set<string>();
    for (const [i, claim] of this.claims.entries()) {
      if (selectedNodeOf(claim) !== undefined) continue;
      const volume = this.reserved[i] ?? poolFor(this.cluster, claim).smallestFor(claim, node, taken);
      if (volume === undefined || !matchesNodeSelector(volume.spec.nodeAffinity?.required, node)) continue;
      matches.set(claim, volume);
      taken.add(volume.metadata.name);
    }
    for (const claim of this.claims) {
      const failure = matches.has(claim) ? null : this.provisioningFailure(claim, node);
      if (failure) return { matches, failure };
    }
    return { matches, failure: null };
  }

  private provisioningFailure(claim: PersistentVolumeClaim, node: ClusterNode): Failure | null {
    const storageClass = classOf(this.cluster, claim);
    const fail = (outOfSpace: boolean, cause: () => string): Failure => ({
      outOfSpace,
      describe: () =>
        `claim ${claim.metadata.name} needs ${formatSize(requestedSize(claim))} of class ${classNameOf(claim) ?? ''}: ${cause()}`,
    });
    if (storageClass === undefined || !canProvision(storageClass)) {
      return fail(false, () => 'no free volume here suits it, and the class provisions none');
    }
    const allowed = allowedNodes(storageClass);
    if (!matchesNodeSelector(allowed, node)) return fail(false, () => `the class ${describeTermMisses(allowed, node)}`);
    const largest = largestVolumeOn(this.cluster, storageClass, node);
    if (largest === null || largest >= requestedSize(claim)) return null;
    return fail(true, () => `the driver has room for ${formatSize(largest)} here`);
  }
}

/** What VolumeBinding and the provisioners do once the pod has a node. */
export function bindDelayedClaims(cluster: Cluster, pod: Pod, node: ClusterNode): void {
  const claims = claimsOf(cluster, pod).filter((claim) => isDelayed(cluster, claim));
  const { matches } = new DelayedClaims(cluster, claims).planOn(node);
  for (const claim of claims) {
    const storageClass = classOf(cluster, claim);
    if (storageClass)
      bindVolume(cluster, claim, matches.get(claim) ?? provisionedVolume(cluster, claim, storageClass, node));
  }
}
