import type { InstanceType } from '../../contract/providers.js';
import type { Labels } from '../../kubernetes/index.js';
import type { Provider } from '../provider.js';
import { nominalMib } from '../reservations.js';
import { NETWORK_LABELS } from './networks.js';
import { AksRules, POOL_LABEL } from './rules.js';

const CLUSTER_LABEL = 'kubernetes.azure.com/cluster';
/** Standard_E8-4ds_v5: the letters E, 8 cores cut down to 4, the features ds, and the version 5. */
const SIZE_NAME = /^[A-Za-z]+_(?<letters>[A-Z]+)\d+(?:-\d+)?(?<features>[a-z]*).*?(?:_v(?<version>\d+))?$/;

/** The series, such as Eds_v5. */
function familyOf(name: string): string {
  const { letters, features = '', version } = SIZE_NAME.exec(name)?.groups ?? {};
  return letters === undefined ? name : `${letters}${features}${version === undefined ? '' : `_v${version}`}`;
}

/** Mirrors Azure/karpenter-provider-azure, pkg/providers/instancetype/instancetype.go. */
function labelsOf(type: InstanceType): Labels {
  const { letters = '', version = '1' } = SIZE_NAME.exec(type.name)?.groups ?? {};
  const values = {
    name: type.name,
    family: letters.charAt(0),
    series: type.family,
    version,
    cpu: type.vcpu,
    memory: nominalMib(type),
    'gpu-count': type.gpus,
    ...(type.gpuResource !== null && { 'gpu-manufacturer': type.gpuResource.split('.')[0] }),
  };
  return Object.fromEntries(Object.entries(values).map(([key, it]) => [`karpenter.azure.com/sku-${key}`, String(it)]));
}

/** Azure Kubernetes Service. */
export const aks: Provider = {
  name: 'AKS',
  modes: ['OVERLAY', 'POD_SUBNET', 'POD_SUBNET_STATIC', 'NODE_SUBNET', 'KUBENET'],
  marks: {
    plannedId: 'azure://',
    pool: [POOL_LABEL],
    spot: { 'kubernetes.azure.com/priority': ['spot'], 'kubernetes.azure.com/scalesetpriority': ['spot'] },
    ambient: [CLUSTER_LABEL, ...Object.values(NETWORK_LABELS)],
    ofType: /^karpenter\.azure\.com\/sku-|^kubernetes\.azure\.com\/(sku-|accelerator$)/,
  },
  scalingGroups: {
    poolIn: (id) => /^aks-([a-z\d]+)-\d+-vmss$/.exec(id)?.[1],
    holds: (id, { spec }) => spec?.providerID?.includes(`/virtualMachineScaleSets/${id}/`) === true,
    differingLabels: [
      POOL_LABEL,
      'agentpool',
      'kubernetes.azure.com/consolidated-additional-properties',
      'kubernetes.azure.com/node-image-version',
      'topology.disk.csi.azure.com/zone',
    ],
    managedFlags: ['--expander=random', '--skip-nodes-with-local-storage=false'],
  },
  owns: ({ metadata: { labels = {} } }) => CLUSTER_LABEL in labels || POOL_LABEL in labels,
  familyOf,
  labelsOf,
  rulesFor: (nodes, settings) => new AksRules(nodes, settings),
};
