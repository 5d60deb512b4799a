import { HOSTNAME } from '../kubernetes/labels.js';
import { InputError } from '../base/input-error.js';
import type { AddNodes } from '../contract/changes.js';
import type { Warning } from '../contract/common.js';
import type { Labels, NodeObject } from '../kubernetes/index.js';
import { bareBlueprint, type Blueprint, blueprintOfNode, nodeFrom, typicalNode } from './blueprint.js';
import { caveatOfType } from './new-node-caveats.js';
import { instanceTypeOf, isControlPlane, ZONE_LABEL } from './node-facts.js';
import { nodePoolsOf, PLANNED_POOL_LABEL, POOL_LABELS, selectorOf, type NodePool } from './pools.js';
import type { ProviderContext } from './provider.js';
import { isServerless } from './registry.js';
import { TypeModels } from './type-model.js';
import { inZone, spreadOver, withoutZone, zonesOf } from './zones.js';

/** The most nodes that one change may add. It also sets the width of the numbers in their names. */
export const MAX_NEW_NODES = 5000;

type Source = Omit<AddNodes, 'count'>;

export interface NodeModel {
  readonly name: string;
  readonly blueprint: Blueprint;
  /** The zones to spread over, and the nodes that count as being in them already. */
  readonly zones: readonly string[];
  readonly members: readonly NodeObject[];
  /** What is in doubt about its size. */
  readonly caveat?: Warning | null;
}

/** The nodes that `addNodes` adds, without their DaemonSet pods. Paths in errors are relative to the change. */
export function nodeModels(spec: AddNodes, nodes: readonly NodeObject[], context: ProviderContext): NodeObject[] {
  return nodesOfModel(modelOf(spec, nodes, context), spec.count, nodes);
}

/** `nodes` are those whose names are taken, and which show how each zone is labelled. */
export function nodesOfModel(model: NodeModel, count: number, nodes: readonly NodeObject[]): NodeObject[] {
  if (count > MAX_NEW_NODES) {
    throw InputError.at('INVALID_CHANGE', 'count', `One change may add at most ${MAX_NEW_NODES} nodes`);
  }
  const { blueprint, zones, members } = model;
  const labelsByZone = new Map(zones.map((zone) => [zone, inZone(blueprint.labels, zone, nodes)]));
  const chosen = zones.length === 0 ? [] : spreadOver(zones, members, count);
  return freeNames(model.name, count, nodes).map((name, index) =>
    nodeFrom(name, { ...blueprint, labels: labelsByZone.get(chosen[index] ?? '') ?? blueprint.labels }),
  );
}

export function modelOf(spec: Source, nodes: readonly NodeObject[], context: ProviderContext): NodeModel {
  const model = sourceOf(spec, nodes, context);
  const { labels, taints } = model.blueprint;
  const pinned = spec.labels?.[ZONE_LABEL];
  const blueprint = {
    ...model.blueprint,
    labels: { ...(pinned === undefined ? labels : inZone(labels, pinned, nodes)), ...spec.labels },
    taints: spec.taints ?? taints,
  };
  return { ...model, blueprint, zones: pinned === undefined ? model.zones : [] };
}

function sourceOf(spec: Source, nodes: readonly NodeObject[], context: ProviderContext): NodeModel {
  const { like, pool, instanceType } = spec;
  if (like !== undefined && pool !== undefined)
    throw InputError.at('INVALID_CHANGE', '', 'Give like or pool, not both');
  if (pool !== undefined) return modelOfPool(pool, instanceType, nodes, context);
  const typed = (model: NodeModel, type: string): NodeModel => retyped(model, type, 'instanceType', nodes, context);
  if (like !== undefined) {
    const model = modelLike(like, nodes);
    return instanceType === undefined ? model : typed(model, instanceType);
  }
  if (instanceType === undefined) throw InputError.at('INVALID_CHANGE', '', 'Give like, pool or instanceType');
  const members = workersOf(nodes);
  const neighbour = members.find((node) => instanceTypeOf(node) === instanceType) ?? members[0];
  return typed(
    { name: instanceType, blueprint: bareBlueprint(neighbour), zones: zonesOf(members), members },
    instanceType,
  );
}

/** The same labels, taints and zones, on another type. */
function retyped(
  model: NodeModel,
  name: string,
  path: string,
  nodes: readonly NodeObject[],
  context: ProviderContext,
): NodeModel {
  const blueprint = TypeModels.of(nodes, context, name).require(name, model.blueprint, path);
  return { ...model, blueprint, caveat: caveatOfType(blueprint.type, blueprint.basis) };
}

function modelLike(name: string, nodes: readonly NodeObject[]): NodeModel {
  const node = nodes.find(({ metadata }) => metadata.name === name);
  if (node === undefined) throw InputError.at('NODE_NOT_FOUND', 'like', `The snapshot has no node "${name}"`);
  const message = `${name} is a serverless node. Its capacity is no machine's, so a copy of it adds no real room.`;
  const caveat: Warning = { code: 'SERVERLESS_COPIED', severity: 'WARNING', subject: name, message };
  return { name, blueprint: blueprintOfNode(node), zones: [], members: [], caveat: isServerless(node) ? caveat : null };
}

function modelOfPool(
  name: string,
  askedType: string | undefined,
  nodes: readonly NodeObject[],
  context: ProviderContext,
): NodeModel {
  const pool = requirePool(name, nodes, context);
  const { template = {} } = pool;
  const type = askedType ?? template.instanceType;
  const twin = typicalNode(pool.nodes.filter((node) => type !== undefined && instanceTypeOf(node) === type));
  const typical = twin ?? typicalNode(pool.nodes);
  const stated = { ...template.capacity, ...template.allocatable };
  if (typical === undefined && type === undefined && !(stated['cpu'] && stated['memory'])) {
    const needs = 'an instanceType, or allocatable cpu and memory';
    const message = `The pool "${name}" has no nodes, so its template needs ${needs}`;
    throw InputError.at('POOL_HAS_NO_TEMPLATE', 'pool', message);
  }

  const base = typical === undefined ? bareBlueprint(workersOf(nodes)[0]) : blueprintOfNode(typical);
  const ownLabels = { ...(typical === undefined ? membershipLabels(pool, nodes) : {}), ...template.labels };
  const pinned = ownLabels[ZONE_LABEL];
  const zones = pinned === undefined ? zonesOf(typical === undefined ? workersOf(nodes) : pool.nodes) : [pinned];
  const labels = { ...withoutZone(base.labels), ...ownLabels };
  let model: NodeModel = {
    name,
    blueprint: { ...base, labels, taints: template.taints ?? base.taints },
    zones: template.zones ?? zones,
    members: pool.nodes,
  };
  if (type !== undefined && twin === undefined) {
    model = retyped(model, type, askedType === undefined ? 'pool' : 'instanceType', nodes, context);
  }
  // What the template says of a size is about the pool's own type.
  if (askedType !== undefined && askedType !== template.instanceType) return model;
  const { blueprint } = model;
  return {
    ...model,
    blueprint: {
      ...blueprint,
      labels: { ...blueprint.labels, ...ownLabels },
      capacity: { ...blueprint.capacity, ...template.allocatable, ...template.capacity },
      allocatable: { ...blueprint.allocatable, ...stated },
    },
  };
}

function requirePool(name: string, nodes: readonly NodeObject[], { settings }: ProviderContext): NodePool {
  const pools = nodePoolsOf(nodes, settings);
  const pool = pools.find((candidate) => candidate.name === name);
  if (pool !== undefined) return pool;
  const known = pools.length === 0 ? 'no pools' : `the pools ${pools.map((other) => other.name).join(', ')}`;
  throw InputError.at('POOL_NOT_FOUND', 'pool', `There is no pool "${name}"; the cluster has ${known}`);
}

export function workersOf(nodes: readonly NodeObject[]): NodeObject[] {
  return nodes.filter((node) => !isServerless(node) && !isControlPlane(node));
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
  const taken = new Set(nodes.flatMap(({ metadata }) => [metadata.name, metadata.labels?.[HOSTNAME]]));
  const names: string[] = [];
  for (let number = 1; names.length < count; number++) {
    const name = `new-${stem}-${String(number).padStart(String(MAX_NEW_NODES).length, '0')}`;
    if (!taken.has(name)) names.push(name);
  }
  return names;
}
