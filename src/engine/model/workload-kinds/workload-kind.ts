import type { LabelSelector, ObjectOf, PodTemplate } from '../../kubernetes/index.js';
import type { Origin } from './origin.js';

interface MayStandIn {
  /** Set where it stands in for a custom resource. */
  readonly origin?: Origin;
}

export type ControllerObject = ObjectOf<'ReplicaSet' | 'ReplicationController' | 'StatefulSet' | 'DaemonSet' | 'Job'> &
  MayStandIn;
export type WorkloadObject = ControllerObject | (ObjectOf<'Deployment' | 'CronJob' | 'Pod'> & MayStandIn);

export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** What holds for every workload of a kind. Code asks for one of these, and never for the kind's name. */
export interface Traits {
  /** The kind through which it has its pods, as a CronJob has them through Jobs; null where it owns them itself. */
  readonly makes: WorkloadKind | null;
  /** It keeps the number of replicas itself, and shares them out among a ReplicaSet for each version. */
  readonly hasReplicaSets: boolean;
  /** People name whatever owns it, and not it. */
  readonly isPartOfOwner: boolean;
  readonly replacesPods: boolean;
  /** A number in its spec says how many pods run at one time. */
  readonly hasReplicas: boolean;
  /** It has the scale subresource, which autoscalers and most budgets need. */
  readonly hasScale: boolean;
  /** It is known that a person can scale it, so a fix may propose that. */
  readonly scalesByHand: boolean;
  /** It has one pod on each node that it selects, which is of no use anywhere else. */
  readonly perNode: boolean;
  /** A replacement has the old pod's name, and so cannot exist beside it. */
  readonly keepsNames: boolean;
  /** Its pods end by themselves, and one that is disrupted is work lost. */
  readonly runsToCompletion: boolean;
  /** Its template cannot be changed in place. */
  readonly isImmutable: boolean;
  /** When it shrinks, which pods go depends on where they are. */
  readonly shrinksByPlace: boolean;
  /** The scheduler's default spread counts the pods that its selector matches. */
  readonly spreadsByDefault: boolean;
}

export interface WorkloadKind extends GroupKind, Traits {
  /** The kind of a snapshot that lists its objects; null for one that Kubernetes does not ship. */
  readonly listedAs: WorkloadObject['kind'] | null;
}

/** A change to one field of a workload. */
export interface StrategyEdit {
  readonly description: string;
  readonly path: readonly string[];
  readonly value: unknown;
}

/** How an object replaces its pods when its template changes. */
export interface UpdateRules {
  readonly paused: boolean;
  /** Whether an old pod may stop before a new one is Ready. */
  readonly stopsOldPodsFirst: boolean;
  /** The least change that may get a stuck rollout going. */
  readonly easing: StrategyEdit | null;
  /** One that means downtime. */
  readonly lastResort: StrategyEdit | null;
}

/** A kind that Kubernetes ships, and how to read its objects. */
export interface BuiltInKind<O extends WorkloadObject = WorkloadObject> extends WorkloadKind {
  readonly kind: O['kind'];
  readonly podSpecPath: readonly string[];
  templateOf(object: O): PodTemplate;
  /** How many pods it wants at one time. Zero where that depends on the nodes. */
  wantedReplicas(object: O): number;
  /** The pods that it last counted itself, which leaves out those that it could not create. */
  countedPods(object: O): number;
  selectorOf?(object: O): LabelSelector | undefined;
  /** Undefined where the object leaves the number to the cluster. */
  givenReplicas?(object: O): number | undefined;
  withReplicas?(object: O, replicas: number): O;
  /** The object as it would run; undefined unless it is suspended. */
  resumed?(object: O): O | undefined;
  failedPods?(object: O): number;
  /** Changes with every change of its template. */
  revisionOf?(object: O): string | undefined;
  updateRules?(object: O): UpdateRules;
}

/** A controller that keeps some like pods alive. Each kind says how it differs from that. */
export const PLAIN: Traits = {
  makes: null,
  hasReplicaSets: false,
  isPartOfOwner: false,
  replacesPods: true,
  hasReplicas: true,
  hasScale: true,
  scalesByHand: true,
  perNode: false,
  keepsNames: false,
  runsToCompletion: false,
  isImmutable: false,
  shrinksByPlace: false,
  spreadsByDefault: false,
};

type Replicated = ObjectOf<'Deployment' | 'ReplicaSet' | 'ReplicationController' | 'StatefulSet'>;

/** For the kinds that have `spec.replicas` and `spec.template`. */
export function replicated<O extends Replicated>(group: string, kind: O['kind']): BuiltInKind<O> {
  return {
    ...PLAIN,
    group,
    kind,
    listedAs: kind,
    podSpecPath: ['spec', 'template', 'spec'],
    templateOf: ({ spec }) => spec.template,
    wantedReplicas: ({ spec }) => spec.replicas ?? 1,
    countedPods: ({ status }) => status?.replicas ?? 0,
    givenReplicas: ({ spec }) => spec.replicas,
    withReplicas: (object, replicas) => ({ ...object, spec: { ...object.spec, replicas } }),
  };
}

/** The object with its own type, if it is of this kind. */
export function asKind<O extends WorkloadObject>(
  object: WorkloadObject | null,
  { kind }: BuiltInKind<O>,
): O | undefined {
  return object?.kind === kind ? (object as O) : undefined;
}
