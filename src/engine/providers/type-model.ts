import { groupBy } from '../base/collections.js';
import { InputError } from '../base/input-error.js';
import { formatOf, formatQuantity, milli } from '../base/quantity.js';
import type { InstanceType } from '../contract/providers.js';
import type { Labels, NodeObject, ResourceList } from '../kubernetes/index.js';
import {
  type Blueprint,
  blueprintOfNode,
  DISK,
  isKarpenters,
  KUBELET_MAX_PODS,
  sizeOfNode,
  typicalNode,
} from './blueprint.js';
import { detectProvider, providerOfType } from './detect.js';
import { plainType, sizeShownBy } from './instance-type.js';
import { capacityOf, instanceTypeOf, OS_LABEL, pick } from './node-facts.js';
import { poolOf } from './pools.js';
import type { NodeTraits, PoolTraits, ProviderContext, ProviderRules, UnknownLimits } from './provider.js';
import { ALL_PROVIDERS, isServerless, marksOf } from './registry.js';
import { TypeBook } from './type-book.js';
import { unknownType } from './unknown-type.js';

/** For a cluster whose nodes show no disk: 50 GiB, less the 10% at which the kubelet evicts. */
const DEFAULT_DISK = { capacity: '50Gi', allocatable: '45Gi' };

/** Labels that describe the hardware, and so do not outlive a change of type. */
const TYPE_LABELS = [
  /^feature\.node\.kubernetes\.io\/|^nvidia\.com\/(gpu|cuda|mig)/,
  ...marksOf(({ ofType }) => ofType),
];
const followsType = (key: string): boolean => TYPE_LABELS.some((pattern) => pattern.test(key));

export interface TypedBlueprint extends Blueprint {
  /** What its size rests on. NOMINAL is the type's size with nothing reserved. */
  readonly basis: 'SETTINGS' | 'NODES' | 'PROVIDER' | 'NOMINAL';
}

type Size = Omit<TypedBlueprint, 'taints' | 'kubeletVersion' | 'declaredFeatures'>;

/** Works out what a new node of a type looks like: by the settings, its present nodes, or the provider's rules. */
export class TypeModels {
  private readonly present: ReadonlyMap<string | null, readonly NodeObject[]>;

  constructor(
    readonly types: TypeBook,
    private readonly rules: ProviderRules | null,
    nodes: readonly NodeObject[],
    private readonly context: ProviderContext,
  ) {
    this.present = groupBy(
      nodes.filter((node) => !isServerless(node)),
      instanceTypeOf,
    );
  }

  /** In a cluster that shows no provider, a type from any table brings its provider's rules. */
  static of(nodes: readonly NodeObject[], context: ProviderContext, typeName?: string): TypeModels {
    const detected = detectProvider(nodes, context);
    if (detected !== null) return new TypeModels(detected.types, detected.rules, nodes, context);
    const provider = typeName === undefined ? null : providerOfType(typeName, context);
    const types = new TypeBook(provider, context);
    return new TypeModels(types, provider?.rulesFor([], context.settings, types) ?? null, nodes, context);
  }

  /** A type that only the nodes know is known too, and they are surer than its name. */
  find(name: string): InstanceType | null {
    const known = this.types.find(name);
    const [node] = this.present.get(name) ?? [];
    if (node === undefined || (known !== null && known.origin !== 'NAME')) return known;
    const shown = sizeShownBy(blueprintOfNode(node).capacity, node.metadata.labels);
    const { vcpu = 0, memory = 0, architecture = 'amd64' } = shown;
    return plainType({ ...known, ...shown, name, vcpu, memory, architecture }, 'NODES');
  }

  /** The base, on another type. `path` names the request field, for errors. */
  require(name: string, base: Blueprint, path: string): TypedBlueprint & { readonly type: InstanceType } {
    const type = this.find(name);
    const { provider } = this.types;
    if (type === null) throw unknownType(provider ? [provider] : ALL_PROVIDERS, name, path, this.context);
    const size = this.sizeOf(type, base);
    if ('unknown' in size) throw InputError.at('POD_LIMITS_UNKNOWN', path, size.unknown);
    return {
      ...base,
      ...size,
      type,
      labels: { ...this.relabelled(type, base), ...size.labels, ...this.types.ownLabels(type) },
    };
  }

  /** `base` gives what a type leaves open: the disk, and the pool. */
  sizeOf(type: InstanceType, base: Blueprint, maxPods?: number): Size | UnknownLimits {
    const pool = { labels: base.labels, maxPods };
    const { capacity, allocatable } = this.types.entry(type.name) ?? {};
    const modelled = this.sizeByRules(type, pool);
    const twin = this.twinOf(type, pool, modelled);
    const isStated = (capacity ?? allocatable) !== undefined;
    const size = twin ? sizeOfTwin(twin) : 'unknown' in modelled && isStated ? nominalSize(type, maxPods) : modelled;
    if ('unknown' in size) return size;

    const disk = (side: 'capacity' | 'allocatable'): ResourceList => ({
      [DISK]: base[side][DISK] ?? size[side][DISK] ?? DEFAULT_DISK[side],
    });
    const slots: ResourceList = maxPods === undefined ? {} : { pods: String(maxPods) };
    const unreserved = size.basis === 'NOMINAL' ? capacity : withReservations(capacity, size);
    return {
      providerID: this.types.provider?.marks.plannedId ?? base.providerID,
      podCIDR: size.basis === 'NOMINAL' ? base.podCIDR : size.podCIDR,
      annotations: size.annotations,
      basis: allocatable?.['memory'] === undefined ? size.basis : 'SETTINGS',
      labels: size.labels,
      capacity: { ...size.capacity, ...disk('capacity'), ...allocatable, ...capacity, ...slots },
      allocatable: { ...size.allocatable, ...disk('allocatable'), ...unreserved, ...allocatable, ...slots },
    };
  }

  /** The base's labels, with those that told of its own type made anew. Only Karpenter's nodes have them all. */
  private relabelled(type: InstanceType, base: Blueprint): Labels {
    const older = { 'beta.kubernetes.io/instance-type': type.name, 'beta.kubernetes.io/arch': type.architecture };
    return {
      ...pick(base.labels, (key) => !followsType(key)),
      ...pick(older, (key) => key in base.labels),
      ...pick(this.types.derivedLabels(type), (key) => key in base.labels || isKarpenters(base)),
    };
  }

  /** A node of another pool will do unless it differs in what is a pool's choice: its system, slots and added GPUs. */
  private twinOf(type: InstanceType, pool: PoolTraits, modelled: Size | UnknownLimits): NodeObject | undefined {
    const all = this.present.get(type.name);
    if (all === undefined) return undefined;
    const { settings } = this.context;
    const systemOf = (labels: Labels | undefined): string => labels?.[OS_LABEL] ?? 'linux';
    const alike = all.filter(
      (node) =>
        systemOf(node.metadata.labels) === systemOf(pool.labels) &&
        (pool.maxPods === undefined || pool.maxPods === capacityOf(node, 'pods')),
    );
    const name = poolOf({ metadata: pool }, settings);
    const isBound = name !== null && !('unknown' in modelled) && modelled.basis === 'PROVIDER';
    const others = alike.filter(
      (node) =>
        (!isBound || modelled.capacity['pods'] === String(capacityOf(node, 'pods'))) &&
        (type.gpus > 0 || !sizeShownBy(node.status?.capacity ?? {}, {}).gpus),
    );
    const members = alike.filter((node) => name !== null && poolOf(node, settings) === name);
    return typicalNode(members.length > 0 ? members : others, sizeOfNode);
  }

  private sizeByRules(type: InstanceType, pool: PoolTraits): Size | UnknownLimits {
    if (this.rules === null) return nominalSize(type, pool.maxPods);
    const limits = this.rules.podLimits(type, pool);
    if ('unknown' in limits) return limits;
    const maxPods = pool.maxPods ?? limits.maxPods.value;
    const { memoryCapacity, reservedCpu, reservedMemory } = this.rules.reservations(type, maxPods, pool);
    const { resources, ...traits }: NodeTraits = this.rules.traits(type, maxPods);
    const capacity = { ...nominalSize(type, maxPods).capacity, ...resources, memory: String(memoryCapacity.value) };
    const allocatable = {
      ...capacity,
      cpu: `${Math.round((type.vcpu - reservedCpu.value) * 1000)}m`,
      memory: String(Math.max(0, memoryCapacity.value - reservedMemory.value)),
    };
    return { ...traits, labels: {}, capacity, allocatable, basis: 'PROVIDER' };
  }
}

function nominalSize({ vcpu, memory, gpus, gpuResource }: InstanceType, maxPods = KUBELET_MAX_PODS): Size {
  const capacity = {
    cpu: String(vcpu),
    memory: String(Math.floor(memory)),
    pods: String(maxPods),
    // A slice of a GPU appears to the kubelet as a whole one.
    ...(gpuResource !== null && gpus > 0 && { [gpuResource]: String(Math.ceil(gpus)) }),
  };
  return { labels: {}, capacity, allocatable: capacity, basis: 'NOMINAL' };
}

function sizeOfTwin(twin: NodeObject): Size {
  const { labels, taints, kubeletVersion, declaredFeatures, ...size } = blueprintOfNode(twin);
  return { ...size, labels: pick(labels, followsType), basis: 'NODES' };
}

/** A stated capacity, less what the model reserves: 16Gi, where the model has 15Gi and leaves 14Gi, gives 15Gi. */
function withReservations(stated: ResourceList | undefined, model: Size): ResourceList {
  return Object.fromEntries(
    Object.entries(stated ?? {}).map(([name, quantity]) => {
      const left = milli(quantity) - milli(model.capacity[name]) + milli(model.allocatable[name]);
      return [name, formatQuantity(left > 0n ? left : 0n, formatOf(quantity))];
    }),
  );
}
