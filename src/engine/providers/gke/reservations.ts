import { milli } from '../../base/quantity.js';
import type { InstanceType } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { Labels, NodeObject } from '../../kubernetes/index.js';
import { capacityOf, instanceTypeOf, OS_LABEL } from '../node-facts.js';
import type { Reservations, TypeLookup } from '../provider.js';
import {
  leanCpu,
  lesser,
  memoryByPods,
  memoryBySize,
  memoryCapacity,
  minorVersionOf,
  nominalMib,
  plus,
  reservedCpu,
  reservedMemory,
  type Sum,
} from '../reservations.js';

const RESERVED = 'GoogleCloudPlatform/cluster-autoscaler at 7d250507, reserved.go';
const KERNEL = 'kubernetes/autoscaler at 55c37cd5, gce_reserved.go';
const LEAN_FROM_MINOR = 37;
const SHARED_CORE = /^e2-(micro|small|medium)$/;

/** The leaner rule is behind a flag of GKE's. It is off where a node reserves as much as the older rule says. */
export function isLeanIn(nodes: readonly NodeObject[], settings: ClusterSettings, types: TypeLookup): boolean {
  if (minorVersionOf(nodes, settings) < LEAN_FROM_MINOR) return false;
  return !nodes.some((node) => {
    const type = types.find(instanceTypeOf(node) ?? '');
    if (type === null) return false;
    const by = (isLean: boolean): number =>
      gkeReservations(isLean, type, capacityOf(node, 'pods'), node.metadata.labels ?? {}).reservedMemory.value;
    const reserved = capacityOf(node, 'memory') - Number(milli(node.status?.allocatable?.['memory']) / 1000n);
    return by(true) < by(false) && reserved >= by(false);
  });
}

function cpuOf(isLean: boolean, { name, vcpu }: InstanceType, maxPods: number): Sum {
  if (SHARED_CORE.test(name)) return { value: 1060, arithmetic: 'a shared-core type = 1060m' };
  const sum = maxPods > 110 ? plus(leanCpu(vcpu), 400, '400m for more than 110 pods') : leanCpu(vcpu);
  return isLean ? lesser(sum, { value: 1000, arithmetic: `${sum.arithmetic}, capped at 1000m` }) : sum;
}

function kernelLeaves(mib: number): Sum {
  const kept = mib / 64 + 16 + (mib > 3 * 1024 ? 64 : 0) + (mib <= 8 * 1024 ? 8 : 0) + Math.min(mib * 0.00175, 248);
  const value = Math.floor(mib - kept);
  return { value, arithmetic: `${mib}Mi − ${mib - value}Mi for the kernel = ${value}Mi` };
}

export function gkeReservations(isOn: boolean, type: InstanceType, maxPods: number, labels: Labels): Reservations {
  const isLean = isOn && labels[OS_LABEL] !== 'windows';
  const mib = nominalMib(type);
  const bySize =
    mib <= 1000 ? { value: 255, arithmetic: 'up to 1000Mi = 255Mi' } : memoryBySize(mib, { stepMib: 1000 });
  const byPods = memoryByPods(maxPods, 15, labels['cloud.google.com/gke-os-distribution'] === 'ubuntu' ? 700 : 500);
  return {
    versions: isLean ? '1.37 and later' : 'up to 1.36',
    memoryCapacity: memoryCapacity(kernelLeaves(mib), KERNEL),
    reservedCpu: reservedCpu(cpuOf(isLean, type, maxPods), RESERVED),
    reservedMemory: reservedMemory(isLean ? lesser(byPods, bySize) : bySize, RESERVED),
  };
}
