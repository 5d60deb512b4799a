import { firstBy } from '../base/collections.js';
import type { PersistentVolumeClaim } from '../kubernetes/index.js';
import type { Cluster } from './cluster.js';
import { byPodId, type Pod } from './pod.js';
import { claimsOf, volumeOf } from './volumes.js';

/** The older sources that are attached to a machine, unlike a network file system. */
const BLOCK_SOURCES = ['awsElasticBlockStore', 'gcePersistentDisk', 'azureDisk', 'cinder', 'iscsi', 'rbd'] as const;

/** A disk that attaches to one node at a time, and a pod that has it. */
export interface HeldVolume {
  readonly claim: string;
  readonly holder: Pod;
  /** False where the volume is yet to be made, by a provisioner that may not attach anything. */
  readonly isCertain: boolean;
}

function attachesToOneNode(cluster: Cluster, claim: PersistentVolumeClaim, { node }: Pod): 'YES' | 'NO' | 'PERHAPS' {
  const { objects } = cluster;
  const spec = volumeOf(cluster, claim)?.spec;
  if (spec === undefined || (spec.accessModes ?? claim.spec.accessModes)?.some((mode) => mode.endsWith('Many')))
    return 'NO';
  if (spec.csi === undefined) return BLOCK_SOURCES.some((source) => spec[source]) ? 'YES' : 'NO';
  const { driver } = spec.csi;
  const described = objects.get('CSIDriver', driver);
  if (described) return described.spec?.attachRequired === false ? 'NO' : 'YES';
  // Every real volume states its access modes. One that a question has provisioned only guesses at being of CSI.
  const isRegistered = objects.get('CSINode', node?.name ?? '')?.spec?.drivers?.some(({ name }) => name === driver);
  return spec.accessModes !== undefined || isRegistered ? 'YES' : 'PERHAPS';
}

/** The other pods that have the claim's volume on their nodes. One that runs proves it; else the first to come has it. */
function holdersOf(cluster: Cluster, pod: Pod, claim: string): Pod[] {
  const users = [...cluster.usersOf(pod.shape.namespace, claim)].filter((user) => user !== pod && user.holdUp === null);
  const started = users.filter(({ phase, simulated }) => simulated || phase !== 'Pending');
  return started.length > 0 ? started : users;
}

/** The pod's single-node disks that other pods have, each with a holder on the pod's own node if there is one. */
export function sharedDisks(cluster: Cluster, pod: Pod): HeldVolume[] {
  return claimsOf(cluster, pod).flatMap((claim) => {
    const { name } = claim.metadata;
    const holders = holdersOf(cluster, pod, name);
    const holder = holders.find(({ node }) => node === pod.node) ?? firstBy(holders, byPodId);
    if (holder === undefined) return [];
    const attaches = attachesToOneNode(cluster, claim, holder);
    // Pods that are Ready on two nodes show that the volume can be shared, whatever its objects say.
    const isShared = holder.ready && holders.some(({ ready, node }) => ready && node !== holder.node);
    return attaches === 'NO' || isShared ? [] : { claim: name, holder, isCertain: attaches === 'YES' };
  });
}

/**
 * A disk that the pod needs, and that stays attached to another node until its users there are gone. The scheduler does
 * not see this. Mirrors attachDesiredVolumes in pkg/controller/volume/attachdetach/reconciler/reconciler.go.
 */
export function heldVolume(cluster: Cluster, pod: Pod): HeldVolume | null {
  if (pod.claims.length === 0) return null;
  const elsewhere = sharedDisks(cluster, pod).filter(({ holder }) => holder.node !== pod.node);
  return elsewhere.find(({ isCertain }) => isCertain) ?? elsewhere[0] ?? null;
}
