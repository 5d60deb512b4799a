import type { InstanceType } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { milli } from '../../base/quantity.js';
import { capacityOf, commonest } from '../node-facts.js';
import type { Reservations } from '../provider.js';
import {
  ampleCpu,
  leanCpu,
  lesser,
  memoryByPods,
  memoryBySize,
  memoryCapacity,
  minorVersionOf,
  nominalMib,
  reservedCpu,
  reservedMemory,
  usableShare,
} from '../reservations.js';

const DOCUMENTED = 'TKE documentation, node resource reservation (document 457/76057)';
const KARPENTER = 'TencentCloud/karpenter-provider-tke at 8095cd5a';

/** TKE documents one algorithm, and uses a leaner one from Kubernetes 1.29. */
export type Algorithm = 'documented' | 'lean';
const LEAN_FROM_MINOR = 29;
const CPU_BY = { documented: ampleCpu, lean: leanCpu };

/** What the nodes reserve is the best evidence, then their version. */
export function algorithmOf(nodes: readonly NodeObject[], settings: ClusterSettings): Algorithm {
  const seen = nodes.flatMap((node) => {
    const vcpu = capacityOf(node, 'cpu');
    const reserved = vcpu * 1000 - Number(milli(node.status?.allocatable?.['cpu']));
    return (['documented', 'lean'] as const).filter((algorithm) => CPU_BY[algorithm](vcpu).value === reserved);
  });
  return commonest(seen) ?? (minorVersionOf(nodes, settings) >= LEAN_FROM_MINOR ? 'lean' : 'documented');
}

function crashKernelMib(mib: number): number {
  if (mib >= 64 * 1024) return 512;
  return mib >= 1800 ? 256 : 0;
}

export function tkeReservations(algorithm: Algorithm, type: InstanceType, maxPods: number): Reservations {
  const isLean = algorithm === 'lean';
  const mib = nominalMib(type);
  const bySize = memoryBySize(mib);
  const source = isLean ? KARPENTER : DOCUMENTED;
  return {
    versions: isLean ? '1.29 and later' : 'up to 1.28',
    memoryCapacity: memoryCapacity(usableShare(mib, 92.5, crashKernelMib(mib), 'crash kernel'), KARPENTER),
    reservedCpu: reservedCpu(CPU_BY[algorithm](type.vcpu), source),
    reservedMemory: reservedMemory(isLean ? lesser(memoryByPods(maxPods, 20, 256), bySize) : bySize, source),
  };
}
