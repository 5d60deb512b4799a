import type { InstanceType } from '../../contract/providers.js';
import type { PublishedType } from '../../inputs.js';
import type { Labels } from '../../kubernetes/index.js';
import { nominalMib } from '../reservations.js';

export const NODE_GROUP_LABEL = 'eks.amazonaws.com/nodegroup';
export const COMPUTE_TYPE_LABEL = 'eks.amazonaws.com/compute-type';

/** Karpenter's, and those of Auto Mode, which runs a Karpenter of its own. */
const PREFIXES = ['karpenter.k8s.aws/instance-', 'eks.amazonaws.com/instance-'];
export const TYPE_LABELS = /^(karpenter\.k8s\.aws|eks\.amazonaws\.com)\/instance-|^k8s\.amazonaws\.com\/accelerator$/;

/** Mirrors aws/karpenter-provider-aws, pkg/providers/instancetype/types.go. A label with no value is absent. */
export function labelsOf(type: InstanceType, cells: PublishedType['cells']): Labels {
  const values = Object.entries({
    category: cells['category'],
    family: type.family,
    generation: cells['generation'],
    size: type.name.split('.')[1],
    cpu: String(type.vcpu),
    memory: String(nominalMib(type)),
    hypervisor: cells['hypervisor'],
    'cpu-manufacturer': cells['cpu_manufacturer'],
    'local-nvme': cells['local_nvme_gb'],
    'gpu-name': cells['gpu_name'],
    'gpu-manufacturer': cells['gpu_vendor'],
    'gpu-count': type.gpus > 0 ? String(type.gpus) : undefined,
    'accelerator-count': cells['accelerators'],
  });
  const labels: Record<string, string> = {};
  for (const prefix of PREFIXES) for (const [key, value] of values) if (value) labels[prefix + key] = value;
  return labels;
}
