import type { Taint, Toleration } from './index.js';

export const CORDON_TAINT: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
export const NOT_READY = 'node.kubernetes.io/not-ready';
export const UNREACHABLE = 'node.kubernetes.io/unreachable';

export function covers(toleration: Toleration, taint: Taint): boolean {
  if (toleration.effect && toleration.effect !== taint.effect) return false;
  if (toleration.key && toleration.key !== taint.key) return false;
  const { operator, value = '' } = toleration;
  if (operator === 'Gt' || operator === 'Lt') return compares(taint.value ?? '', operator, value);
  return operator === 'Exists' || value === (taint.value ?? '');
}

const DECIMAL = /^(0|-?[1-9]\d*)$/;

function compares(actual: string, operator: 'Gt' | 'Lt', bound: string): boolean {
  if (!DECIMAL.test(actual) || !DECIMAL.test(bound)) return false;
  return operator === 'Gt' ? BigInt(actual) > BigInt(bound) : BigInt(actual) < BigInt(bound);
}

export function tolerates(tolerations: readonly Toleration[] | undefined, taint: Taint): boolean {
  return tolerations?.some((toleration) => covers(toleration, taint)) ?? false;
}

/** The first taint that keeps a new pod off the node. */
export function untoleratedTaint(
  tolerations: readonly Toleration[] | undefined,
  taints: readonly Taint[],
): Taint | undefined {
  for (const taint of taints) if (taint.effect !== 'PreferNoSchedule' && !tolerates(tolerations, taint)) return taint;
  return undefined;
}

/** How long a running pod may stay under these taints. Each NoExecute taint uses the first toleration that covers it. */
export function toleratedSeconds(tolerations: readonly Toleration[] | undefined, taints: readonly Taint[]): number {
  let seconds = Infinity;
  for (const taint of taints) {
    if (taint.effect !== 'NoExecute') continue;
    const toleration = tolerations?.find((candidate) => covers(candidate, taint));
    seconds = Math.min(seconds, toleration === undefined ? 0 : Math.max(0, toleration.tolerationSeconds ?? Infinity));
  }
  return seconds;
}

export function formatTaint({ key, value, effect }: Taint): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}
