import type { CapacityType } from '../contract/prices.js';
import { isCapacityType } from '../contract/prices.js';
import type { ProviderName } from '../contract/providers.js';
import type { Labels } from '../kubernetes/index.js';
import { ack } from './ack/index.js';
import { aks } from './aks/index.js';
import { eks } from './eks/index.js';
import { gke } from './gke/index.js';
import { CAPACITY_TYPE_LABEL, type Labelled } from './node-facts.js';
import type { NodeMarks, Provider } from './provider.js';
import { tke } from './tke/index.js';

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = { TKE: tke, EKS: eks, GKE: gke, AKS: aks, ACK: ack };
export const ALL_PROVIDERS: readonly Provider[] = Object.values(PROVIDERS);

/** One kind of mark, of all providers. */
export function marksOf<Mark>(pick: (marks: NodeMarks) => readonly Mark[] | Mark | undefined): Mark[] {
  return ALL_PROVIDERS.flatMap(({ marks }) => pick(marks) ?? []);
}

/** Whether the node stands for a service that makes a machine for each pod, so that its capacity means nothing. */
export function isServerless({ metadata: { labels = {} } }: Labelled): boolean {
  return labels['type'] === 'virtual-kubelet' || ALL_PROVIDERS.some((provider) => provider.isServerless?.(labels));
}

const SPOT_LABELS = marksOf(({ spot }) => Object.entries(spot).map(([key, values]) => ({ key, values })));

export function capacityTypeOf(labels: Labels): CapacityType {
  const stated = labels[CAPACITY_TYPE_LABEL];
  if (isCapacityType(stated)) return stated;
  return SPOT_LABELS.some(({ key, values }) => values.includes(labels[key] ?? '')) ? 'spot' : 'on-demand';
}
