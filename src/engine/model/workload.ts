import type { WorkloadRef } from '../contract/common.js';
import { KINDS, type Labels, type LabelSelector, type PodTemplate } from '../kubernetes/index.js';
import { compareText } from '../base/collections.js';
import type { Pod } from './pod.js';
import { isWorkloadObject, kindFor, kindOf } from './workload-kinds/index.js';
import type { ControllerObject, WorkloadKind, WorkloadObject } from './workload-kinds/workload-kind.js';

export type { ControllerObject, WorkloadObject };
export { isWorkloadObject };

/** What people name and scale: a Deployment with its ReplicaSets, a CronJob with its Jobs, or a single controller. */
export class Workload {
  /** Null where the snapshot does not list it. */
  object: WorkloadObject | null = null;
  /** Oldest first. */
  controllers: readonly Controller[] = [];
  /** The controller that has the newest template. */
  current: Controller | null = null;
  /** The replicas that a Deployment wants. Other kinds keep the number on their controller. */
  replicas = 0;
  /** How many more it wants than its pods show, by a budget's status. Nothing says why they are missing. */
  unseenReplicas = 0;
  deleted = false;
  /** The median time from binding to Ready among its pods in the snapshot. */
  startupSeconds: number | null = null;
  /** The labels of one node for each system and architecture on which the snapshot shows it to run. */
  provenOn: readonly Labels[] = [];
  /** How many pods a question has made it create. */
  created = 0;

  readonly type: WorkloadKind;

  constructor(readonly ref: WorkloadRef) {
    this.type = kindFor(ref);
  }

  get pods(): Pod[] {
    const pods: Pod[] = [];
    for (const controller of this.controllers) for (const pod of controller.pods) pods.push(pod);
    return pods;
  }
}

/** The direct owner of some pods. A pod that has none stands in for its own. */
export class Controller {
  /** Null where the snapshot does not list it. */
  object: ControllerObject | null = null;
  /** Null where it is not listed; new pods are then copies of `sample`. */
  template: PodTemplate | null = null;
  /** What a StatefulSet's ordinals below its partition are made from. */
  previousTemplate: PodTemplate | null = null;
  /** One of its pods in the snapshot: the newest that runs, if any does. */
  sample: Pod | null = null;
  selector: LabelSelector | undefined;
  replicas = 0;
  /** False where its kind is listed and it is not, or once it is deleted. Nothing replaces its pods. */
  exists = true;
  /** For a DaemonSet: the labels of the only nodes that its namespace lets it use. */
  confinedTo: Labels | undefined;
  /** Why the API server refused its last pod; null if it did not. */
  refusal: string | null = null;
  /** A Job's failed pods. */
  failures = 0;
  readonly pods = new Set<Pod>();
  /** How many of them are neither terminating nor finished. */
  activePods = 0;
  /** How many are Ready, and not terminating. */
  healthyPods = 0;

  constructor(
    readonly type: WorkloadKind,
    readonly name: string,
    readonly workload: Workload,
  ) {}

  get namespace(): string {
    return this.workload.ref.namespace;
  }

  get replacesPods(): boolean {
    return this.exists && this.type.replacesPods;
  }

  get minReadySeconds(): number {
    const object = this.workload.type.hasReplicaSets ? this.workload.object : this.object;
    return object !== null && 'minReadySeconds' in object.spec ? (object.spec.minReadySeconds ?? 0) : 0;
  }
}

export function refOf({ kind, metadata, origin }: WorkloadObject): WorkloadRef {
  if (origin) return origin.workload;
  return { group: KINDS[kind].group, kind, namespace: metadata.namespace ?? 'default', name: metadata.name };
}

export function workloadKey({ group, kind, namespace, name }: WorkloadRef): string {
  return `${namespace}/${name}/${kind}/${group}`;
}

export function byWorkload(a: WorkloadRef, b: WorkloadRef): number {
  return (
    compareText(a.namespace, b.namespace) ||
    compareText(a.name, b.name) ||
    compareText(a.kind, b.kind) ||
    compareText(a.group, b.group)
  );
}

export function describeWorkload({ kind, namespace, name }: WorkloadRef): string {
  return `${kind} ${namespace}/${name}`;
}

export function templateOf(object: WorkloadObject): PodTemplate {
  return kindOf(object).templateOf(object);
}

export function withLabels(template: PodTemplate, labels: Labels): PodTemplate {
  return { ...template, metadata: { ...template.metadata, labels: { ...template.metadata?.labels, ...labels } } };
}

export function selectorOf(object: ControllerObject): LabelSelector | undefined {
  return kindOf(object).selectorOf?.(object);
}

/** How many pods the object wants at one time. A DaemonSet's number depends on the nodes, and is not given here. */
export function wantedReplicas(object: WorkloadObject): number {
  return kindOf(object).wantedReplicas(object);
}
