import type { NodeObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import type { HasDerived } from '../model/derived.js';
import type { DeviceFeature, DeviceLedger } from '../model/device-claim.js';
import type { ObjectReader } from '../model/object-store.js';
import type { VersionRules } from '../model/version-rules.js';

/** What the rules for devices read of a cluster. */
export interface DeviceCluster extends HasDerived {
  readonly rules: VersionRules;
  readonly devices: DeviceLedger;
  readonly snapshotNodes: readonly NodeObject[];
  readonly objects: ObjectReader<'DeviceClass' | 'ResourceSlice'>;
}

/** The API server drops the fields of a gate that is off, so a snapshot that has one shows that its gate is on. */
export function learnDeviceFeatures(cluster: Cluster): void {
  const features = cluster.devices.shownFeatures;
  if (cluster.objects.list('DeviceClass').some(({ spec }) => spec?.extendedResourceName))
    features.add('devicesMeetExtendedResources');
  for (const { spec = {} } of cluster.objects.list('ResourceSlice')) {
    if (spec.sharedCounters?.length || spec.perDeviceNodeSelection) features.add('hasPartitionableDevices');
    for (const device of spec.devices ?? []) {
      const { taints, allowMultipleAllocations } = device.basic ?? device;
      if (taints?.length) features.add('hasDeviceTaints');
      if (allowMultipleAllocations) features.add('hasConsumableCapacity');
    }
  }
}

export function hasFeature(cluster: Pick<DeviceCluster, 'rules' | 'devices'>, feature: DeviceFeature): boolean {
  return cluster.rules[feature] || cluster.devices.shownFeatures.has(feature);
}
