import { aksKarpenter } from './aks/karpenter.js';
import { eksKarpenter } from './eks/karpenter.js';
import type { KarpenterCloud } from './karpenter-cloud.js';
import { tkeKarpenter } from './tke/karpenter.js';

export const KARPENTER_CLOUDS: readonly KarpenterCloud[] = [eksKarpenter, aksKarpenter, tkeKarpenter];
