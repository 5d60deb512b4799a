import type { Demand } from '../../model/pod-shape.js';

const ALWAYS_SCORED = new Set(['cpu', 'memory', 'ephemeral-storage']);

/** Any other resource is left out of a score, with its weight, unless the pod requests some. */
export function isScored(resource: string, request: number): boolean {
  return request > 0 || ALWAYS_SCORED.has(resource);
}

export function amountOf(demands: readonly Demand[], resource: string): number {
  return demands.find(({ name }) => name === resource)?.amount ?? 0;
}
