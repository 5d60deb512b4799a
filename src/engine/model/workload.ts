import type { WorkloadRef } from '../contract/common.js';
import {
  type Container,
  KINDS,
  type Labels,
  type LabelSelector,
  type ObjectOf,
  type PodTemplate,
} from '../kubernetes/index.js';
import { compareText } from '../base/collections.js';
import type { Pod } from './pod.js';

export type ControllerObject = ObjectOf<'ReplicaSet' | 'ReplicationController' | 'StatefulSet' | 'DaemonSet' | 'Job'>;
export type WorkloadObject = ControllerObject | ObjectOf<'Deployment' | 'CronJob' | 'Pod'>;

/** `Operator` is any owner that Kubernetes does not ship. A pod with no owner has a controller of kind `None`. */
export type ControllerKind = ControllerObject['kind'] | 'Operator' | 'None';

export interface Injection {
  readonly containers: readonly Container[];
  readonly initContainers: readonly Container[];
}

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
  deleted = false;
  /** The median time from binding to Ready among its pods in the snapshot. */
  startupSeconds: number | null = null;
  /** How many pods a question has made it create. */
  created = 0;

  constructor(readonly ref: WorkloadRef) {}

  get isDeployment(): boolean {
    return this.ref.group === 'apps' && this.ref.kind === 'Deployment';
  }

  get pods(): Pod[] {
    return this.controllers.flatMap((controller) => [...controller.pods]);
  }
}

/** The direct owner of some pods. */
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
  /** What webhooks added to `sample`, and the template that it came from; null where there is no pod, or no template, to compare. */
  injected: (Injection & { readonly template: PodTemplate }) | null = null;
  /** Why the API server refused its last pod; null if it did not. */
  refusal: string | null = null;
  /** A Job's failed pods. */
  failures = 0;
  readonly pods = new Set<Pod>();
  /** How many of them are neither terminating nor finished. */
  activePods = 0;

  constructor(
    readonly kind: ControllerKind,
    readonly name: string,
    readonly workload: Workload,
  ) {}

  get namespace(): string {
    return this.workload.ref.namespace;
  }

  get replacesPods(): boolean {
    return this.exists && this.kind !== 'None';
  }

  get minReadySeconds(): number {
    const object = this.workload.isDeployment ? this.workload.object : this.object;
    return object !== null && 'minReadySeconds' in object.spec ? (object.spec.minReadySeconds ?? 0) : 0;
  }
}

export function refOf({ kind, metadata }: WorkloadObject): WorkloadRef {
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
  if (object.kind === 'Pod') {
    return {
      metadata: { labels: object.metadata.labels, annotations: object.metadata.annotations },
      spec: object.spec,
    };
  }
  return object.kind === 'CronJob' ? object.spec.jobTemplate.spec.template : object.spec.template;
}

export function withLabels(template: PodTemplate, labels: Labels): PodTemplate {
  return { ...template, metadata: { ...template.metadata, labels: { ...template.metadata?.labels, ...labels } } };
}

export function selectorOf(object: ControllerObject): LabelSelector | undefined {
  if (object.kind !== 'ReplicationController') return object.spec.selector;
  return { matchLabels: object.spec.selector ?? object.spec.template.metadata?.labels };
}

/** How many pods the object wants at one time. A DaemonSet's number depends on the nodes, and is not given here. */
export function wantedReplicas(object: WorkloadObject): number {
  switch (object.kind) {
    case 'Pod':
      return 1;
    case 'DaemonSet':
      return 0;
    case 'CronJob':
      return wantedReplicas({ ...object, kind: 'Job', spec: object.spec.jobTemplate.spec, status: undefined });
    case 'Job': {
      const { parallelism = 1, completions, suspend } = object.spec;
      const { succeeded = 0, active = 0, conditions = [] } = object.status ?? {};
      const ended = conditions.some(
        ({ type, status }) => (type === 'Complete' || type === 'Failed') && status === 'True',
      );
      if (suspend === true || ended) return 0;
      // Without `completions`, the first success tells the Job to start no more pods.
      if (completions === undefined) return succeeded > 0 ? active : parallelism;
      return Math.max(0, Math.min(parallelism, completions - succeeded));
    }
    default:
      return object.spec.replicas ?? 1;
  }
}

const WORKLOAD_KINDS: ReadonlySet<string> = new Set<WorkloadObject['kind']>([
  'Deployment',
  'ReplicaSet',
  'ReplicationController',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
  'Pod',
]);

export function isWorkloadObject(object: { readonly kind: string }): object is WorkloadObject {
  return WORKLOAD_KINDS.has(object.kind);
}
