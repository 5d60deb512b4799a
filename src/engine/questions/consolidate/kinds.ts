import { groupBy } from '../../base/collections.js';
import type { ScaleUpCandidate } from '../../contract/scale-up.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { platformOf } from '../../model/platforms.js';
import { capacityTypeOf, instanceTypeOf, zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import type { Candidate, Candidates } from '../scale-up/candidates.js';
import { poolOfNode } from './scope.js';

const MOST_KINDS_OUTSIDE_POOLS = 30;

/** A type by itself is tried in each pool that is asked about, so that its nodes have the labels that pods select. */
function inPools(cluster: Cluster, spec: ScaleUpCandidate, selected: readonly ClusterNode[]): ScaleUpCandidate[] {
  if ((spec.pool ?? spec.like) !== undefined) return [spec];
  const pools = new Set(selected.map((node) => poolOfNode(cluster, node)));
  return [...pools].map((pool) => (pool === null ? spec : { ...spec, pool }));
}

export function requestedKinds(
  { cluster }: Session,
  source: Candidates,
  specs: readonly ScaleUpCandidate[],
  selected: readonly ClusterNode[],
): Candidate[] {
  return source.given(
    specs.flatMap((spec) => inPools(cluster, spec, selected)),
    [],
  );
}

/** More of what is there, and the types that the settings price, unless no selected node has their architecture. */
export function defaultKinds(session: Session, source: Candidates, selected: readonly ClusterNode[]): Candidate[] {
  const { cluster, warnings } = session;
  const byPool = groupBy(selected, (node) => poolOfNode(cluster, node));
  const ofPools = [...byPool].flatMap(([pool, nodes]) =>
    pool === null ? [] : nodes.map(({ object }) => ({ pool, instanceType: instanceTypeOf(object) ?? undefined })),
  );
  const priced = (cluster.settings.instanceTypes ?? [])
    .filter((type) => [type, ...(type.offerings ?? [])].some(({ hourlyPrice }) => hourlyPrice !== undefined))
    .flatMap(({ name }) => inPools(cluster, { instanceType: name }, selected));

  const kindOf = ({ object, labels, taints }: ClusterNode): string =>
    JSON.stringify([instanceTypeOf(object), zoneOf(object), capacityTypeOf(labels), taints]);
  const loose = [...groupBy(byPool.get(null) ?? [], kindOf).values()].sort((a, b) => b.length - a.length);
  if (loose.length > MOST_KINDS_OUTSIDE_POOLS) {
    const message = `Of ${loose.length} kinds of node outside any pool, only the ${MOST_KINDS_OUTSIDE_POOLS} commonest may be added. Set "candidates", or define nodePools in the cluster's settings.`;
    warnings.add('CANDIDATES_LEFT_OUT', null, message, 'INFO');
  }
  const copies = loose.slice(0, MOST_KINDS_OUTSIDE_POOLS).map(([first]) => ({ like: first?.name }));

  const specs = new Map([...ofPools, ...copies, ...priced].map((spec) => [JSON.stringify(spec), spec]));
  const platforms = [...new Set(selected.map(platformOf))];
  const isFamiliar = (platform: string): boolean =>
    platforms.some((known) => known.split('/').every((part, i) => part === '' || part === platform.split('/')[i]));
  return source
    .given([...specs.values()], [])
    .filter(({ samples }) => samples.every(({ metadata: { labels = {} } }) => isFamiliar(platformOf({ labels }))));
}
