import { milli } from '../../base/quantity.js';
import type { EC2NodeClass } from '../../kubernetes/custom/karpenter.js';
import type { Labels, ResourceList } from '../../kubernetes/index.js';
import { DISK } from '../blueprint.js';
import type { CatalogueType } from '../catalogue.js';
import { GIB, MIB } from '../instance-type.js';
import type { KarpenterCloud, NodeSize } from '../karpenter-cloud.js';
import { leanCpu, memoryByPods } from '../reservations.js';

type Spec = NonNullable<EC2NodeClass['spec']>;

const PREFIX = 'karpenter.k8s.aws/instance-';
const DEFAULT_DISK = 20 * GIB;

const amountOf = (quantity: string | undefined): number => Number(milli(quantity)) / 1000;

/** Such as `bottlerocket` or `al2023`. */
function familyOf({ amiFamily, amiSelectorTerms }: Spec): string {
  return (amiFamily ?? amiSelectorTerms?.find(({ alias }) => alias)?.alias ?? '').toLowerCase();
}

function diskOf(spec: Spec, { labels }: CatalogueType): number {
  const local = labels[`${PREFIX}local-nvme`];
  if (spec.instanceStorePolicy === 'RAID0' && local !== undefined) return Number(local) * 1e9;
  const { blockDeviceMappings: mappings = [] } = spec;
  const device = familyOf(spec).startsWith('bottlerocket') ? '/dev/xvdb' : '/dev/xvda';
  const root =
    mappings.find(({ rootVolume }) => rootVolume) ??
    mappings.find(({ deviceName }) => deviceName === device) ??
    mappings.at(-1);
  return amountOf(root?.ebs?.volumeSize) || DEFAULT_DISK;
}

/** A threshold is a quantity, or a share of the capacity. 100% turns it off. */
function thresholdOf(text: string, capacity: number): number {
  if (!text.endsWith('%')) return amountOf(text);
  return Math.ceil((capacity * (Number.parseFloat(text) % 100)) / 100);
}

/** Mirrors aws/karpenter-provider-aws, pkg/providers/instancetype/types.go. */
function sizeOf(spec: Spec, type: CatalogueType): NodeSize {
  const { maxPods, podsPerCore, kubeReserved, systemReserved, evictionHard } = spec.kubelet ?? {};
  const { vcpu, enis, ipsPerEni } = type.spec;
  const usual = amountOf(type.capacity['pods']);
  const pods = Math.min(maxPods ?? usual, podsPerCore ? podsPerCore * vcpu : Infinity);
  const left = (resource: string, capacity: number, reserved: number, threshold = '0'): number => {
    const forKube = kubeReserved?.[resource] === undefined ? reserved : amountOf(kubeReserved[resource]);
    return Math.max(0, capacity - forKube - amountOf(systemReserved?.[resource]) - thresholdOf(threshold, capacity));
  };

  const disk = diskOf(spec, type);
  const own = { pods: String(pods), [DISK]: String(disk) };
  const freeDisk = String(left(DISK, disk, GIB, evictionHard?.['nodefs.available'] ?? '10%'));
  const allocatable: ResourceList = { ...type.allocatable, ...own, [DISK]: freeDisk };
  const capacity: ResourceList = { ...type.capacity, ...own };
  if (spec.kubelet === undefined) return { capacity, allocatable };

  // Memory is reserved for the pods that the ENIs allow, whatever `maxPods` says, but on Bottlerocket and Windows.
  const byEnis = enis === null || ipsPerEni === null ? usual : enis * (ipsPerEni - 1) + 2;
  const reservedFor = /^(bottlerocket|windows)/.test(familyOf(spec)) ? pods : byEnis;
  const reserved = memoryByPods(reservedFor, 11, 255).value * MIB;
  const memory = left('memory', amountOf(capacity['memory']), reserved, evictionHard?.['memory.available'] ?? '100Mi');
  const cpu = left('cpu', vcpu, leanCpu(vcpu).value / 1000);
  return { capacity, allocatable: { ...allocatable, cpu: `${Math.round(cpu * 1000)}m`, memory: String(memory) } };
}

export const eksKarpenter: KarpenterCloud = {
  groups: ['karpenter.k8s.aws', 'eks.amazonaws.com'],
  ownLabels:
    /^(karpenter\.k8s\.aws|eks\.amazonaws\.com)\/(instance|capacity-reservation)-|^topology\.k8s\.aws\/zone-id$/,
  zoneAliases: ['topology.ebs.csi.aws.com/zone'],
  spotCaveat: 'EC2 picks a spot type and zone among the 60 cheapest by their spare capacity, which no snapshot shows.',
  prefersSpot: true,
  isLastResort: ({ name, spec, labels }) =>
    name.includes('.metal') || spec.gpus > 0 || `${PREFIX}accelerator-count` in labels,
  rulesOf(objects, name) {
    const nodeClass = objects.get('EC2NodeClass.karpenter.k8s.aws', name);
    if (nodeClass === undefined) return undefined;
    const zones = nodeClass.status?.subnets?.flatMap(({ zone, zoneID }): [string, Labels][] =>
      zone === undefined ? [] : [[zone, zoneID === undefined ? {} : { 'topology.k8s.aws/zone-id': zoneID }]],
    );
    return { zones: zones?.length ? new Map(zones) : undefined, sizeOf: (type) => sizeOf(nodeClass.spec ?? {}, type) };
  },
};
