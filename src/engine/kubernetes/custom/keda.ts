import type { Typed } from '../meta.js';

export interface ScaledObject extends Typed<'ScaledObject.keda.sh'> {
  readonly spec: {
    readonly scaleTargetRef: { readonly apiVersion?: string; readonly kind?: string; readonly name: string };
    readonly minReplicaCount?: number;
    readonly maxReplicaCount?: number;
    readonly idleReplicaCount?: number;
  };
}
