import { parseGoDuration } from '../../../base/go-duration.js';
import type { KarpenterNodePool } from '../../../kubernetes/custom/karpenter.js';
import { labelOf } from '../../../kubernetes/labels.js';
import { formatTaint } from '../../../kubernetes/taints.js';
import type { Cluster } from '../../../model/cluster.js';
import type { ClusterNode } from '../../../model/node.js';
import { scalingOf } from '../../../simulation/scaling/launches.js';
import type { Config } from '../config.js';
import { conditionOf, parseLifetime, type Pool } from '../pool.js';
import { areMetBy, requirementsOf } from '../requirements.js';

const HASH = 'karpenter.sh/nodepool-hash';
const HASH_VERSION = 'karpenter.sh/nodepool-hash-version';

export interface Drift {
  readonly cause: string;
  /** In milliseconds since the epoch. */
  readonly since: number;
}

/** All of a template but its requirements: the fields whose hash a NodeClaim carries. */
function staticFieldsOf({ spec: { template } }: KarpenterNodePool): string {
  const {
    taints = [],
    startupTaints = [],
    nodeClassRef: ref,
    expireAfter = '720h',
    terminationGracePeriod,
  } = template?.spec ?? {};
  return JSON.stringify([
    Object.entries(template?.metadata?.labels ?? {}).sort(),
    [taints, startupTaints].map((list) => list.map(formatTaint).sort()),
    [ref?.group, ref?.kind, ref?.name],
    [expireAfter, terminationGracePeriod ?? 'Never'].map(parseLifetime),
  ]);
}

/**
 * Mirrors pkg/controllers/nodeclaim/disruption/drift.go. What only the cloud can tell shows in the claim's condition.
 */
export function driftOf(cluster: Cluster, config: Config, pool: Pool, node: ClusterNode): Drift | null {
  if (scalingOf(cluster).launches.has(node)) return null;
  const claim = config.claimOf(node);
  const condition = claim && conditionOf(claim, 'Drifted');
  const noted = condition?.status === 'True' ? condition : undefined;
  const since = Date.parse(noted?.lastTransitionTime ?? '') || cluster.takenAt;

  const original = cluster.objects.original(pool.object);
  const [hashes, versions] = [HASH, HASH_VERSION].map(
    (key) => new Set([original, claim ?? node.object].map(({ metadata }) => labelOf(metadata.annotations, key))),
  );
  const isComparable = versions?.size === 1 && !versions.has(undefined) && hashes?.has(undefined) === false;
  const isEdited = original !== pool.object && staticFieldsOf(original) !== staticFieldsOf(pool.object);
  if (isEdited || (isComparable && hashes.size > 1)) return { cause: 'NodePoolDrifted', since };

  const offer = config.offerTo(pool);
  const expressions = pool.isSound ? pool.template.requirements?.filter(({ key }) => !offer.isUnknown(key)) : [];
  const type = offer.machines.get(node.labels['node.kubernetes.io/instance-type'] ?? '')?.type;
  const labels = { ...type?.labels, ...node.labels, ...claim?.metadata.labels };
  if (!areMetBy(requirementsOf({}, expressions), labels)) return { cause: 'RequirementsDrifted', since };
  return noted && noted.reason !== 'RequirementsDrifted' ? { cause: noted.reason ?? 'Drifted', since } : null;
}

/** A claim keeps the lifetime that its pool had when it was made. Mirrors pkg/controllers/nodeclaim/expiration. */
export function expiryOf(config: Config, pool: Pool, node: ClusterNode): number {
  const claim = config.claimOf(node);
  const own = claim?.spec?.expireAfter;
  const lifetime = own === undefined ? pool.expireAfter : (parseLifetime(own) ?? Infinity);
  return Date.parse((claim ?? node.object).metadata.creationTimestamp ?? '') + lifetime || Infinity;
}

/** How long a drain may take before pods are deleted, whatever protects them. In milliseconds. */
export function gracePeriodOf(config: Config, node: ClusterNode): number {
  const spec = config.claimOf(node)?.spec ?? config.poolOf(node)?.template;
  return parseGoDuration(spec?.terminationGracePeriod ?? '') ?? Infinity;
}
