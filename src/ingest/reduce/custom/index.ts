import type { CustomKind } from '../../../engine/kubernetes/index.js';
import type { Reader } from '../reading.js';
import { CLUSTER_AUTOSCALER_READERS } from './cluster-autoscaler.js';
import { KARPENTER_READERS } from './karpenter.js';
import { scaledObject } from './keda.js';
import { tkeMachine } from './tke.js';

/** Each keeps an allow-list of fields, since an add-on may put a secret anywhere. */
export const CUSTOM_READERS: Readonly<Record<CustomKind, Reader>> = {
  'ScaledObject.keda.sh': scaledObject,
  'Machine.node.tke.cloud.tencent.com': tkeMachine,
  ...KARPENTER_READERS,
  ...CLUSTER_AUTOSCALER_READERS,
};
