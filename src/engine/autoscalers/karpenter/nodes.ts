import type { Taint } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { NOT_READY, UNREACHABLE } from '../../kubernetes/taints.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Config } from './config.js';
import { DISRUPTED_TAINT, INITIALIZED, POOL } from './labels.js';

// Mirrors pkg/controllers/state/statenode.go and pkg/utils/pod/scheduling.go.

const PASSING_TAINTS = [
  NOT_READY,
  UNREACHABLE,
  'node.cloudprovider.kubernetes.io/uninitialized',
  'karpenter.sh/unregistered',
];

/** A node that Karpenter does not manage always is, and so is one whose NodeClaim the snapshot lacks. */
export function isInitialized(config: Config, node: ClusterNode): boolean {
  const { labels, present } = node;
  return present && (labelOf(labels, INITIALIZED) === 'true' || config.claimOf(node) === undefined);
}

export function isDeleting({ taints, object }: ClusterNode): boolean {
  return object.metadata.deletionTimestamp !== undefined || taints.some(({ key }) => key === DISRUPTED_TAINT.key);
}

export function isManaged({ labels }: ClusterNode): boolean {
  return labelOf(labels, POOL) !== undefined;
}

/** The taints that it will still have once it is initialised. */
export function lastingTaints(config: Config, node: ClusterNode): readonly Taint[] {
  if (node.taints.length === 0 || isInitialized(config, node)) return node.taints;
  const passing = [...PASSING_TAINTS, ...(config.claimOf(node)?.spec?.startupTaints ?? []).map(({ key }) => key)];
  return node.taints.filter(({ key }) => !passing.includes(key));
}

/** A StatefulSet's pod counts while it terminates, since its successor does not exist until then. */
export function isReschedulable(pod: Pod): boolean {
  return !pod.belongsToNode && (pod.active || (pod.terminating && pod.controller.type.keepsNames));
}
