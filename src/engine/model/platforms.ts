import { firstBy, groupBy } from '../base/collections.js';
import { ARCH, labelOf, OS } from '../kubernetes/labels.js';
import type { Labels } from '../kubernetes/index.js';

/** What an image has to be built for. */
export const PLATFORM_LABELS = [OS, ARCH] as const;

/** Such as `linux/arm64`. A part that the node does not state is empty. */
export function platformOf({ labels }: { readonly labels: Labels }): string {
  return PLATFORM_LABELS.map((key) => labelOf(labels, key) ?? '').join('/');
}

/** The labels of one node on the platform that most of them have; none where there is no node. */
export function commonestPlatform(nodes: readonly { readonly labels: Labels }[]): readonly Labels[] {
  const [first] = firstBy(groupBy(nodes, platformOf).values(), (a, b) => b.length - a.length) ?? [];
  return first ? [first.labels] : [];
}
