import { HOSTNAME } from '../kubernetes/labels.js';
import { milli } from '../base/quantity.js';
import type { Labels, NodeObject, ResourceList, Taint } from '../kubernetes/index.js';
import { GIB } from './instance-type.js';
import {
  addressesIn,
  ARCH_LABEL,
  commonest,
  KARPENTER_POOL_LABEL,
  OS_LABEL,
  pick,
  podCidrsOf,
  unassignedCidr,
} from './node-facts.js';
import { marksOf } from './registry.js';
import { withoutZone } from './zones.js';

/** A node with no name or history. */
export interface Blueprint {
  readonly labels: Labels;
  readonly annotations?: Labels;
  readonly taints: readonly Taint[];
  readonly capacity: ResourceList;
  readonly allocatable: ResourceList;
  /** Only its scheme, which names the provider and no machine. */
  readonly providerID?: string;
  readonly podCIDR?: string;
  readonly kubeletVersion?: string;
  readonly declaredFeatures?: readonly string[];
}

export const KUBELET_MAX_PODS = 110;
export const DISK = 'ephemeral-storage';

const IDENTITY_LABELS = new Set([HOSTNAME, ...marksOf(({ identity }) => identity)]);
const SIZE_ANNOTATIONS = new Set(marksOf(({ sizeAnnotations }) => sizeAnnotations));
const AMBIENT_LABELS = new Set([
  'beta.kubernetes.io/instance-type',
  'beta.kubernetes.io/arch',
  ...marksOf(({ ambient }) => ambient),
]);

/** Taints that tell of one node's state: its conditions, its start-up, or its coming removal. */
const TRANSIENT_TAINTS = [
  /^node\.(cloudprovider\.)?kubernetes\.io\//,
  /ClusterAutoscaler$|-taint\.cluster-autoscaler\.kubernetes\.io\//,
  /^karpenter\.sh\/(disrupted|disruption|unregistered)$/,
  /\/agent-not-ready$/,
  ...marksOf(({ transientTaints }) => transientTaints),
];

export const isTransientTaint = ({ key }: Taint): boolean => TRANSIENT_TAINTS.some((pattern) => pattern.test(key));

export function blueprintOfNode(node: NodeObject): Blueprint {
  const { metadata, spec, status } = node;
  const [cidr] = podCidrsOf(node);
  return {
    labels: pick(metadata.labels, (key) => !IDENTITY_LABELS.has(key)),
    annotations: metadata.annotations && pick(metadata.annotations, (key) => SIZE_ANNOTATIONS.has(key)),
    taints: spec?.taints?.filter((taint) => !isTransientTaint(taint)) ?? [],
    capacity: status?.capacity ?? status?.allocatable ?? {},
    allocatable: status?.allocatable ?? status?.capacity ?? {},
    providerID: /^[\w-]+:\/\//.exec(spec?.providerID ?? '')?.[0],
    podCIDR: cidr === undefined ? undefined : unassignedCidr(addressesIn(cidr)),
    kubeletVersion: status?.nodeInfo?.kubeletVersion,
    declaredFeatures: status?.declaredFeatures,
  };
}

/** What any new machine beside this one would have, before it has a size or a pool. */
export function bareBlueprint(neighbour: NodeObject | undefined): Blueprint {
  const { labels, capacity = {}, allocatable = {}, annotations, ...rest } = neighbour ? blueprintOfNode(neighbour) : {};
  const sizeless = (resources: ResourceList): ResourceList => ({
    ...pick(resources, (resource) => resource === DISK),
    pods: resources['pods'] ?? String(KUBELET_MAX_PODS),
  });
  return {
    ...rest,
    labels: {
      ...pick(labels, (key) => key.endsWith('/region') || AMBIENT_LABELS.has(key)),
      [OS_LABEL]: 'linux',
      [ARCH_LABEL]: labels?.[ARCH_LABEL] ?? 'amd64',
    },
    taints: [],
    capacity: sizeless(capacity),
    allocatable: sizeless(allocatable),
  };
}

export function isKarpenters({ labels }: Pick<Blueprint, 'labels'>): boolean {
  return KARPENTER_POOL_LABEL in labels;
}

/** Nodes with the same key would be copied to the same effect. */
export function kindOfNode(node: NodeObject): string {
  const { labels, taints, declaredFeatures } = blueprintOfNode(node);
  return JSON.stringify([Object.entries(withoutZone(labels)).sort(), taints, sizeOfNode(node), declaredFeatures]);
}

/** Nodes with the same key have the same room. Memory is rounded: it varies by a few KiB. */
export function sizeOfNode({ status }: NodeObject): string {
  const allocatable = status?.allocatable ?? status?.capacity ?? {};
  const counted = Object.entries(allocatable).filter(([resource]) => !/memory|storage/.test(resource));
  return `${counted.sort().join()} ${Math.round(Number(milli(allocatable['memory']) / 1000n) / GIB)}`;
}

/** One of the commonest kind, so that a label or taint that was set on one node by hand is not copied. */
export function typicalNode(nodes: readonly NodeObject[], kindOf = kindOfNode): NodeObject | undefined {
  const kinds = nodes.map(kindOf);
  return nodes[kinds.indexOf(commonest(kinds) ?? '')];
}

export function nodeFrom(name: string, blueprint: Blueprint): NodeObject {
  const { labels, annotations, taints, providerID, podCIDR, capacity, allocatable } = blueprint;
  const { kubeletVersion, declaredFeatures } = blueprint;
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { ...labels, [HOSTNAME]: name }, annotations },
    spec: { taints, providerID, podCIDR },
    status: {
      capacity,
      allocatable,
      conditions: [{ type: 'Ready', status: 'True' }],
      nodeInfo: { kubeletVersion },
      declaredFeatures,
    },
  };
}
