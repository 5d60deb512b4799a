import type { Condition, IntOrPercent, Labels, LabelSelector, Typed } from './meta.js';
import type { PodTemplate } from './pod.js';
import type { ClaimTemplate } from './storage.js';

interface TemplatedSpec {
  readonly selector?: LabelSelector;
  readonly template: PodTemplate;
  readonly minReadySeconds?: number;
}

interface ReplicatedSpec extends TemplatedSpec {
  readonly replicas?: number;
}

interface ReplicaCounts {
  readonly replicas?: number;
  readonly readyReplicas?: number;
  /** Only ReplicaFailure is kept, while it holds, and of its message only who refused the pod. */
  readonly conditions?: readonly Condition[];
}

export interface UpdateStrategy {
  readonly type?: string;
  readonly rollingUpdate?: {
    readonly maxSurge?: IntOrPercent;
    readonly maxUnavailable?: IntOrPercent;
    readonly partition?: number;
  };
}

export interface Deployment extends Typed<'Deployment'> {
  readonly spec: ReplicatedSpec & { readonly strategy?: UpdateStrategy; readonly paused?: boolean };
  readonly status?: ReplicaCounts;
}

export interface ReplicaSet extends Typed<'ReplicaSet'> {
  readonly spec: ReplicatedSpec;
  readonly status?: ReplicaCounts;
}

export interface ReplicationController extends Typed<'ReplicationController'> {
  readonly spec: Omit<ReplicatedSpec, 'selector'> & { readonly selector?: Labels };
  readonly status?: ReplicaCounts;
}

export interface StatefulSet extends Typed<'StatefulSet'> {
  readonly spec: ReplicatedSpec & {
    readonly serviceName?: string;
    readonly podManagementPolicy?: string;
    readonly updateStrategy?: UpdateStrategy;
    readonly volumeClaimTemplates?: readonly ClaimTemplate[];
    readonly ordinals?: { readonly start?: number };
  };
  readonly status?: ReplicaCounts & { readonly currentRevision?: string; readonly updateRevision?: string };
}

export interface DaemonSet extends Typed<'DaemonSet'> {
  readonly spec: TemplatedSpec & { readonly updateStrategy?: UpdateStrategy };
  readonly status?: {
    readonly currentNumberScheduled?: number;
    readonly desiredNumberScheduled?: number;
    readonly updatedNumberScheduled?: number;
  };
}

export interface JobSpec extends TemplatedSpec {
  readonly parallelism?: number;
  readonly completions?: number;
  readonly completionMode?: string;
  readonly backoffLimit?: number;
  readonly backoffLimitPerIndex?: number;
  readonly suspend?: boolean;
  readonly podReplacementPolicy?: string;
  readonly podFailurePolicy?: {
    readonly rules: readonly {
      readonly action: string;
      readonly onExitCodes?: { readonly operator?: string; readonly values?: readonly number[] };
      readonly onPodConditions?: readonly { readonly type: string; readonly status?: string }[];
    }[];
  };
}

export interface Job extends Typed<'Job'> {
  readonly spec: JobSpec;
  readonly status?: {
    readonly active?: number;
    readonly succeeded?: number;
    readonly failed?: number;
    readonly startTime?: string;
    readonly conditions?: readonly Condition[];
  };
}

export interface CronJob extends Typed<'CronJob'> {
  readonly spec: { readonly suspend?: boolean; readonly jobTemplate: { readonly spec: JobSpec } };
}

export interface HorizontalPodAutoscaler extends Typed<'HorizontalPodAutoscaler'> {
  readonly spec: {
    readonly scaleTargetRef: { readonly apiVersion?: string; readonly kind: string; readonly name: string };
    readonly minReplicas?: number;
    readonly maxReplicas: number;
  };
}

export interface PodDisruptionBudget extends Typed<'PodDisruptionBudget'> {
  readonly spec?: {
    readonly selector?: LabelSelector;
    readonly minAvailable?: IntOrPercent;
    readonly maxUnavailable?: IntOrPercent;
    readonly unhealthyPodEvictionPolicy?: string;
  };
  readonly status?: {
    readonly observedGeneration?: number;
    readonly expectedPods?: number;
    readonly currentHealthy?: number;
    readonly desiredHealthy?: number;
    readonly disruptionsAllowed?: number;
    readonly disruptedPods?: Readonly<Record<string, string>>;
  };
}
