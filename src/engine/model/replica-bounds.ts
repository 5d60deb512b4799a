import type { WorkloadRef } from '../contract/common.js';
import type { ScaledObject } from '../kubernetes/custom/keda.js';
import { groupOf, type HorizontalPodAutoscaler, type KubeObject } from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Cluster } from './cluster.js';

const KEDA_MAXIMUM = 100;
const PAUSED = 'autoscaling.keda.sh/paused';
const PAUSED_AT = 'autoscaling.keda.sh/paused-replicas';

export type PodAutoscaler = HorizontalPodAutoscaler | ScaledObject;

/** The replicas within which an autoscaler holds a workload, whatever the load. */
export interface ReplicaBounds {
  readonly kind: 'HorizontalPodAutoscaler' | 'ScaledObject';
  readonly name: string;
  readonly minimum: number;
  readonly maximum: number;
  /** An HPA leaves a workload at zero alone. KEDA does not. */
  readonly wakes: boolean;
}

export function isPodAutoscaler(object: KubeObject): object is PodAutoscaler {
  return object.kind === 'HorizontalPodAutoscaler' || object.kind === 'ScaledObject.keda.sh';
}

export function isScaledBy({ metadata, spec }: PodAutoscaler, ref: WorkloadRef): boolean {
  const { apiVersion, kind = 'Deployment', name } = spec.scaleTargetRef;
  const group = apiVersion === undefined ? ref.group : groupOf(apiVersion);
  // An HPA can outlive the `extensions` group that it names.
  const isOfGroup = group === ref.group || group === 'extensions';
  return name === ref.name && kind === ref.kind && isOfGroup && metadata.namespace === ref.namespace;
}

/** Null while it is paused at no particular number. Mirrors KEDA's pkg/scaling/executor/scale_scaledobjects.go. */
function kedaBounds({ metadata: { name, annotations }, spec }: ScaledObject): ReplicaBounds | null {
  const pausedAt = labelOf(annotations, PAUSED_AT) ?? '';
  const held = /^\d{1,9}$/.test(pausedAt) ? Number(pausedAt) : undefined;
  if (held === undefined && labelOf(annotations, PAUSED)?.toLowerCase() === 'true') return null;
  const { minReplicaCount = 0, maxReplicaCount = KEDA_MAXIMUM } = spec;
  return {
    kind: 'ScaledObject',
    name,
    minimum: held ?? minReplicaCount,
    maximum: held ?? maxReplicaCount,
    wakes: true,
  };
}

/** KEDA rewrites the HPA that it has made, so a ScaledObject has the last word. Of several HPAs the highest minimum wins. */
export function boundsOf({ objects }: Cluster, ref: WorkloadRef): ReplicaBounds | null {
  const scaledObject = objects.list('ScaledObject.keda.sh', ref.namespace).find((it) => isScaledBy(it, ref));
  if (scaledObject) return kedaBounds(scaledObject);
  const [highest] = objects
    .list('HorizontalPodAutoscaler', ref.namespace)
    .filter((it) => isScaledBy(it, ref))
    .map(({ kind, metadata: { name }, spec }) => ({
      kind,
      name,
      minimum: spec.minReplicas ?? 1,
      maximum: spec.maxReplicas,
      wakes: false,
    }))
    .sort((a, b) => b.minimum - a.minimum);
  return highest ?? null;
}

/** What becomes of a number that is written. Mirrors reconcileAutoscaler in pkg/controller/podautoscaler/horizontal.go. */
export function heldReplicas({ minimum, maximum, wakes }: ReplicaBounds, written: number): number {
  return written === 0 && !wakes ? 0 : Math.max(minimum, Math.min(maximum, written));
}
