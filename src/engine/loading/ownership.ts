import type { WorkloadRef } from '../contract/common.js';
import { groupOf, KINDS, type ObjectMeta, type OwnerReference, type PodObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { countOf, firstBy } from '../model/collections.js';
import { labelOf, TEMPLATE_HASH } from '../model/labels.js';
import { byPodId, type Pod } from '../model/pod.js';
import { changedFields } from '../model/template-diff.js';
import {
  type Controller,
  type ControllerKind,
  type ControllerObject,
  selectorOf,
  wantedReplicas,
  type Workload,
  workloadKey,
  type WorkloadObject,
} from '../model/workload.js';

const CONTROLLER_KINDS: readonly ControllerObject['kind'][] = [
  'ReplicaSet',
  'ReplicationController',
  'StatefulSet',
  'DaemonSet',
  'Job',
];

/** Labels that differ between the pods of one StatefulSet. */
export const IDENTITY_LABELS = { name: 'statefulset.kubernetes.io/pod-name', index: 'apps.kubernetes.io/pod-index' };

export function refOf({ apiVersion, kind, metadata }: WorkloadObject): WorkloadRef {
  return { group: groupOf(apiVersion), kind, namespace: metadata.namespace ?? 'default', name: metadata.name };
}

function refTo({ apiVersion, kind, name }: OwnerReference, namespace: string): WorkloadRef {
  return { group: groupOf(apiVersion), kind, namespace, name };
}

function controllerReference({ ownerReferences }: ObjectMeta): OwnerReference | undefined {
  return ownerReferences?.find((owner) => owner.controller);
}

/** Works out, from owner references, which controller and workload each pod belongs to. */
export class Ownership {
  private readonly controllers = new Map<string, Controller>();

  constructor(private readonly cluster: Cluster) {}

  /** Controllers must come oldest first, and before any pod. */
  addListed(object: Exclude<WorkloadObject, PodObject>): void {
    const { workloads } = this.cluster;
    const ref = refOf(object);
    if (object.kind === 'Deployment' || object.kind === 'CronJob') {
      const workload = workloads.findOrAdd(ref);
      workload.object = object;
      workload.replicas = wantedReplicas(object);
      return;
    }
    // ReplicaSets and Jobs are parts of what made them. The other kinds are what people name, whoever made them.
    const owner = controllerReference(object.metadata);
    const isPart = owner !== undefined && (object.kind === 'ReplicaSet' || owner.kind === 'CronJob');
    const workload = workloads.findOrAdd(isPart ? refTo(owner, ref.namespace) : ref);
    if (!isPart) workload.object = object;

    const controller = this.add(workload, object.kind, ref);
    controller.object = object;
    controller.template = object.spec.template;
    controller.selector = selectorOf(object);
    controller.replicas = wantedReplicas(object);
    controller.exists = object.metadata.deletionTimestamp === undefined;
    if (object.kind === 'Job') controller.failures = object.status?.failed ?? 0;
  }

  controllerOf(pod: PodObject): Controller {
    const { workloads } = this.cluster;
    const owner = controllerReference(pod.metadata);
    // A mirror pod is owned by its node, which replaces nothing.
    if (owner === undefined || (owner.kind === 'Node' && owner.apiVersion === 'v1')) {
      return workloads.addController(workloads.findOrAdd(refOf(pod)), 'None', pod.metadata.name);
    }
    const ref = refTo(owner, pod.metadata.namespace ?? 'default');
    return this.controllers.get(workloadKey(ref)) ?? this.addUnlisted(ref, pod);
  }

  /** Fills in what only the pods can tell, once all are added. */
  finish(): void {
    for (const controller of this.controllers.values()) {
      controller.sample = firstBy(controller.pods, byLikeness) ?? null;
      if (controller.object === null) controller.replicas = countOf(controller.pods, (pod) => pod.active);
    }
    for (const workload of this.cluster.workloads.all) if (workload.isDeployment) finishDeployment(workload);
  }

  private addUnlisted(ref: WorkloadRef, { metadata }: PodObject): Controller {
    const kind = CONTROLLER_KINDS.find((known) => known === ref.kind && KINDS[known].group === ref.group);
    const suffix = `-${labelOf(metadata.labels, TEMPLATE_HASH) ?? ' '}`;
    const hasDeployment = kind === 'ReplicaSet' && ref.name.endsWith(suffix);
    const top = hasDeployment ? { ...ref, kind: 'Deployment', name: ref.name.slice(0, -suffix.length) } : ref;
    const controller = this.add(this.cluster.workloads.findOrAdd(top), kind ?? 'Operator', ref);
    if (kind === undefined) return controller;

    controller.exists = !this.cluster.lists(kind);
    if (controller.exists) {
      this.cluster.leftOut.add(kind);
      const identity = Object.values(IDENTITY_LABELS);
      const shared = Object.entries(metadata.labels ?? {}).filter(([key]) => !identity.includes(key));
      controller.selector = { matchLabels: Object.fromEntries(shared) };
    }
    return controller;
  }

  private add(workload: Workload, kind: ControllerKind, ref: WorkloadRef): Controller {
    const controller = this.cluster.workloads.addController(workload, kind, ref.name);
    this.controllers.set(workloadKey(ref), controller);
    return controller;
  }
}

/** The pod that is most like the next one comes first. */
function byLikeness(a: Pod, b: Pod): number {
  return Number(b.active) - Number(a.active) || b.createdAt - a.createdAt || byPodId(a, b);
}

function finishDeployment(workload: Workload): void {
  const { object } = workload;
  const age = (set: Controller): number => (set.object ? 0 : (set.sample?.createdAt ?? 0));
  const sets = (workload.controllers = workload.controllers.toSorted((a, b) => age(a) - age(b)));
  const inUse = sets.filter((set) => set.replicas > 0);
  workload.current = inUse.at(-1) ?? sets.at(-1) ?? null;
  if (object?.kind !== 'Deployment') {
    workload.replicas = inUse.reduce((total, set) => total + set.replicas, 0);
  } else if (inUse.length !== 1 || object.spec.paused === true) {
    // After a rollback the newest template is in an old ReplicaSet.
    const isNewest = ({ template }: Controller): boolean =>
      template !== null && changedFields(template, object.spec.template).length === 0;
    workload.current = sets.findLast(isNewest) ?? workload.current;
  }
}
