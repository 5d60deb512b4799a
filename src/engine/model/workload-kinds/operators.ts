import type { WorkloadRef } from '../../contract/common.js';
import type { Labels } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { ON_EACH_NODE } from './daemon-set.js';
import { REPLICA_SET } from './replica-set.js';
import { type GroupKind, PLAIN, type Traits, type WorkloadKind } from './workload-kind.js';

function custom(group: string, kind: string, traits: Partial<Traits>): WorkloadKind {
  return { ...PLAIN, group, kind, listedAs: null, ...traits };
}

/** It owns its pods itself, and rolls them out as if each version had a ReplicaSet. */
const VERSIONED = { hasReplicaSets: true, shrinksByPlace: true };

export const ROLLOUT = custom('argoproj.io', 'Rollout', { makes: REPLICA_SET, hasReplicaSets: true });
export const CLONE_SET = custom('apps.kruise.io', 'CloneSet', VERSIONED);
export const ADVANCED_STATEFUL_SET = custom('apps.kruise.io', 'StatefulSet', { keepsNames: true });
export const POSTGRES_CLUSTER = custom('postgresql.cnpg.io', 'Cluster', { keepsNames: true });
export const POD_SET = custom('core.strimzi.io', 'StrimziPodSet', { keepsNames: true, scalesByHand: false });
export const RAY_CLUSTER = custom('ray.io', 'RayCluster', { ...VERSIONED, scalesByHand: false });
export const INSTANCE_MANAGER = custom('longhorn.io', 'InstanceManager', ON_EACH_NODE);
export const SPARK_APPLICATION: GroupKind = { group: 'sparkoperator.k8s.io', kind: 'SparkApplication' };

export const OPERATOR_KINDS: readonly WorkloadKind[] = [
  ROLLOUT,
  CLONE_SET,
  ADVANCED_STATEFUL_SET,
  POSTGRES_CLUSTER,
  POD_SET,
  RAY_CLUSTER,
  INSTANCE_MANAGER,
];

export const ROLLOUT_HASH = 'rollouts-pod-template-hash';
export const RAY_GROUP = 'ray.io/group';
export const RAY_ROLE = 'ray.io/node-type';
export const SPARK_APP = 'sparkoperator.k8s.io/app-name';

/** Where one resource has pods of several sorts, each further sort is a workload named after both. */
export const partName = (resource: string, part: string): string => `${resource}-${part}`;

/** The controller of a pod whose owner reference is to `owner`. */
export function controllerRefOf(owner: WorkloadRef, labels: Labels | undefined): WorkloadRef {
  if (owner.kind === RAY_CLUSTER.kind && labelOf(labels, RAY_ROLE) === 'worker') {
    return { ...owner, name: partName(owner.name, labelOf(labels, RAY_GROUP) ?? 'worker') };
  }
  // Executors are owned by their driver's pod.
  const application = owner.kind === 'Pod' ? labelOf(labels, SPARK_APP) : undefined;
  return application === undefined
    ? owner
    : { ...owner, ...SPARK_APPLICATION, name: partName(application, 'executor') };
}
