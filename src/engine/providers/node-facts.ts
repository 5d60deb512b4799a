import type { Labels, NodeObject } from '../kubernetes/index.js';
import { milli } from '../base/quantity.js';

export const ZONE_LABEL = 'topology.kubernetes.io/zone';
export const INSTANCE_TYPE_LABEL = 'node.kubernetes.io/instance-type';
export const ARCH_LABEL = 'kubernetes.io/arch';
export const OS_LABEL = 'kubernetes.io/os';
export const KARPENTER_POOL_LABEL = 'karpenter.sh/nodepool';
export const CAPACITY_TYPE_LABEL = 'karpenter.sh/capacity-type';

/** A node, or the labels that one would have. */
export interface Labelled {
  readonly metadata: { readonly labels?: Labels };
}

/** The labels or resources whose keys are wanted. */
export function pick(entries: Labels | undefined, isWanted: (key: string) => boolean): Labels {
  return Object.fromEntries(Object.entries(entries ?? {}).filter(([key]) => isWanted(key)));
}

export function instanceTypeOf({ metadata: { labels } }: Labelled): string | null {
  return labels?.[INSTANCE_TYPE_LABEL] ?? labels?.['beta.kubernetes.io/instance-type'] ?? null;
}

export function zoneOf({ metadata: { labels } }: Labelled): string | null {
  return labels?.[ZONE_LABEL] ?? labels?.['failure-domain.beta.kubernetes.io/zone'] ?? null;
}

export function isControlPlane({ metadata: { labels = {} } }: Labelled): boolean {
  return 'node-role.kubernetes.io/control-plane' in labels || 'node-role.kubernetes.io/master' in labels;
}

/** In whole units, such as cores or pods; zero where the node has none. */
export function capacityOf({ status }: NodeObject, resource: string): number {
  return Number(milli(status?.capacity?.[resource] ?? status?.allocatable?.[resource])) / 1000;
}

/** The IPv4 ranges from which the node hands out pod addresses. */
export function podCidrsOf({ spec }: NodeObject): string[] {
  const ranges = spec?.podCIDRs ?? (spec?.podCIDR === undefined ? [] : [spec.podCIDR]);
  return ranges.filter((range) => /^[\d.]+\/(\d|[12]\d|30)$/.test(range));
}

export function addressesIn(cidr: string): number {
  return 2 ** (32 - Number(cidr.split('/')[1]));
}

/** The range of a node that does not exist yet: its size is known, and its place is not. */
export function unassignedCidr(addresses: number): string {
  return `0.0.0.0/${32 - Math.log2(addresses)}`;
}

/** The value that occurs most often; of several, the one that got there first. */
export function commonest<Value>(values: Iterable<Value>): Value | undefined {
  const counts = new Map<Value, number>();
  let best: Value | undefined;
  let most = 0;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > most) [best, most] = [value, count];
  }
  return best;
}
