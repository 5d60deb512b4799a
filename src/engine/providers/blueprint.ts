import type { InstanceType } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import { InputError } from '../base/input-error.js';
import type { Labels, NodeObject, ResourceList, Taint } from '../kubernetes/index.js';
import { detectProvider } from './detect.js';
import { findType } from './find-type.js';
import { unknownType } from './max-pods.js';
import { addressesIn, HOSTNAME_LABEL, INSTANCE_TYPE_LABEL, podCidrsOf, unassignedCidr } from './node-facts.js';
import type { NodeTraits, ProviderRules } from './provider.js';
import { ALL_PROVIDERS } from './registry.js';

/** A node with no name or history. */
export interface Blueprint {
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly capacity: ResourceList;
  readonly allocatable: ResourceList;
  /** Only its scheme, which names the provider and no machine. */
  readonly providerID?: string;
  readonly podCIDR?: string;
  readonly kubeletVersion?: string;
}

export const KUBELET_MAX_PODS = 110;
const DISK = 'ephemeral-storage';
/** For a cluster whose nodes show no disk: 50 GiB, less the 10% at which the kubelet evicts. */
const DEFAULT_DISK = { capacity: '50Gi', allocatable: '45Gi' };

const IDENTITY_LABELS = new Set([HOSTNAME_LABEL, ...ALL_PROVIDERS.flatMap(({ identityLabels }) => identityLabels)]);

/** Taints that tell of one node's state: its conditions, its start-up, or its coming removal. */
const TRANSIENT_TAINTS = [
  /^node\.(cloudprovider\.)?kubernetes\.io\//,
  /ClusterAutoscaler$|-taint\.cluster-autoscaler\.kubernetes\.io\//,
  /^karpenter\.sh\/(disrupted|disruption|unregistered)$/,
  /^aws-node-termination-handler\//,
  /^tke\.cloud\.tencent\.com\/(uninitialized|.*-unavailable)$/,
  /\/agent-not-ready$/,
];

export function blueprintOfNode(node: NodeObject): Blueprint {
  const { metadata, spec, status } = node;
  const [cidr] = podCidrsOf(node);
  return {
    labels: Object.fromEntries(Object.entries(metadata.labels ?? {}).filter(([key]) => !IDENTITY_LABELS.has(key))),
    taints: spec?.taints?.filter(({ key }) => !TRANSIENT_TAINTS.some((pattern) => pattern.test(key))) ?? [],
    capacity: status?.capacity ?? status?.allocatable ?? {},
    allocatable: status?.allocatable ?? status?.capacity ?? {},
    providerID: /^[\w-]+:\/\//.exec(spec?.providerID ?? '')?.[0],
    podCIDR: cidr === undefined ? undefined : unassignedCidr(addressesIn(cidr)),
    kubeletVersion: status?.nodeInfo?.kubeletVersion,
  };
}

export interface ResolvedType {
  readonly type: InstanceType;
  readonly rules: ProviderRules | null;
}

/** In a cluster that shows no provider, a type from any table brings its provider's rules. */
export function resolveType(
  name: string,
  nodes: readonly NodeObject[],
  settings: ClusterSettings,
  path: string,
): ResolvedType {
  const detected = detectProvider(nodes, settings);
  const providers = detected === null ? ALL_PROVIDERS : [detected.provider];
  const provider = providers.find((candidate) => findType(candidate, name, {}) !== null) ?? null;
  const type = findType(provider, name, settings);
  if (type === null) throw unknownType(providers, name, path);
  return { type, rules: detected?.rules ?? provider?.rulesFor([], settings) ?? null };
}

/** `base` gives what a type leaves open: the disk, the kubelet's version, and the labels and taints of its place. */
export function blueprintOfType({ type, rules }: ResolvedType, base: Blueprint, path: string): Blueprint {
  const limits = rules?.podLimits(type);
  if (limits !== undefined && 'unknown' in limits) throw InputError.at('POD_LIMITS_UNKNOWN', path, limits.unknown);
  const maxPods = limits?.maxPods.value ?? KUBELET_MAX_PODS;
  const reserved = rules?.reservations(type, maxPods);
  const { resources, ...traits }: Partial<NodeTraits> = rules?.traits(type) ?? {};
  const memory = reserved?.memoryCapacity.value ?? Math.floor(type.memory);
  // A slice of a GPU appears to the kubelet as a whole one.
  const gpus = type.gpuResource === null || type.gpus === 0 ? {} : { [type.gpuResource]: String(Math.ceil(type.gpus)) };
  const unreserved = { pods: String(maxPods), ...gpus, ...resources };
  return {
    ...base,
    ...traits,
    labels: { ...base.labels, ...labelsOfType(type, base.labels) },
    capacity: {
      cpu: String(type.vcpu),
      memory: String(memory),
      [DISK]: base.capacity[DISK] ?? DEFAULT_DISK.capacity,
      ...unreserved,
    },
    allocatable: {
      cpu: `${Math.round((type.vcpu - (reserved?.reservedCpu.value ?? 0)) * 1000)}m`,
      memory: String(Math.max(0, memory - (reserved?.reservedMemory.value ?? 0))),
      [DISK]: base.allocatable[DISK] ?? DEFAULT_DISK.allocatable,
      ...unreserved,
    },
  };
}

function labelsOfType(type: InstanceType, present: Labels): Labels {
  const older = { 'beta.kubernetes.io/instance-type': type.name, 'beta.kubernetes.io/arch': type.architecture };
  return {
    [INSTANCE_TYPE_LABEL]: type.name,
    'kubernetes.io/arch': type.architecture,
    ...Object.fromEntries(Object.entries(older).filter(([key]) => key in present)),
  };
}
