import type { PodSpec, VolumeSources } from '../kubernetes/index.js';
import type { AttachedVolume } from './node.js';

/** The in-tree plugins that CSI drivers have taken over. */
const MIGRATED: readonly {
  readonly provisioner: string;
  readonly driver: string;
  readonly handleOf: (sources: VolumeSources) => string | undefined;
}[] = [
  {
    provisioner: 'kubernetes.io/aws-ebs',
    driver: 'ebs.csi.aws.com',
    handleOf: (it) => it.awsElasticBlockStore?.volumeID,
  },
  {
    provisioner: 'kubernetes.io/gce-pd',
    driver: 'pd.csi.storage.gke.io',
    handleOf: (it) => it.gcePersistentDisk?.pdName,
  },
  { provisioner: 'kubernetes.io/azure-disk', driver: 'disk.csi.azure.com', handleOf: (it) => it.azureDisk?.diskURI },
  { provisioner: 'kubernetes.io/cinder', driver: 'cinder.csi.openstack.org', handleOf: (it) => it.cinder?.volumeID },
  {
    provisioner: 'kubernetes.io/portworx-volume',
    driver: 'pxd.portworx.com',
    handleOf: (it) => it.portworxVolume?.volumeID,
  },
];

export function driverOf(provisioner: string): string {
  return MIGRATED.find((plugin) => plugin.provisioner === provisioner)?.driver ?? provisioner;
}

export function migratedVolumeOf(sources: VolumeSources): AttachedVolume | null {
  for (const { driver, handleOf } of MIGRATED) {
    const handle = handleOf(sources);
    if (handle !== undefined) return { driver, handle };
  }
  return null;
}

/** Inline CSI volumes are not attached, so they do not count. */
export function inlineVolumesOf({ volumes }: Pick<PodSpec, 'volumes'>): AttachedVolume[] {
  return volumes?.map(migratedVolumeOf).filter((volume) => volume !== null) ?? [];
}
