import type { Figure } from '../contract/providers.js';
import { MIB } from './type-table.js';

/** The share that is reserved of the part of an amount that lies between the tier before and `upTo`. */
export interface Tier {
  readonly upTo: number;
  readonly percent: number;
}

export interface Sum {
  readonly value: number;
  readonly arithmetic: string;
}

const EVICTION_THRESHOLD_MIB = 100;

/** In millicores. EKS has always reserved this, and TKE has since Kubernetes 1.29. */
export const LEAN_CPU_TIERS: readonly Tier[] = [
  { upTo: 1000, percent: 6 },
  { upTo: 2000, percent: 1 },
  { upTo: 4000, percent: 0.5 },
  { upTo: Infinity, percent: 0.25 },
];

export function tiered(amount: number, tiers: readonly Tier[], unit: string): Sum {
  const terms = tiers
    .map(({ upTo, percent }, index) => ({ percent, part: Math.min(amount, upTo) - (tiers[index - 1]?.upTo ?? 0) }))
    .filter(({ part }) => part > 0);
  const value = Math.floor(terms.reduce((sum, { percent, part }) => sum + percent * part, 0) / 100);
  const sum = terms.map(({ percent, part }) => `${percent}% × ${part}${unit}`).join(' + ');
  return { value, arithmetic: `${sum} = ${value}${unit}` };
}

export function reservedCpu({ value, arithmetic }: Sum, source: string): Figure {
  return { name: 'Reserved CPU', value: value / 1000, arithmetic, basis: 'PUBLISHED', source };
}

export function reservedMemory({ value, arithmetic }: Sum, source: string): Figure {
  return {
    name: 'Reserved memory',
    value: (value + EVICTION_THRESHOLD_MIB) * MIB,
    arithmetic: `${arithmetic}, and ${EVICTION_THRESHOLD_MIB}Mi as the eviction threshold`,
    basis: 'PUBLISHED',
    source,
  };
}

/** Both providers' Karpenter plugins expect the kernel and the hypervisor to keep 7.5% of a machine's memory. */
export function memoryCapacity(nominalMib: number, crashKernelMib: number, source: string): Figure {
  const mib = Math.floor(((nominalMib - crashKernelMib) * 925) / 1000);
  const usable = crashKernelMib === 0 ? `${nominalMib}Mi` : `(${nominalMib}Mi − ${crashKernelMib}Mi of crash kernel)`;
  const arithmetic = `${usable} × 92.5% = ${mib}Mi`;
  return { name: 'Memory capacity', value: mib * MIB, arithmetic, basis: 'ESTIMATE', source };
}
