import { type AutoscalerMap, CLUSTER_AUTOSCALER_KINDS, type MachineGroup } from './custom/cluster-autoscaler.js';
import { KARPENTER_KINDS, type KarpenterObject } from './custom/karpenter.js';
import type { ScaledObject } from './custom/keda.js';
import type { TkeMachine } from './custom/tke.js';

/**
 * The custom resources that a snapshot keeps. Their `kind` carries its group, as in `ScaledObject.keda.sh`, since
 * add-ons reuse names such as Cluster and StatefulSet.
 */
export type CustomObject = ScaledObject | TkeMachine | KarpenterObject | AutoscalerMap | MachineGroup;

export type CustomKind = CustomObject['kind'];

export const CUSTOM_KINDS = {
  'ScaledObject.keda.sh': { group: 'keda.sh', version: 'v1alpha1', plural: 'scaledobjects', namespaced: true },
  'Machine.node.tke.cloud.tencent.com': {
    group: 'node.tke.cloud.tencent.com',
    version: 'v1beta1',
    plural: 'machines',
    namespaced: false,
  },
  ...KARPENTER_KINDS,
  ...CLUSTER_AUTOSCALER_KINDS,
} as const;
