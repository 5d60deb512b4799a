import type { Labels, LabelSelector, NodeSelector, ResourceList, Typed } from './meta.js';

/** The sources that identify a disk, which a pod and a PersistentVolume spell alike. */
export interface VolumeSources {
  readonly csi?: { readonly driver: string; readonly volumeHandle?: string };
  readonly awsElasticBlockStore?: { readonly volumeID: string; readonly readOnly?: boolean };
  readonly gcePersistentDisk?: { readonly pdName: string; readonly readOnly?: boolean };
  readonly azureDisk?: { readonly diskURI: string };
  readonly cinder?: { readonly volumeID: string };
  readonly portworxVolume?: { readonly volumeID: string };
  readonly iscsi?: { readonly iqn: string; readonly readOnly?: boolean };
  readonly rbd?: {
    readonly monitors?: readonly string[];
    readonly pool?: string;
    readonly image: string;
    readonly readOnly?: boolean;
  };
}

interface VolumeTraits {
  readonly accessModes?: readonly string[];
  readonly storageClassName?: string;
  readonly volumeMode?: string;
  readonly volumeAttributesClassName?: string;
}

export interface PersistentVolumeClaimSpec extends VolumeTraits {
  readonly resources?: { readonly requests?: ResourceList };
  readonly selector?: LabelSelector;
  readonly volumeName?: string;
}

export interface PersistentVolumeClaim extends Typed<'PersistentVolumeClaim'> {
  readonly spec: PersistentVolumeClaimSpec;
  readonly status?: { readonly phase?: string };
}

export interface PersistentVolumeSpec extends VolumeSources, VolumeTraits {
  readonly capacity?: ResourceList;
  readonly claimRef?: { readonly namespace?: string; readonly name?: string; readonly uid?: string };
  readonly nodeAffinity?: { readonly required?: NodeSelector };
}

export interface PersistentVolume extends Typed<'PersistentVolume'> {
  readonly spec: PersistentVolumeSpec;
  readonly status?: { readonly phase?: string };
}

export interface StorageClass extends Typed<'StorageClass'> {
  readonly provisioner: string;
  readonly volumeBindingMode?: string;
  readonly allowedTopologies?: readonly {
    readonly matchLabelExpressions?: readonly { readonly key: string; readonly values: readonly string[] }[];
  }[];
}

export interface CSINode extends Typed<'CSINode'> {
  readonly spec?: {
    readonly drivers?: readonly {
      readonly name: string;
      readonly topologyKeys?: readonly string[];
      readonly allocatable?: { readonly count?: number };
    }[];
  };
}

export interface CSIDriver extends Typed<'CSIDriver'> {
  readonly spec?: {
    readonly storageCapacity?: boolean;
    readonly attachRequired?: boolean;
    readonly preventPodSchedulingIfMissing?: boolean;
  };
}

export interface CSIStorageCapacity extends Typed<'CSIStorageCapacity'> {
  readonly storageClassName: string;
  readonly nodeTopology?: LabelSelector;
  readonly capacity?: string;
  readonly maximumVolumeSize?: string;
}

export interface VolumeAttachment extends Typed<'VolumeAttachment'> {
  readonly spec: {
    readonly attacher: string;
    readonly nodeName: string;
    readonly source?: { readonly persistentVolumeName?: string };
  };
}

export interface ClaimTemplate {
  readonly metadata: { readonly name: string; readonly labels?: Labels; readonly annotations?: Labels };
  readonly spec: PersistentVolumeClaimSpec;
}
