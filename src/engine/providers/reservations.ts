import type { Figure, InstanceType } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { NodeObject } from '../kubernetes/index.js';
import { MIB } from './instance-type.js';
import { commonest } from './node-facts.js';

/** The share that is reserved of the part of an amount that lies between the tier before and `upTo`. */
export interface Tier {
  readonly upTo: number;
  readonly percent: number;
}

export interface Sum {
  readonly value: number;
  readonly arithmetic: string;
}

/** In millicores. Most providers have come to this scale. */
const LEAN_CPU_TIERS: readonly Tier[] = [
  { upTo: 1000, percent: 6 },
  { upTo: 2000, percent: 1 },
  { upTo: 4000, percent: 0.5 },
  { upTo: Infinity, percent: 0.25 },
];

const AMPLE_CPU_TIERS: readonly Tier[] = [
  { upTo: 4000, percent: 2.5 },
  { upTo: 64_000, percent: 2.5 },
  { upTo: 128_000, percent: 1.25 },
  { upTo: Infinity, percent: 0.5 },
];

export function tiered(amount: number, tiers: readonly Tier[], unit: string, roundsEachTier = false): Sum {
  const terms = tiers
    .map(({ upTo, percent }, index) => ({ percent, part: Math.min(amount, upTo) - (tiers[index - 1]?.upTo ?? 0) }))
    .filter(({ part }) => part > 0);
  const hundredths = terms.map(({ percent, part }) => percent * part - (roundsEachTier ? (percent * part) % 100 : 0));
  const value = Math.floor(hundredths.reduce((sum, each) => sum + each, 0) / 100);
  const sum = terms.map(({ percent, part }) => `${percent}% × ${part}${unit}`).join(' + ');
  return { value, arithmetic: `${sum} = ${value}${unit}` };
}

export function leanCpu(vcpu: number): Sum {
  return tiered(vcpu * 1000, LEAN_CPU_TIERS, 'm');
}

/** The older scale, whose first 100m are due in full, however few the cores. */
export function ampleCpu(vcpu: number): Sum {
  return vcpu <= 4 ? { value: 100, arithmetic: 'up to 4 cores = 100m' } : tiered(vcpu * 1000, AMPLE_CPU_TIERS, 'm');
}

/** The scale by a machine's size, in MiB. Its steps are at 4, 8, 16 and 128 times `stepMib`. */
export function memoryBySize(mib: number, { stepMib = 1024, roundsEachTier = false } = {}): Sum {
  const tiers = [
    { upTo: 4 * stepMib, percent: 25 },
    { upTo: 8 * stepMib, percent: 20 },
    { upTo: 16 * stepMib, percent: 10 },
    { upTo: 128 * stepMib, percent: 6 },
    { upTo: Infinity, percent: 2 },
  ];
  return tiered(mib, tiers, 'Mi', roundsEachTier);
}

export function memoryByPods(maxPods: number, mibEach: number, baseMib: number): Sum {
  const value = mibEach * maxPods + baseMib;
  return { value, arithmetic: `${mibEach}Mi × ${maxPods} pods + ${baseMib}Mi = ${value}Mi` };
}

export function quarterOf(mib: number): Sum {
  return tiered(mib, [{ upTo: Infinity, percent: 25 }], 'Mi');
}

export function lesser(a: Sum, b: Sum): Sum {
  return a.value < b.value ? a : b;
}

/** `what` names the extra, with its unit. */
export function plus({ value, arithmetic }: Sum, extra: number, what: string): Sum {
  return { value: value + extra, arithmetic: `${arithmetic}, and ${what}` };
}

export function nominalMib({ memory }: InstanceType): number {
  return Math.floor(memory / MIB);
}

export function reservedCpu({ value, arithmetic }: Sum, source: string): Figure {
  return { name: 'Reserved CPU', value: value / 1000, arithmetic, basis: 'PUBLISHED', source };
}

export function reservedMemory(reserved: Sum, source: string, evictionMib = 100): Figure {
  const { value, arithmetic } = plus(reserved, evictionMib, `${evictionMib}Mi as the eviction threshold`);
  return { name: 'Reserved memory', value: value * MIB, arithmetic, basis: 'PUBLISHED', source };
}

export function memoryCapacity({ value, arithmetic }: Sum, source: string): Figure {
  return { name: 'Memory capacity', value: value * MIB, arithmetic, basis: 'ESTIMATE', source };
}

/** The share of a machine's memory that the kernel and the hypervisor leave, after `keptMib` for `keptFor`. */
export function usableShare(mib: number, percent: number, keptMib = 0, keptFor = ''): Sum {
  const value = Math.floor(((mib - keptMib) * percent) / 100);
  const usable = keptMib === 0 ? `${mib}Mi` : `(${mib}Mi − ${keptMib}Mi of ${keptFor})`;
  return { value, arithmetic: `${usable} × ${percent}% = ${value}Mi` };
}

/** The 29 of v1.29: by the settings, or else by the nodes. With neither, a new node gets the newest. */
export function minorVersionOf(nodes: readonly NodeObject[], { kubernetesVersion }: ClusterSettings): number {
  const version = kubernetesVersion ?? commonest(nodes.flatMap((node) => node.status?.nodeInfo?.kubeletVersion ?? []));
  return Number(/^v?\d+\.(\d+)/.exec(version ?? '')?.[1] ?? Infinity);
}
