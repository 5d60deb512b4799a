import type { InstanceType } from '../../contract/providers.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { milli } from '../../base/quantity.js';
import { capacityOf, commonest } from '../node-facts.js';
import type { Reservations } from '../provider.js';
import { LEAN_CPU_TIERS, memoryCapacity, reservedCpu, reservedMemory, tiered, type Tier } from '../reservations.js';
import { MIB } from '../type-table.js';

const DOCUMENTED = 'TKE documentation, node resource reservation (document 457/76057)';
const KARPENTER = 'TencentCloud/karpenter-provider-tke at 8095cd5a';

/** In millicores. The first 100m are due in full, however few the cores. */
const CPU_TIERS: readonly Tier[] = [
  { upTo: 4000, percent: 2.5 },
  { upTo: 64_000, percent: 2.5 },
  { upTo: 128_000, percent: 1.25 },
  { upTo: Infinity, percent: 0.5 },
];
const LEAST_CPU = { value: 100, arithmetic: 'up to 4 cores = 100m' };

/** In MiB. */
const MEMORY_TIERS: readonly Tier[] = [
  { upTo: 4 * 1024, percent: 25 },
  { upTo: 8 * 1024, percent: 20 },
  { upTo: 16 * 1024, percent: 10 },
  { upTo: 128 * 1024, percent: 6 },
  { upTo: Infinity, percent: 2 },
];

/** TKE documents one algorithm, and uses a leaner one from Kubernetes 1.29. */
export type Algorithm = 'documented' | 'lean';
const LEAN_FROM_MINOR = 29;

function cpuBy(algorithm: Algorithm, vcpu: number): typeof LEAST_CPU {
  if (algorithm === 'lean') return tiered(vcpu * 1000, LEAN_CPU_TIERS, 'm');
  return vcpu <= 4 ? LEAST_CPU : tiered(vcpu * 1000, CPU_TIERS, 'm');
}

/** What the nodes reserve is the best evidence, then their version. With neither, the larger reservation is safe. */
export function algorithmOf(nodes: readonly NodeObject[], kubernetesVersion: string | undefined): Algorithm {
  const seen = nodes.flatMap((node) => {
    const vcpu = capacityOf(node, 'cpu');
    const reserved = vcpu * 1000 - Number(milli(node.status?.allocatable?.['cpu']));
    return (['documented', 'lean'] as const).filter((algorithm) => cpuBy(algorithm, vcpu).value === reserved);
  });
  const version = kubernetesVersion ?? commonest(nodes.map((node) => node.status?.nodeInfo?.kubeletVersion));
  return commonest(seen) ?? (Number(version?.split('.')[1]) >= LEAN_FROM_MINOR ? 'lean' : 'documented');
}

function crashKernelMib(nominalMib: number): number {
  if (nominalMib >= 64 * 1024) return 512;
  return nominalMib >= 1800 ? 256 : 0;
}

export function tkeReservations(algorithm: Algorithm, type: InstanceType, maxPods: number): Reservations {
  const nominalMib = Math.floor(type.memory / MIB);
  const byTiers = tiered(nominalMib, MEMORY_TIERS, 'Mi');
  const perPodMib = 20 * maxPods + 256;
  const byPods = { value: perPodMib, arithmetic: `20Mi × ${maxPods} pods + 256Mi = ${perPodMib}Mi` };
  const source = algorithm === 'lean' ? KARPENTER : DOCUMENTED;
  return {
    memoryCapacity: memoryCapacity(nominalMib, crashKernelMib(nominalMib), KARPENTER),
    reservedCpu: reservedCpu(cpuBy(algorithm, type.vcpu), source),
    reservedMemory: reservedMemory(algorithm === 'lean' && byPods.value < byTiers.value ? byPods : byTiers, source),
  };
}
