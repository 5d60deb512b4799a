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
import { InputError } from '../base/input-error.js';
import { findType } from './find-type.js';
import type { Provider } from './provider.js';
import { PROVIDERS } from './registry.js';
import { plainType } from './type-table.js';

export function checkMode({ name, modes }: Provider, mode: NetworkMode | undefined, path: string): void {
  if (mode === undefined || modes.includes(mode)) return;
  throw InputError.at('INVALID_NETWORK_MODE', path, `${name} has no mode ${mode}; it has ${modes.join(', ')}`);
}

export function unknownType(providers: readonly Provider[], name: string, path: string): InputError {
  const names = providers.flatMap((provider) => [...provider.instanceTypes().keys()]);
  const meant = names.find((known) => known.toLowerCase() === name.trim().toLowerCase());
  const advice = meant === undefined ? "add it to instanceTypes in the cluster's settings" : `did you mean ${meant}?`;
  return InputError.at('INSTANCE_TYPE_NOT_FOUND', path, `The instance type "${name}" is not known; ${advice}`);
}

function typeAskedFor(provider: Provider, request: MaxPodsRequest, settings: ClusterSettings): InstanceType | null {
  const { instanceType: name, vcpu } = request;
  const known = name === undefined ? null : findType(provider, name, settings);
  if (vcpu !== undefined && (known === null || known.origin === 'NAME')) {
    return plainType(name ?? 'an unnamed type', vcpu, known?.memory ?? 0, 'SETTINGS');
  }
  if (name !== undefined && known === null) throw unknownType([provider], name, 'instanceType');
  return known;
}

function sentence({ name, arithmetic, source }: Figure): string {
  return `${name}: ${arithmetic} (${source}).`;
}

/** Pod slots and pod IPs of one kind of node. A cluster's settings give the defaults, further types and overrides. */
export function maxPods(name: ProviderName, request: MaxPodsRequest, settings: ClusterSettings = {}): MaxPodsAnswer {
  const provider = PROVIDERS[name];
  const { network: stated = {} } = settings;
  const network = {
    mode: request.networkMode ?? stated.mode,
    containerCidrs: request.containerCidr === undefined ? stated.containerCidrs : [request.containerCidr],
    nodePodLimit: request.nodePodLimit ?? stated.nodePodLimit,
    serviceLimit: request.serviceLimit ?? stated.serviceLimit,
    singleEni: request.singleEni ?? stated.singleEni,
    staticIp: request.staticIp ?? stated.staticIp,
    customNetworking: request.customNetworking ?? stated.customNetworking,
    vpcCniPodLimits: stated.vpcCniPodLimits,
  };
  checkMode(provider, network.mode, 'networkMode');
  const rules = provider.rulesFor([], { ...settings, network });
  const type = typeAskedFor(provider, request, settings);
  const limits = rules.podLimits(type);
  if ('unknown' in limits) throw InputError.at('POD_LIMITS_UNKNOWN', 'instanceType', limits.unknown);

  const maxNodes = rules.additionalNodes();
  const reserved = type === null || type.memory === 0 ? null : rules.reservations(type, limits.maxPods.value);
  const counts = [limits.maxPods, limits.podIps, limits.eniIps, maxNodes].flatMap((figure) => figure ?? []);
  const gap =
    limits.maxPods.value > limits.podIps.value
      ? [`The ${limits.maxPods.value - limits.podIps.value} further slots serve only hostNetwork pods.`]
      : [];
  return {
    provider: name,
    networkMode: rules.mode,
    instanceType: request.instanceType ?? null,
    maxPods: limits.maxPods.value,
    podIps: limits.podIps.value,
    eniIps: limits.eniIps?.value ?? null,
    maxNodes: maxNodes?.value ?? null,
    allocatableCpu: type && reserved && Math.round((type.vcpu - reserved.reservedCpu.value) * 1000) / 1000,
    allocatableMemory: reserved && Math.max(0, reserved.memoryCapacity.value - reserved.reservedMemory.value),
    fallback: counts.some(({ basis }) => basis === 'FALLBACK'),
    explanation: [...counts.map(sentence), ...gap].join(' '),
    figures: [...counts, ...(reserved ? [reserved.reservedCpu, reserved.memoryCapacity, reserved.reservedMemory] : [])],
  };
}

/** A provider's table with a cluster's additions, by family and then by size. */
export function instanceTypes(
  name: ProviderName,
  filter: InstanceTypeFilter,
  settings: ClusterSettings = {},
): InstanceType[] {
  const provider = PROVIDERS[name];
  const { search = '', family, architecture, minVcpu = 0, maxVcpu = Infinity, minMemory = 0, minGpus = 0 } = filter;
  const names = new Set([
    ...provider.instanceTypes().keys(),
    ...(settings.instanceTypes ?? []).map((type) => type.name),
  ]);
  return [...names]
    .flatMap((typeName) => findType(provider, typeName, settings) ?? [])
    .filter((type) => type.name.toLowerCase().includes(search.toLowerCase()))
    .filter((type) => family === undefined || type.family.toLowerCase() === family.toLowerCase())
    .filter((type) => architecture === undefined || type.architecture === architecture)
    .filter((type) => type.vcpu >= minVcpu && type.vcpu <= maxVcpu && type.memory >= minMemory && type.gpus >= minGpus)
    .sort(
      (a, b) => Number(a.family > b.family) - Number(a.family < b.family) || a.vcpu - b.vcpu || a.memory - b.memory,
    );
}
