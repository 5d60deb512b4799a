import type { Taint } from '../cluster.js';
import type { Condition, Labels, ResourceList, TemplateMeta, Typed } from '../meta.js';

export interface NodeRequirement {
  readonly key: string;
  /** Those of a node selector, and Gte and Lte. Any other is kept too, so that a warning can name it. */
  readonly operator: string;
  readonly values?: readonly string[];
  readonly minValues?: number;
}

export interface NodeClaimSpec {
  readonly requirements?: readonly NodeRequirement[];
  readonly taints?: readonly Taint[];
  readonly startupTaints?: readonly Taint[];
  readonly nodeClassRef?: { readonly group?: string; readonly kind?: string; readonly name?: string };
  readonly expireAfter?: string;
  readonly terminationGracePeriod?: string;
}

export interface NodeBudget {
  readonly nodes?: string;
  readonly reasons?: readonly string[];
  readonly schedule?: string;
  readonly duration?: string;
}

export interface KarpenterNodePool extends Typed<'NodePool.karpenter.sh'> {
  readonly spec: {
    readonly template?: { readonly metadata?: TemplateMeta; readonly spec?: NodeClaimSpec };
    readonly disruption?: {
      readonly consolidationPolicy?: string;
      readonly consolidateAfter?: string;
      /** Where v1beta1 has it. */
      readonly expireAfter?: string;
      readonly budgets?: readonly NodeBudget[];
    };
    readonly limits?: ResourceList;
    readonly weight?: number;
    readonly replicas?: number;
  };
  readonly status?: { readonly conditions?: readonly Condition[] };
}

export interface NodeClaim extends Typed<'NodeClaim.karpenter.sh'> {
  readonly spec?: NodeClaimSpec;
  readonly status?: {
    readonly nodeName?: string;
    readonly capacity?: ResourceList;
    readonly allocatable?: ResourceList;
    readonly lastPodEventTime?: string;
    readonly conditions?: readonly Condition[];
  };
}

interface NodeClassStatus {
  readonly subnets?: readonly { readonly zone?: string; readonly zoneID?: string }[];
}

export interface EC2NodeClass extends Typed<'EC2NodeClass.karpenter.k8s.aws'> {
  readonly spec?: {
    readonly amiFamily?: string;
    readonly amiSelectorTerms?: readonly { readonly alias?: string }[];
    readonly instanceStorePolicy?: string;
    readonly blockDeviceMappings?: readonly {
      readonly deviceName?: string;
      readonly rootVolume?: boolean;
      readonly ebs?: { readonly volumeSize?: string };
    }[];
    readonly kubelet?: {
      readonly maxPods?: number;
      readonly podsPerCore?: number;
      readonly kubeReserved?: ResourceList;
      readonly systemReserved?: ResourceList;
      readonly evictionHard?: Labels;
    };
  };
  readonly status?: NodeClassStatus;
}

export interface AKSNodeClass extends Typed<'AKSNodeClass.karpenter.azure.com'> {
  readonly spec?: { readonly maxPods?: number; readonly osDiskSizeGB?: number };
}

export interface TKEMachineNodeClass extends Typed<'TKEMachineNodeClass.karpenter.k8s.tke'> {
  readonly spec?: { readonly systemDisk?: { readonly size?: number } };
  readonly status?: NodeClassStatus;
}

export type KarpenterObject = KarpenterNodePool | NodeClaim | EC2NodeClass | AKSNodeClass | TKEMachineNodeClass;

const clusterWide = (group: string, version: string, plural: string): ClusterWideKind => ({
  group,
  version,
  plural,
  namespaced: false,
});

interface ClusterWideKind {
  readonly group: string;
  readonly version: string;
  readonly plural: string;
  readonly namespaced: false;
}

export const KARPENTER_KINDS: Readonly<Record<KarpenterObject['kind'], ClusterWideKind>> = {
  'NodePool.karpenter.sh': clusterWide('karpenter.sh', 'v1', 'nodepools'),
  'NodeClaim.karpenter.sh': clusterWide('karpenter.sh', 'v1', 'nodeclaims'),
  'EC2NodeClass.karpenter.k8s.aws': clusterWide('karpenter.k8s.aws', 'v1', 'ec2nodeclasses'),
  'AKSNodeClass.karpenter.azure.com': clusterWide('karpenter.azure.com', 'v1beta1', 'aksnodeclasses'),
  'TKEMachineNodeClass.karpenter.k8s.tke': clusterWide('karpenter.k8s.tke', 'v1beta1', 'tkemachinenodeclasses'),
};
