import { compareText } from '../base/collections.js';
import { InputError } from '../base/input-error.js';
import type {
  Figure,
  InstanceType,
  InstanceTypeFilter,
  MaxPodsAnswer,
  MaxPodsRequest,
  NetworkMode,
  ProviderName,
} from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import { providerOfType } from './detect.js';
import { plainType } from './instance-type.js';
import { PriceBook } from './price-book.js';
import type { Provider, ProviderContext } from './provider.js';
import { ALL_PROVIDERS, PROVIDERS } from './registry.js';
import { TypeBook } from './type-book.js';
import { unknownType } from './unknown-type.js';

export function checkMode({ name, modes }: Provider, mode: NetworkMode | undefined, path: string): void {
  if (mode === undefined || modes.includes(mode)) return;
  throw InputError.at('INVALID_NETWORK_MODE', path, `${name} has no mode ${mode}; it has ${modes.join(', ')}`);
}

/** For a request that names no provider: the one of its type, of the settings or of its mode, and else the first. */
export function providerAskedFor(request: MaxPodsRequest, context: ProviderContext): ProviderName {
  const { instanceType, vcpu } = request;
  const { provider: stated = 'NONE', mode = request.networkMode } = context.settings.network ?? {};
  const ofType = instanceType === undefined ? null : providerOfType(instanceType, context);
  if (ofType !== null) return ofType.name;
  if (stated !== 'NONE') return stated;
  if (instanceType !== undefined && vcpu === undefined && new TypeBook(null, context).find(instanceType) === null) {
    throw unknownType(ALL_PROVIDERS, instanceType, 'instanceType', context);
  }
  const wanted = request.networkMode ?? mode;
  const first = ALL_PROVIDERS.find(({ modes }) => wanted === undefined || modes.includes(wanted));
  if (first === undefined) throw new Error(`No provider has the mode ${wanted ?? ''}`);
  return first.name;
}

function typeAskedFor(types: TypeBook, request: MaxPodsRequest): InstanceType | null {
  const { instanceType: name, vcpu, enis, ipsPerEni } = request;
  let type = name === undefined ? null : types.find(name);
  if (vcpu !== undefined && (type === null || type.origin === 'NAME')) {
    type = plainType({ name: name ?? 'an unnamed type', vcpu, memory: type?.memory ?? 0 }, 'SETTINGS');
  }
  if (type === null || (enis ?? ipsPerEni) === undefined) return type;
  return { ...type, enis: enis ?? type.enis, ipsPerEni: ipsPerEni ?? type.ipsPerEni, origin: 'SETTINGS' };
}

/** The settings, with the request's choices in place of theirs. */
function settingsFor(request: MaxPodsRequest, settings: ClusterSettings): ClusterSettings {
  const { network: stated = {} } = settings;
  const network = {
    mode: request.networkMode ?? stated.mode,
    containerCidrs: request.containerCidr === undefined ? stated.containerCidrs : [request.containerCidr],
    nodeCidrs: request.nodeCidr === undefined ? stated.nodeCidrs : [request.nodeCidr],
    nodePodLimit: request.nodePodLimit ?? stated.nodePodLimit,
    maxPods: request.maxPods ?? stated.maxPods,
    serviceLimit: request.serviceLimit ?? stated.serviceLimit,
    singleEni: request.singleEni ?? stated.singleEni,
    staticIp: request.staticIp ?? stated.staticIp,
    customNetworking: request.customNetworking ?? stated.customNetworking,
    vpcCniPodLimits: stated.vpcCniPodLimits,
  };
  return { ...settings, network, kubernetesVersion: request.kubernetesVersion ?? settings.kubernetesVersion };
}

function sentence({ name, arithmetic, source }: Figure): string {
  return `${name}: ${arithmetic} (${source}).`;
}

/** Pod slots and pod IPs of one kind of node. A cluster's settings give the defaults, further types and overrides. */
export function maxPods(name: ProviderName, request: MaxPodsRequest, context: ProviderContext): MaxPodsAnswer {
  const provider = PROVIDERS[name];
  const settings = settingsFor(request, context.settings);
  checkMode(provider, settings.network?.mode, 'networkMode');
  const types = new TypeBook(provider, context);
  const rules = provider.rulesFor([], settings, types);
  const type = typeAskedFor(types, request);
  if (type === null && request.instanceType !== undefined) {
    throw unknownType([provider], request.instanceType, 'instanceType', context);
  }
  const limits = rules.podLimits(type, {});
  if ('unknown' in limits) throw InputError.at('POD_LIMITS_UNKNOWN', 'instanceType', limits.unknown);
  const slots = limits.maxPods.value;
  if (request.maxPods !== undefined && request.maxPods !== slots) {
    const message = `On ${name} with ${rules.mode}, max pods is no choice of a pool's: ${limits.maxPods.arithmetic}`;
    throw InputError.at('INVALID_REQUEST', 'maxPods', message);
  }

  const maxNodes = rules.additionalNodes(slots);
  const reserved = type === null || type.memory === 0 ? null : rules.reservations(type, slots, {});
  const counts = [limits.maxPods, limits.podIps, limits.eniIps, maxNodes].flatMap((figure) => figure ?? []);
  const spare = slots - limits.podIps.value;
  const notes = [
    ...(spare > 0 ? [`The ${spare} further slots serve only hostNetwork pods.`] : []),
    ...(reserved ? [`Reserved as on Kubernetes ${reserved.versions}.`] : []),
  ];
  return {
    provider: name,
    networkMode: rules.mode,
    instanceType: request.instanceType ?? null,
    maxPods: slots,
    podIps: limits.podIps.value,
    hostNetworkSlots: Math.max(0, Math.min(limits.hostNetworkSlots ?? 0, spare)),
    addressResource: limits.addressResource ?? null,
    eniIps: limits.eniIps?.value ?? null,
    maxNodes: maxNodes?.value ?? null,
    allocatableCpu: type && reserved && Math.round((type.vcpu - reserved.reservedCpu.value) * 1000) / 1000,
    allocatableMemory: reserved && Math.max(0, reserved.memoryCapacity.value - reserved.reservedMemory.value),
    reservationVersions: reserved?.versions ?? null,
    fallback: counts.some(({ basis }) => basis === 'FALLBACK'),
    explanation: [...counts.map(sentence), ...notes].join(' '),
    figures: [...counts, ...(reserved ? [reserved.reservedCpu, reserved.memoryCapacity, reserved.reservedMemory] : [])],
  };
}

/** A provider's table with a cluster's additions and prices, by family and then by size. */
export function instanceTypes(
  name: ProviderName,
  filter: InstanceTypeFilter,
  context: ProviderContext,
): InstanceType[] {
  const { search = '', family, architecture, minVcpu = 0, maxVcpu = Infinity, minMemory = 0, minGpus = 0 } = filter;
  const types = new TypeBook(PROVIDERS[name], context);
  const prices = new PriceBook(types, context.settings);
  return types
    .names()
    .flatMap((typeName) => types.find(typeName) ?? [])
    .filter((type) => type.name.toLowerCase().includes(search.toLowerCase()))
    .filter((type) => family === undefined || type.family.toLowerCase() === family.toLowerCase())
    .filter((type) => architecture === undefined || type.architecture === architecture)
    .filter((type) => type.vcpu >= minVcpu && type.vcpu <= maxVcpu && type.memory >= minMemory && type.gpus >= minGpus)
    .sort((a, b) => compareText(a.family, b.family) || a.vcpu - b.vcpu || a.memory - b.memory)
    .map((type) => {
      const price = prices.ofType(type.name, null, 'on-demand');
      return { ...type, hourlyPrice: price?.hourly ?? null, priceSource: price?.source ?? null };
    });
}
