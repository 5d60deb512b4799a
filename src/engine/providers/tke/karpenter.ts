import { DISK } from '../blueprint.js';
import type { KarpenterCloud } from '../karpenter-cloud.js';

const ZONE_NAME_LABEL = 'topology.com.tencent.cloud.csi.cbs/zone';
const DEFAULT_DISK_GIB = 50;

/** The standard label holds a zone's number, such as 900001, and the disk driver's label its name. */
export const tkeKarpenter: KarpenterCloud = {
  groups: ['karpenter.k8s.tke'],
  ownLabels: /^karpenter\.k8s\.tke\/instance-|^topology\.com\.tencent\.cloud\.csi\.cbs\/zone$/,
  zoneAliases: [],
  rulesOf(objects, name) {
    const nodeClass = objects.get('TKEMachineNodeClass.karpenter.k8s.tke', name);
    if (nodeClass === undefined) return undefined;
    const zones = nodeClass.status?.subnets?.flatMap(({ zone, zoneID }) =>
      zone === undefined || zoneID === undefined ? [] : [[zoneID, { [ZONE_NAME_LABEL]: zone }] as const],
    );
    const disk = nodeClass.spec?.systemDisk?.size ?? DEFAULT_DISK_GIB;
    return {
      zones: zones?.length ? new Map(zones) : undefined,
      sizeOf: ({ capacity, allocatable }) => ({
        capacity: { ...capacity, [DISK]: `${disk}Gi` },
        allocatable: { ...allocatable, [DISK]: `${Math.floor(disk * 1024 * 0.9)}Mi` },
      }),
    };
  },
};
