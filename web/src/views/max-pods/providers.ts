import type { MaxPodsRequest, NetworkMode, ProviderName } from '../../../../src/engine/contract/providers.js';

export type Choice = Exclude<keyof MaxPodsRequest, 'networkMode' | 'instanceType' | 'kubernetesVersion'>;

interface Mode {
  label: string;
  /** The fields that bear on it. */
  choices: Choice[];
}

interface Provider {
  label: string;
  modes: Partial<Record<NetworkMode, Mode>>;
  /** What the form starts with. */
  example: { networkMode: NetworkMode; instanceType: string };
}

const TKE_RANGE: Choice[] = ['nodePodLimit', 'containerCidr', 'serviceLimit'];
const TKE_ENIS: Choice[] = ['vcpu', 'staticIp', 'singleEni'];
const EKS_ENIS: Choice[] = ['enis', 'ipsPerEni', 'customNetworking'];
const RANGES: Choice[] = ['maxPods', 'containerCidr', 'nodeCidr'];
const TERWAY: Choice[] = ['enis', 'ipsPerEni', 'nodeCidr'];

export const PROVIDERS: Record<ProviderName, Provider> = {
  EKS: {
    label: 'EKS (Amazon)',
    example: { networkMode: 'VPC_CNI', instanceType: 'm5.large' },
    modes: {
      VPC_CNI: { label: 'VPC CNI', choices: EKS_ENIS },
      PREFIX_DELEGATION: { label: 'VPC CNI with prefix delegation', choices: EKS_ENIS },
    },
  },
  GKE: {
    label: 'GKE (Google)',
    example: { networkMode: 'VPC_NATIVE', instanceType: 'e2-standard-4' },
    modes: { VPC_NATIVE: { label: 'VPC-native', choices: RANGES } },
  },
  AKS: {
    label: 'AKS (Azure)',
    example: { networkMode: 'OVERLAY', instanceType: 'Standard_D4s_v5' },
    modes: {
      OVERLAY: { label: 'Azure CNI Overlay', choices: RANGES },
      POD_SUBNET: { label: 'Pod subnet, dynamic', choices: RANGES },
      POD_SUBNET_STATIC: { label: 'Pod subnet, static blocks', choices: RANGES },
      NODE_SUBNET: { label: 'Node subnet', choices: ['maxPods', 'nodeCidr'] },
      KUBENET: { label: 'kubenet', choices: RANGES },
    },
  },
  TKE: {
    label: 'TKE (Tencent)',
    example: { networkMode: 'VPC_CNI', instanceType: 'S5.LARGE8' },
    modes: {
      GLOBAL_ROUTER: { label: 'GlobalRouter', choices: TKE_RANGE },
      VPC_CNI: { label: 'VPC-CNI, shared ENIs', choices: ['nodePodLimit', ...TKE_ENIS] },
      VPC_CNI_EXCLUSIVE: { label: 'VPC-CNI, one ENI a pod', choices: ['nodePodLimit', 'vcpu'] },
      MIXED: { label: 'GlobalRouter with VPC-CNI', choices: [...TKE_RANGE, ...TKE_ENIS] },
      CILIUM_OVERLAY: { label: 'Cilium overlay', choices: TKE_RANGE },
    },
  },
  ACK: {
    label: 'ACK (Alibaba)',
    example: { networkMode: 'FLANNEL', instanceType: 'ecs.g7.xlarge' },
    modes: {
      FLANNEL: { label: 'Flannel', choices: RANGES },
      TERWAY: { label: 'Terway, shared ENIs', choices: TERWAY },
      TERWAY_PREFIX: { label: 'Terway with prefixes', choices: TERWAY },
      TERWAY_EXCLUSIVE: { label: 'Terway, one ENI a pod', choices: TERWAY },
    },
  },
};
