import type { AddNodes } from '../contract/changes.js';
import type { ClusterSettings } from '../contract/settings.js';
import { InputError } from '../base/input-error.js';
import type { Labels, NodeObject } from '../kubernetes/index.js';
import { milli } from '../base/quantity.js';
import { blueprintOfNode, blueprintOfType, KUBELET_MAX_PODS, resolveType, type Blueprint } from './blueprint.js';
import { commonest, HOSTNAME_LABEL, instanceTypeOf, isControlPlane, ZONE_LABEL } from './node-facts.js';
import { nodePoolsOf, PLANNED_POOL_LABEL, POOL_LABELS, selectorOf, type NodePool } from './pools.js';
import { isServerless } from './registry.js';
import { GIB } from './type-table.js';
import { inZone, spreadOver, withoutZone, zonesOf } from './zones.js';

/** The most nodes that one change may add. It also sets the width of the numbers in their names. */
export const MAX_NEW_NODES = 5000;

/** Labels that a new machine gets from where it is, whatever its pool or type. */
const AMBIENT_LABEL =
  /\/region$|^beta\.kubernetes\.io\/(instance-type|arch)$|^tke\.cloud\.tencent\.com\/cbs-mountable$/;

interface Model {
  readonly name: string;
  readonly blueprint: Blueprint;
  /** The zones to spread over, and the nodes that count as being in them already. */
  readonly zones: readonly string[];
  readonly members: readonly NodeObject[];
}

/** The nodes that `addNodes` adds, without their DaemonSet pods. Paths in errors are relative to the change. */
export function nodeModels(spec: AddNodes, nodes: readonly NodeObject[], settings: ClusterSettings): NodeObject[] {
  if (spec.count > MAX_NEW_NODES) {
    throw InputError.at('INVALID_CHANGE', 'count', `One change may add at most ${MAX_NEW_NODES} nodes`);
  }
  const model = modelOf(spec, nodes, settings);
  const pinned = spec.labels?.[ZONE_LABEL];
  const zones = pinned === undefined ? model.zones : [pinned];
  const { labels, taints } = model.blueprint;
  const labelsByZone = new Map(zones.map((zone) => [zone, inZone(labels, zone, nodes)]));
  const chosen = zones.length === 0 ? [] : spreadOver(zones, model.members, spec.count);
  return freeNames(model.name, spec.count, nodes).map((name, index) =>
    nodeFrom(name, {
      ...model.blueprint,
      labels: { ...(labelsByZone.get(chosen[index] ?? '') ?? labels), ...spec.labels },
      taints: spec.taints ?? taints,
    }),
  );
}

/** The zones over which the new nodes are spread; none where their zone is fixed or they have none. */
export function zonesOfNewNodes(
  spec: Omit<AddNodes, 'count'>,
  nodes: readonly NodeObject[],
  settings: ClusterSettings,
): readonly string[] {
  return spec.labels?.[ZONE_LABEL] === undefined ? modelOf(spec, nodes, settings).zones : [];
}

function modelOf(spec: Omit<AddNodes, 'count'>, nodes: readonly NodeObject[], settings: ClusterSettings): Model {
  const { like, pool, instanceType } = spec;
  if ([like, pool, instanceType].filter((source) => source !== undefined).length === 1) {
    if (like !== undefined) return modelLike(like, nodes);
    if (pool !== undefined) return modelOfPool(pool, nodes, settings);
    if (instanceType !== undefined) return modelOfType(instanceType, nodes, settings);
  }
  throw InputError.at('INVALID_CHANGE', '', 'Give exactly one of like, pool and instanceType');
}

function modelLike(name: string, nodes: readonly NodeObject[]): Model {
  const node = nodes.find(({ metadata }) => metadata.name === name);
  if (node === undefined) throw InputError.at('NODE_NOT_FOUND', 'like', `The snapshot has no node "${name}"`);
  return { name, blueprint: blueprintOfNode(node), zones: [], members: [] };
}

function modelOfType(name: string, nodes: readonly NodeObject[], settings: ClusterSettings): Model {
  const workers = workersOf(nodes);
  const type = resolveType(name, nodes, settings, 'instanceType');
  const blueprint = blueprintOfType(type, bareBlueprint(workers), 'instanceType');
  return { name, blueprint, zones: zonesOf(workers), members: workers };
}

function modelOfPool(name: string, nodes: readonly NodeObject[], settings: ClusterSettings): Model {
  const pools = nodePoolsOf(nodes, settings);
  const pool = pools.find((candidate) => candidate.name === name);
  if (pool === undefined) {
    const known = pools.length === 0 ? 'no pools' : `the pools ${pools.map((other) => other.name).join(', ')}`;
    throw InputError.at('POOL_NOT_FOUND', 'pool', `There is no pool "${name}"; the cluster has ${known}`);
  }
  const { instanceType, allocatable, labels, taints, zones } = pool.template ?? {};
  const typical = typicalNode(pool.nodes);
  if (typical === undefined && instanceType === undefined && !(allocatable?.['cpu'] && allocatable['memory'])) {
    const needs = 'an instanceType, or allocatable cpu and memory';
    throw InputError.at(
      'POOL_HAS_NO_TEMPLATE',
      'pool',
      `The pool "${name}" has no nodes, so its template needs ${needs}`,
    );
  }
  let blueprint = typical === undefined ? bareBlueprint(workersOf(nodes)) : blueprintOfNode(typical);
  if (instanceType !== undefined && (typical === undefined || instanceTypeOf(typical) !== instanceType)) {
    blueprint = blueprintOfType(resolveType(instanceType, nodes, settings, 'pool'), blueprint, 'pool');
  }
  const ownLabels = { ...(typical === undefined ? membershipLabels(pool, nodes) : {}), ...labels };
  const pinned = ownLabels[ZONE_LABEL];
  return {
    name,
    blueprint: {
      ...blueprint,
      labels: { ...withoutZone(blueprint.labels), ...ownLabels },
      taints: taints ?? blueprint.taints,
      capacity: { ...blueprint.capacity, ...allocatable },
      allocatable: { ...blueprint.allocatable, ...allocatable },
    },
    zones: zones ?? (pinned === undefined ? zonesOf(typical === undefined ? workersOf(nodes) : pool.nodes) : [pinned]),
    members: pool.nodes,
  };
}

function workersOf(nodes: readonly NodeObject[]): NodeObject[] {
  return nodes.filter((node) => !isServerless(node) && !isControlPlane(node));
}

/** Nodes with the same key would be copied to the same effect. Memory is rounded: it varies by a few KiB. */
export function kindOfNode(node: NodeObject): string {
  const { labels, taints, allocatable } = blueprintOfNode(node);
  const size = Object.entries(allocatable).filter(([resource]) => !/memory|storage/.test(resource));
  const gib = Math.round(Number(milli(allocatable['memory']) / 1000n) / GIB);
  return JSON.stringify([Object.entries(withoutZone(labels)).sort(), taints, size.sort(), gib]);
}

/** One of the commonest kind, so that a label or taint that was set on one node by hand is not copied. */
function typicalNode(nodes: readonly NodeObject[]): NodeObject | undefined {
  const kinds = nodes.map(kindOfNode);
  return nodes[kinds.indexOf(commonest(kinds) ?? '')];
}

/** What any new machine in this cluster would have, before it has a size. */
function bareBlueprint([neighbour]: readonly NodeObject[]): Blueprint {
  const { labels = {}, capacity = {}, allocatable = {}, ...rest } = neighbour ? blueprintOfNode(neighbour) : {};
  const sizeless = (resources: Labels): Labels => ({
    ...Object.fromEntries(Object.entries(resources).filter(([resource]) => resource === 'ephemeral-storage')),
    pods: resources['pods'] ?? String(KUBELET_MAX_PODS),
  });
  return {
    ...rest,
    labels: {
      ...Object.fromEntries(Object.entries(labels).filter(([key]) => AMBIENT_LABEL.test(key))),
      'kubernetes.io/os': 'linux',
      'kubernetes.io/arch': labels['kubernetes.io/arch'] ?? 'amd64',
    },
    taints: [],
    capacity: sizeless(capacity),
    allocatable: sizeless(allocatable),
  };
}

/** The labels that put a node into a pool that has none to copy them from. */
function membershipLabels(pool: NodePool, nodes: readonly NodeObject[]): Labels {
  const selector = selectorOf(pool);
  if (selector === null) {
    const key = POOL_LABELS.find((label) => nodes.some(({ metadata }) => label in (metadata.labels ?? {})));
    return { [key ?? PLANNED_POOL_LABEL]: pool.name };
  }
  const wanted = selector.matchExpressions?.filter(({ operator }) => operator === 'In' || operator === 'Exists') ?? [];
  return { ...selector.matchLabels, ...Object.fromEntries(wanted.map(({ key, values }) => [key, values?.[0] ?? ''])) };
}

function freeNames(model: string, count: number, nodes: readonly NodeObject[]): string[] {
  const stem = model
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 50)
    .replace(/^-|-$/g, '');
  const taken = new Set(nodes.flatMap(({ metadata }) => [metadata.name, metadata.labels?.[HOSTNAME_LABEL]]));
  const names: string[] = [];
  for (let number = 1; names.length < count; number++) {
    const name = `new-${stem}-${String(number).padStart(String(MAX_NEW_NODES).length, '0')}`;
    if (!taken.has(name)) names.push(name);
  }
  return names;
}

function nodeFrom(name: string, blueprint: Blueprint): NodeObject {
  const { labels, taints, providerID, podCIDR, capacity, allocatable, kubeletVersion } = blueprint;
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { ...labels, [HOSTNAME_LABEL]: name } },
    spec: { taints, providerID, podCIDR },
    status: { capacity, allocatable, conditions: [{ type: 'Ready', status: 'True' }], nodeInfo: { kubeletVersion } },
  };
}
