import { InputError } from '../../engine/base/input-error.js';
import { KINDS, type Kind, type KubeObject } from '../../engine/kubernetes/index.js';
import { isFields, textAt, type Fields } from '../values.js';
import * as admission from './admission.js';
import * as cluster from './cluster.js';
import { CUSTOM_READERS } from './custom/index.js';
import * as devices from './devices.js';
import { pod } from './pod.js';
import { Reading, type Problem, type Reader, type ReadingOptions } from './reading.js';
import * as storage from './storage.js';
import * as workloads from './workloads.js';

export const READERS: Readonly<Record<Kind, Reader>> = {
  Namespace: cluster.namespace,
  Node: cluster.node,
  Pod: pod,
  Deployment: workloads.deployment,
  ReplicaSet: workloads.replicaSet,
  ReplicationController: workloads.replicationController,
  StatefulSet: workloads.statefulSet,
  DaemonSet: workloads.daemonSet,
  Job: workloads.job,
  CronJob: workloads.cronJob,
  Service: cluster.service,
  PodDisruptionBudget: workloads.podDisruptionBudget,
  HorizontalPodAutoscaler: workloads.horizontalPodAutoscaler,
  PriorityClass: cluster.priorityClass,
  RuntimeClass: cluster.runtimeClass,
  LimitRange: cluster.limitRange,
  ResourceQuota: cluster.resourceQuota,
  ValidatingAdmissionPolicy: admission.validatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding: admission.validatingAdmissionPolicyBinding,
  PersistentVolume: storage.persistentVolume,
  PersistentVolumeClaim: storage.persistentVolumeClaim,
  StorageClass: storage.storageClass,
  CSINode: storage.csiNode,
  CSIDriver: storage.csiDriver,
  CSIStorageCapacity: storage.csiStorageCapacity,
  VolumeAttachment: storage.volumeAttachment,
  DeviceClass: devices.deviceClass,
  ResourceSlice: devices.resourceSlice,
  ResourceClaim: devices.resourceClaim,
  ResourceClaimTemplate: devices.resourceClaimTemplate,
  ...CUSTOM_READERS,
};

export interface Reduced {
  readonly object: KubeObject;
  readonly strayFields: readonly Problem[];
}

export function readOrRefuse(reader: Reader, raw: Fields, reading: Reading): unknown {
  const kept = reader(raw, reading);
  const [first] = reading.problems;
  if (first === undefined) return kept;
  const errors = reading.problems.map(({ path, message }) => ({ path, message }));
  throw new InputError(first.code ?? 'INVALID_OBJECT', errors);
}

/** Validates an object, and keeps what a snapshot keeps of it. `place` names it in errors. */
export function reduce(kind: Kind, raw: Fields, options: ReadingOptions, place: () => string): Reduced {
  const reading = new Reading(options, place);
  const object = readOrRefuse(READERS[kind], raw, reading);
  // The API server ignores a namespace on a kind that has none.
  if (!KINDS[kind].namespaced && isFields(object) && isFields(object.metadata) && 'namespace' in object.metadata) {
    delete object.metadata.namespace;
  }
  return { object: object as KubeObject, strayFields: reading.strayFields };
}

/** `Kind/namespace/name`, with as much as the object has. */
export function titleOf(raw: unknown): string {
  const parts = [
    textAt(raw, 'kind')?.split('.')[0],
    textAt(raw, 'metadata', 'namespace'),
    textAt(raw, 'metadata', 'name'),
  ];
  return parts.flatMap((part) => part?.slice(0, 253) ?? []).join('/');
}
