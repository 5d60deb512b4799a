import type { ProviderName } from '../contract/providers.js';
import type { NodeObject } from '../kubernetes/index.js';
import { eks } from './eks/index.js';
import type { Provider } from './provider.js';
import { tke } from './tke/index.js';

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = { TKE: tke, EKS: eks };
export const ALL_PROVIDERS: readonly Provider[] = Object.values(PROVIDERS);

/** Whether the node stands for a service that makes a machine for each pod, so that its capacity means nothing. */
export function isServerless(node: NodeObject): boolean {
  return (
    node.metadata.labels?.['type'] === 'virtual-kubelet' ||
    ALL_PROVIDERS.some((provider) => provider.isServerless(node))
  );
}
