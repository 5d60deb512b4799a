import type { ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding } from './admission.js';
import type {
  LimitRange,
  Namespace,
  NodeObject,
  PriorityClass,
  ResourceQuota,
  RuntimeClass,
  Service,
} from './cluster.js';
import { CUSTOM_KINDS, type CustomObject } from './custom-kinds.js';
import type { DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice } from './devices.js';
import type { PodObject } from './pod.js';
import type {
  CSIDriver,
  CSINode,
  CSIStorageCapacity,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeAttachment,
} from './storage.js';
import type {
  CronJob,
  DaemonSet,
  Deployment,
  HorizontalPodAutoscaler,
  Job,
  PodDisruptionBudget,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from './workloads.js';

/** Every object that a snapshot keeps. The types name the fields that the engine reads; more are stored. */
export type KubeObject =
  | Namespace
  | NodeObject
  | PodObject
  | Deployment
  | ReplicaSet
  | ReplicationController
  | StatefulSet
  | DaemonSet
  | Job
  | CronJob
  | Service
  | PodDisruptionBudget
  | HorizontalPodAutoscaler
  | PriorityClass
  | RuntimeClass
  | LimitRange
  | ResourceQuota
  | ValidatingAdmissionPolicy
  | ValidatingAdmissionPolicyBinding
  | PersistentVolume
  | PersistentVolumeClaim
  | StorageClass
  | CSINode
  | CSIDriver
  | CSIStorageCapacity
  | VolumeAttachment
  | DeviceClass
  | ResourceSlice
  | ResourceClaim
  | ResourceClaimTemplate
  | CustomObject;

export type Kind = KubeObject['kind'];
export type ObjectOf<K extends Kind> = Extract<KubeObject, { kind: K }>;

export interface KindInfo {
  readonly group: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** The version to assume where an object names none; v1 by default. */
  readonly version?: string;
  /** Where only a few of its objects are kept, their names. They are read one by one, and never listed. */
  readonly names?: readonly string[];
}

export const KINDS: Readonly<Record<Kind, KindInfo>> = {
  Namespace: { group: '', plural: 'namespaces', namespaced: false },
  Node: { group: '', plural: 'nodes', namespaced: false },
  Pod: { group: '', plural: 'pods', namespaced: true },
  Deployment: { group: 'apps', plural: 'deployments', namespaced: true },
  ReplicaSet: { group: 'apps', plural: 'replicasets', namespaced: true },
  ReplicationController: { group: '', plural: 'replicationcontrollers', namespaced: true },
  StatefulSet: { group: 'apps', plural: 'statefulsets', namespaced: true },
  DaemonSet: { group: 'apps', plural: 'daemonsets', namespaced: true },
  Job: { group: 'batch', plural: 'jobs', namespaced: true },
  CronJob: { group: 'batch', plural: 'cronjobs', namespaced: true },
  Service: { group: '', plural: 'services', namespaced: true },
  PodDisruptionBudget: { group: 'policy', plural: 'poddisruptionbudgets', namespaced: true },
  HorizontalPodAutoscaler: {
    group: 'autoscaling',
    plural: 'horizontalpodautoscalers',
    namespaced: true,
    version: 'v2',
  },
  PriorityClass: { group: 'scheduling.k8s.io', plural: 'priorityclasses', namespaced: false },
  RuntimeClass: { group: 'node.k8s.io', plural: 'runtimeclasses', namespaced: false },
  LimitRange: { group: '', plural: 'limitranges', namespaced: true },
  ResourceQuota: { group: '', plural: 'resourcequotas', namespaced: true },
  PersistentVolume: { group: '', plural: 'persistentvolumes', namespaced: false },
  PersistentVolumeClaim: { group: '', plural: 'persistentvolumeclaims', namespaced: true },
  StorageClass: { group: 'storage.k8s.io', plural: 'storageclasses', namespaced: false },
  CSINode: { group: 'storage.k8s.io', plural: 'csinodes', namespaced: false },
  CSIDriver: { group: 'storage.k8s.io', plural: 'csidrivers', namespaced: false },
  CSIStorageCapacity: { group: 'storage.k8s.io', plural: 'csistoragecapacities', namespaced: true },
  VolumeAttachment: { group: 'storage.k8s.io', plural: 'volumeattachments', namespaced: false },
  DeviceClass: { group: 'resource.k8s.io', plural: 'deviceclasses', namespaced: false },
  ResourceSlice: { group: 'resource.k8s.io', plural: 'resourceslices', namespaced: false },
  ResourceClaim: { group: 'resource.k8s.io', plural: 'resourceclaims', namespaced: true },
  ResourceClaimTemplate: { group: 'resource.k8s.io', plural: 'resourceclaimtemplates', namespaced: true },
  ValidatingAdmissionPolicy: {
    group: 'admissionregistration.k8s.io',
    plural: 'validatingadmissionpolicies',
    namespaced: false,
  },
  ValidatingAdmissionPolicyBinding: {
    group: 'admissionregistration.k8s.io',
    plural: 'validatingadmissionpolicybindings',
    namespaced: false,
  },
  ...CUSTOM_KINDS,
};

/** Whether an add-on defines the kind, so that most clusters do not serve it. */
export function isCustomKind(kind: Kind): boolean {
  return Object.hasOwn(CUSTOM_KINDS, kind);
}

/** The kind as an object's own `kind` field spells it: `ScaledObject` for `ScaledObject.keda.sh`. */
export function plainKind(kind: Kind): string {
  return kind.replace(/\..*/, '');
}

export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}
