import type { AutoscalerKind } from '../../../../src/engine/contract/autoscaling.js';
import type { NetworkMode, ProviderName } from '../../../../src/engine/contract/providers.js';
import type { Field } from '../../lib/fields.js';
import * as spelt from '../../lib/spellings.js';

const DETECTED = 'As the snapshot shows';
const DAY = 86_400;
const GIB = 2 ** 30;

const AUTOSCALERS: Record<AutoscalerKind, string> = {
  KARPENTER: 'Karpenter',
  CLUSTER_AUTOSCALER: 'cluster-autoscaler',
  NONE: 'None',
};

const PROVIDERS: Record<ProviderName | 'NONE', string> = {
  TKE: 'TKE',
  EKS: 'EKS',
  GKE: 'GKE',
  AKS: 'AKS',
  ACK: 'ACK',
  NONE: 'None, so no limit on pod IPs',
};

const MODES: Record<NetworkMode, string> = {
  GLOBAL_ROUTER: 'TKE: GlobalRouter',
  VPC_CNI: 'TKE or EKS: VPC-CNI',
  VPC_CNI_EXCLUSIVE: 'TKE: VPC-CNI with exclusive ENIs',
  MIXED: 'TKE: GlobalRouter with VPC-CNI',
  CILIUM_OVERLAY: 'TKE: Cilium overlay',
  PREFIX_DELEGATION: 'EKS: prefix delegation',
  VPC_NATIVE: 'GKE: VPC-native',
  OVERLAY: 'AKS: overlay',
  POD_SUBNET: 'AKS: pod subnet',
  POD_SUBNET_STATIC: 'AKS: pod subnet, static blocks',
  NODE_SUBNET: 'AKS: node subnet',
  KUBENET: 'AKS: kubenet',
  FLANNEL: 'ACK: Flannel',
  TERWAY: 'ACK: Terway',
  TERWAY_PREFIX: 'ACK: Terway with prefixes',
  TERWAY_EXCLUSIVE: 'ACK: Terway with exclusive ENIs',
};

const PRICE: Field = { key: 'hourlyPrice', label: 'Price an hour', spelling: spelt.decimal() };

export const CONTROL_PLANE_FIELDS: readonly Field[] = [
  { key: 'kubernetesVersion', label: 'Kubernetes version', spelling: spelt.text, placeholder: DETECTED },
  { key: 'featureGates', label: 'Feature gates', spelling: spelt.pairs(spelt.truth), placeholder: 'Gate=true, …' },
];

export const AUTOSCALER_FIELDS: readonly Field[] = [
  { key: 'kind', label: 'Program', spelling: spelt.text, options: AUTOSCALERS, placeholder: DETECTED },
  { key: 'version', label: 'Version', spelling: spelt.text, placeholder: DETECTED },
  { key: 'flags', label: 'Flags, one a line', spelling: spelt.lines, rows: 2, placeholder: '--expander=priority' },
];

export const NETWORK_FIELDS: readonly Field[] = [
  { key: 'provider', label: 'Provider', spelling: spelt.text, options: PROVIDERS, placeholder: DETECTED },
  { key: 'mode', label: 'Network mode', spelling: spelt.text, options: MODES, placeholder: DETECTED },
  { key: 'containerCidrs', label: "The pods' ranges", spelling: spelt.words, placeholder: '10.0.0.0/16, …' },
  { key: 'nodeCidrs', label: "The nodes' subnets", spelling: spelt.words, placeholder: '10.1.0.0/24, …' },
];

export const PRICING_FIELDS: readonly Field[] = [
  { key: 'currency', label: 'Currency', spelling: spelt.text, placeholder: 'Such as USD' },
  {
    key: 'listPrices',
    label: 'List prices',
    spelling: spelt.truth,
    options: { true: 'Fill the gaps', false: 'Keep them out' },
    placeholder: 'By default, fill the gaps',
  },
];

export const RETENTION_FIELDS: readonly Field[] = [
  { key: 'maxSnapshots', label: 'Snapshots to keep', spelling: spelt.whole, placeholder: 'All' },
  { key: 'maxAgeSeconds', label: 'Days to keep them', spelling: spelt.decimal(DAY), placeholder: 'For ever' },
];

export const POOL_BOUNDS: readonly Field[] = [
  { key: 'minNodes', label: 'Fewest nodes', spelling: spelt.whole },
  { key: 'maxNodes', label: 'Most nodes', spelling: spelt.whole },
];

export const POOL_FIELDS: readonly Field[] = [
  ...POOL_BOUNDS,
  PRICE,
  { key: 'provisionSeconds', label: 'Seconds to Ready', spelling: spelt.decimal() },
  { key: 'selector', label: 'Selector', spelling: spelt.text, placeholder: "The provider's pool label" },
];

export const INSTANCE_TYPE_FIELDS: readonly Field[] = [
  PRICE,
  { key: 'vcpu', label: 'vCPUs', spelling: spelt.whole, placeholder: 'For a new type' },
  { key: 'memory', label: 'Memory in GiB', spelling: spelt.decimal(GIB), placeholder: 'For a new type' },
  { key: 'gpus', label: 'GPUs', spelling: spelt.whole },
];

export const LABELS_FIELD: Field = {
  key: 'labels',
  label: "The cluster's labels",
  spelling: spelt.pairs(),
  placeholder: 'env=prod, …',
};
