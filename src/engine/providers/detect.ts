import type { Figure } from '../contract/providers.js';
import type { NodeObject } from '../kubernetes/index.js';
import type { PodNetwork } from '../model/pod-network.js';
import { commonest, instanceTypeOf } from './node-facts.js';
import type { Provider, ProviderContext, ProviderRules } from './provider.js';
import { ALL_PROVIDERS, isServerless, PROVIDERS } from './registry.js';
import { TypeBook } from './type-book.js';

export interface DetectedProvider {
  readonly provider: Provider;
  readonly rules: ProviderRules;
  readonly types: TypeBook;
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

function providerOf(nodes: readonly NodeObject[], { settings, tables }: ProviderContext): Provider | null {
  const { provider, mode } = settings.network ?? {};
  if (provider !== undefined) return provider === 'NONE' ? null : PROVIDERS[provider];
  const possible = ALL_PROVIDERS.filter(({ modes }) => mode === undefined || modes.includes(mode));
  const seen = commonest(nodes.flatMap((node) => possible.filter((candidate) => candidate.owns(node))));
  if (seen !== undefined || mode === undefined) return seen ?? null;
  // A mode is stated for nodes that show no provider: their instance types may, and else the mode itself does.
  const types = [...new Set(nodes.map(instanceTypeOf))];
  return possible.find(({ name }) => types.some((type) => tables(name).types.has(type ?? ''))) ?? possible[0] ?? null;
}

/** The provider that the settings name or the nodes show, with its rules for this cluster. */
export function detectProvider(nodes: readonly NodeObject[], context: ProviderContext): DetectedProvider | null {
  const provider = providerOf(nodes, context);
  if (provider === null) return null;
  const isRecognised = nodes.some((node) => provider.owns(node));
  const isIts = (node: NodeObject): boolean =>
    provider.owns(node) || node.spec?.providerID === provider.marks.plannedId;
  const applies = (node: NodeObject): boolean => !isServerless(node) && (!isRecognised || isIts(node));
  const types = new TypeBook(provider, context);
  const rules = provider.rulesFor(nodes.filter(applies), context.settings, types);
  return { provider, rules, types, podIpsOf: (node) => (applies(node) ? rules.podIpsOf(node) : null) };
}

/** The first provider that knows the type by itself. A table's entry is better evidence than the form of a name. */
export function providerOfType(name: string, context: ProviderContext): Provider | null {
  const books = ALL_PROVIDERS.map((provider) => new TypeBook(provider, context));
  const book = books.find((each) => each.published(name)) ?? books.find((each) => each.unamended(name));
  return book?.provider ?? null;
}

export function podNetworkOf(nodes: readonly NodeObject[], context: ProviderContext): PodNetwork {
  const detected = detectProvider(nodes, context);
  if (detected === null) return UNLIMITED;
  const { rules } = detected;
  return {
    podIps: (node) => detected.podIpsOf(node)?.value ?? null,
    isFallback: (node) => detected.podIpsOf(node)?.basis === 'FALLBACK',
    takesPodIp: (pod) => rules.takesPodIp?.(pod) ?? UNLIMITED.takesPodIp(pod),
    injectedRequests: (pod, namespaceLabels) => rules.injectedRequests?.(pod, namespaceLabels) ?? {},
    allocatable: (node) => rules.allocatable?.(node) ?? UNLIMITED.allocatable(node),
  };
}
