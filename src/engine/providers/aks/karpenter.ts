import { milli } from '../../base/quantity.js';
import { DISK } from '../blueprint.js';
import type { CatalogueType } from '../catalogue.js';
import { MIB } from '../instance-type.js';
import type { KarpenterCloud, NodeSize } from '../karpenter-cloud.js';
import { memoryBySize, nominalMib } from '../reservations.js';

const DEFAULT_DISK_GB = 128;
const OLD_EVICTION_MIB = 750;

/**
 * It plans with the reservation that AKS had before 1.29, so a node has more memory than it counts on.
 * Mirrors Azure/karpenter-provider-azure, pkg/providers/instancetype/instancetype.go.
 */
function sizeOf(diskGb: number, type: CatalogueType): NodeSize {
  const capacity = { ...type.capacity, [DISK]: `${diskGb}G` };
  const allocatable = { ...type.allocatable, [DISK]: `${diskGb * 900}M` };
  const reserved = (memoryBySize(nominalMib(type.spec)).value + OLD_EVICTION_MIB) * MIB;
  const memory = Math.max(0, Number(milli(type.capacity['memory']) / 1000n) - reserved);
  return { capacity, allocatable, planned: { ...allocatable, memory: String(memory) } };
}

export const aksKarpenter: KarpenterCloud = {
  groups: ['karpenter.azure.com'],
  ownLabels: /^karpenter\.azure\.com\/(sku-|zone$)|^kubernetes\.azure\.com\//,
  zoneAliases: ['topology.disk.csi.azure.com/zone'],
  rulesOf(objects, name) {
    const nodeClass = objects.get('AKSNodeClass.karpenter.azure.com', name);
    const { maxPods, osDiskSizeGB = DEFAULT_DISK_GB } = nodeClass?.spec ?? {};
    return nodeClass && { maxPods, sizeOf: (type) => sizeOf(osDiskSizeGB, type) };
  },
};
