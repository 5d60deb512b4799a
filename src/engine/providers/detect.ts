import type { Figure } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { NodeObject } from '../kubernetes/index.js';
import type { PodNetwork } from '../model/pod-network.js';
import { commonest, instanceTypeOf } from './node-facts.js';
import type { Provider, ProviderRules } from './provider.js';
import { ALL_PROVIDERS, isServerless, PROVIDERS } from './registry.js';

export interface DetectedProvider {
  readonly provider: Provider;
  readonly rules: ProviderRules;
  /** Null too for a node that is serverless or another provider's. */
  podIpsOf(node: NodeObject): Figure | null;
}

const UNLIMITED: PodNetwork = {
  podIps: () => null,
  isFallback: () => false,
  takesPodIp: (pod) => pod.spec.hostNetwork !== true,
  injectedRequests: () => ({}),
  allocatable: ({ status }) => status?.allocatable ?? status?.capacity ?? {},
};

function providerOf(nodes: readonly NodeObject[], { network = {} }: ClusterSettings): Provider | null {
  const { provider, mode } = network;
  if (provider !== undefined) return provider === 'NONE' ? null : PROVIDERS[provider];
  const possible = ALL_PROVIDERS.filter(({ modes }) => mode === undefined || modes.includes(mode));
  const seen = commonest(nodes.flatMap((node) => possible.filter((candidate) => candidate.owns(node))));
  if (seen !== undefined || mode === undefined) return seen ?? null;
  // A mode is stated for nodes that show no provider: their instance types may, and else the mode itself does.
  const types = new Set(nodes.map(instanceTypeOf));
  const byType = possible.find((candidate) => [...types].some((type) => candidate.instanceTypes().has(type ?? '')));
  return byType ?? possible[0] ?? null;
}

/** The provider that the settings name or the nodes show, with its rules for this cluster. */
export function detectProvider(nodes: readonly NodeObject[], settings: ClusterSettings): DetectedProvider | null {
  const provider = providerOf(nodes, settings);
  if (provider === null) return null;
  const isRecognised = nodes.some((node) => provider.owns(node));
  const applies = (node: NodeObject): boolean => !isServerless(node) && (!isRecognised || provider.owns(node));
  const rules = provider.rulesFor(nodes.filter(applies), settings);
  return { provider, rules, podIpsOf: (node) => (applies(node) ? rules.podIpsOf(node) : null) };
}

export function podNetworkOf(nodes: readonly NodeObject[], settings: ClusterSettings): PodNetwork {
  const detected = detectProvider(nodes, settings);
  if (detected === null) return UNLIMITED;
  const { rules } = detected;
  return {
    podIps: (node) => detected.podIpsOf(node)?.value ?? null,
    isFallback: (node) => detected.podIpsOf(node)?.basis === 'FALLBACK',
    takesPodIp: (pod) => rules.takesPodIp(pod),
    injectedRequests: (pod, namespaceLabels) => rules.injectedRequests(pod, namespaceLabels),
    allocatable: (node) => rules.allocatable(node),
  };
}
