import type { PersistentVolumeClaim } from '../../kubernetes/index.js';
import { driverOf, migratedVolumeOf } from '../../model/in-tree-volumes.js';
import type { AttachedVolume } from '../../model/node.js';
import { classOf, volumeOf } from '../../model/volumes.js';
import type { ClusterView } from '../framework/inputs.js';

/** What a claim takes of a node's attach limit. One with no volume yet counts under its class's provisioner. */
export function attachedVolumeOf(
  cluster: ClusterView<never, 'PersistentVolume' | 'StorageClass'>,
  claim: PersistentVolumeClaim,
): AttachedVolume | null {
  const spec = volumeOf(cluster, claim)?.spec;
  if (spec) return spec.csi ? { driver: spec.csi.driver, handle: spec.csi.volumeHandle ?? '' } : migratedVolumeOf(spec);
  const provisioner = classOf(cluster, claim)?.provisioner;
  const { namespace = '', name } = claim.metadata;
  return provisioner ? { driver: driverOf(provisioner), handle: `${namespace}/${name}` } : null;
}
