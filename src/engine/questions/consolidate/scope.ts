import { InputError } from '../../base/input-error.js';
import { counted, listed } from '../../base/words.js';
import type { ConsolidateRequest, KeptNode } from '../../contract/consolidate.js';
import { annotationOf } from '../../model/annotations.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { isControlPlane, isServerless, type NodePool, nodePoolsOf, poolOf } from '../../providers/index.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { currentObject } from '../new-nodes.js';
import { type Size, sizesOf } from './sizes.js';

export type Reason = Pick<KeptNode, 'reason' | 'message'>;

const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
/** Whoever told an autoscaler to leave a node alone did not mean that another tool should remove it. */
const KEEPING_ANNOTATIONS = [DO_NOT_DISRUPT, 'cluster-autoscaler.kubernetes.io/scale-down-disabled'];

/** What a request lets a plan touch. */
export interface Scope {
  /** The nodes that are asked about, protected ones included. */
  readonly selected: readonly ClusterNode[];
  /** The nodes that may not go. */
  readonly barred: ReadonlyMap<ClusterNode, Reason>;
  readonly sizes: readonly Size[];
}

export function poolOfNode({ settings }: Cluster, { labels }: ClusterNode): string | null {
  return poolOf({ metadata: { labels } }, settings);
}

export function scopeOf(session: Session, request: ConsolidateRequest): Scope {
  const { cluster } = session;
  const { nodes } = cluster;
  if (request.podSelector !== undefined) {
    throw InputError.at('INVALID_REQUEST', 'podSelector', 'A node can be removed only once all its pods have left');
  }
  const pools = nodePoolsOf(
    nodes.all.map((node) => currentObject(cluster, node)),
    cluster.settings,
  );
  const named = request.pools?.map((name, i) => requirePool(pools, name, `pools[${i}]`).name);
  const matching = request.selector === undefined ? nodes.all : nodes.select(request.selector, 'selector');
  const chosen = new Set(matching.filter((node) => named?.includes(poolOfNode(cluster, node) ?? '') ?? true));
  if (named && chosen.size === 0) {
    const which =
      request.selector === undefined ? 'These pools have no nodes' : 'None of their nodes matches the selector';
    throw InputError.at('NODE_NOT_FOUND', 'pools', which);
  }
  const shielded = new Set(request.protectedNodes?.map((name, i) => nodes.require(name, `protectedNodes[${i}]`)));

  const barred = new Map<ClusterNode, Reason>();
  for (const node of nodes.all) {
    const reason = chosen.has(node)
      ? (whyNoWorker(cluster, node) ?? whyProtected(cluster, node, shielded))
      : { reason: 'NOT_SELECTED', message: 'It is outside the pools or the selector.' };
    if (reason) barred.set(node, reason);
  }
  const selected = [...chosen].filter((node) => whyNoWorker(cluster, node) === null);
  checkMinimums(pools, request);
  return { selected, barred, sizes: sizesOf(session, pools, request) };
}

export function isWorker({ object }: ClusterNode): boolean {
  return !isControlPlane(object) && !isServerless(object);
}

function whyNoWorker(cluster: Cluster, node: ClusterNode): Reason | null {
  if (isControlPlane(node.object)) return { reason: 'CONTROL_PLANE', message: 'It is part of the control plane.' };
  if (isServerless(node.object)) return { reason: 'SERVERLESS', message: 'It is no machine, and is paid for by pod.' };
  if (!scalingOf(cluster).launches.has(node)) return null;
  return { reason: 'JUST_ADDED', message: "The autoscaler adds it for the request's changes." };
}

function whyProtected(cluster: Cluster, node: ClusterNode, shielded: ReadonlySet<ClusterNode>): Reason | null {
  const reason = 'PROTECTED';
  if (shielded.has(node)) return { reason, message: 'The request protects it.' };
  const key = KEEPING_ANNOTATIONS.find((each) => annotationOf(cluster, node, each) === 'true');
  if (key !== undefined) return { reason, message: `It has the annotation ${key}.` };
  const pod = node.pods.find((each) => each.active && annotationOf(cluster, each, DO_NOT_DISRUPT) === 'true');
  return pod ? { reason, message: `${pod.id} has the annotation ${DO_NOT_DISRUPT}.` } : null;
}

function checkMinimums(pools: readonly NodePool[], { minNodes = [] }: ConsolidateRequest): void {
  for (const [i, { pool, nodes: least }] of minNodes.entries()) {
    const { length } = requirePool(pools, pool, `minNodes[${i}].pool`).nodes;
    if (least > length) {
      const message = `The pool "${pool}" has only ${counted(length, 'node')}, so it cannot keep ${least}`;
      throw InputError.at('INVALID_REQUEST', `minNodes[${i}].nodes`, message);
    }
  }
}

function requirePool(pools: readonly NodePool[], name: string, path: string): NodePool {
  const pool = pools.find((each) => each.name === name);
  if (pool) return pool;
  const names = pools.map((each) => each.name);
  const known = names.length === 0 ? 'no pools' : `the pools ${listed(names, 20)}`;
  throw InputError.at('POOL_NOT_FOUND', path, `There is no pool "${name}"; the cluster has ${known}`);
}
