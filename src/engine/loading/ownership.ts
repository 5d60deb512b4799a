import type { WorkloadRef } from '../contract/common.js';
import { groupOf, type ObjectMeta, type OwnerReference, type PodObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { labelOf, POD_INDEX, POD_NAME, TEMPLATE_HASH } from '../kubernetes/labels.js';
import { BARE_POD } from '../model/workload-kinds/bare-pod.js';
import { DEPLOYMENT } from '../model/workload-kinds/deployment.js';
import { isControllerObject, kindFor, kindOf, ownerKindFor } from '../model/workload-kinds/index.js';
import { controllerRefOf, ROLLOUT, ROLLOUT_HASH } from '../model/workload-kinds/operators.js';
import type { WorkloadKind } from '../model/workload-kinds/workload-kind.js';
import {
  type Controller,
  refOf,
  selectorOf,
  wantedReplicas,
  type Workload,
  workloadKey,
  type WorkloadObject,
} from '../model/workload.js';

function refTo({ apiVersion, kind, name }: OwnerReference, namespace: string): WorkloadRef {
  return { group: groupOf(apiVersion), kind, namespace, name };
}

function controllerReference({ ownerReferences }: ObjectMeta): OwnerReference | undefined {
  return ownerReferences?.find((owner) => owner.controller);
}

/** Works out, from owner references, which controller and workload each pod belongs to. */
export class Ownership {
  private readonly controllers = new Map<string, Controller>();
  /** A dump lists a controller's pods together, and they share their owner reference. */
  private last: { owner: OwnerReference; controller: Controller } | null = null;

  constructor(private readonly cluster: Cluster) {}

  /** Controllers must come oldest first, and before any pod. */
  addListed(object: Exclude<WorkloadObject, PodObject>): void {
    const { workloads } = this.cluster;
    const ref = refOf(object);
    if (!isControllerObject(object)) {
      const workload = workloads.findOrAdd(ref);
      workload.object = object;
      workload.replicas = wantedReplicas(object);
      return;
    }
    // ReplicaSets and Jobs are parts of what made them. The other kinds are what people name, whoever made them.
    const owner = controllerReference(object.metadata);
    const type = kindOf(object);
    const isPart = owner !== undefined && (type.isPartOfOwner || kindFor(refTo(owner, ref.namespace)).makes === type);
    const workload = workloads.findOrAdd(isPart ? refTo(owner, ref.namespace) : ref);
    if (!isPart) workload.object = object;

    const controller = this.add(workload, type, ref);
    controller.object = object;
    controller.template = object.spec.template;
    controller.selector = selectorOf(object);
    controller.replicas = wantedReplicas(object);
    controller.exists = object.metadata.deletionTimestamp === undefined;
    controller.failures = type.failedPods?.(object) ?? 0;
  }

  controllerOf(pod: PodObject): Controller {
    const { workloads } = this.cluster;
    const owner = controllerReference(pod.metadata);
    // A mirror pod is owned by its node, which replaces nothing.
    if (owner === undefined || (owner.kind === 'Node' && owner.apiVersion === 'v1')) {
      return workloads.addController(workloads.findOrAdd(refOf(pod)), BARE_POD, pod.metadata.name);
    }
    const { namespace = 'default' } = pod.metadata;
    if (this.last?.owner === owner && this.last.controller.namespace === namespace) return this.last.controller;
    const ref = controllerRefOf(refTo(owner, namespace), pod.metadata.labels);
    const controller = this.controllers.get(workloadKey(ref)) ?? this.addUnlisted(ref, pod);
    // An operator's pods may share their owner, and still be of several sorts.
    this.last = controller.type.listedAs === null ? null : { owner, controller };
    return controller;
  }

  private addUnlisted(ref: WorkloadRef, { metadata }: PodObject): Controller {
    const type = ownerKindFor(ref);
    const rolloutHash = labelOf(metadata.labels, ROLLOUT_HASH);
    const suffix = `-${rolloutHash ?? labelOf(metadata.labels, TEMPLATE_HASH) ?? ' '}`;
    const maker = rolloutHash === undefined ? DEPLOYMENT : ROLLOUT;
    const hasMaker = type === maker.makes && ref.name.endsWith(suffix);
    const top = hasMaker
      ? { ...ref, group: maker.group, kind: maker.kind, name: ref.name.slice(0, -suffix.length) }
      : ref;
    const controller = this.add(this.cluster.workloads.findOrAdd(top), type, ref);
    const kind = type.listedAs;
    if (kind === null) return controller;

    controller.exists = !this.cluster.lists(kind);
    if (controller.exists) {
      this.cluster.leftOut.add(kind);
      const shared = Object.entries(metadata.labels ?? {}).filter(([key]) => key !== POD_NAME && key !== POD_INDEX);
      controller.selector = { matchLabels: Object.fromEntries(shared) };
    }
    return controller;
  }

  private add(workload: Workload, type: WorkloadKind, ref: WorkloadRef): Controller {
    const controller = this.cluster.workloads.addController(workload, type, ref.name);
    this.controllers.set(workloadKey(ref), controller);
    return controller;
  }
}
