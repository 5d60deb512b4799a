import { countOf, firstBy, getOrCreate } from '../base/collections.js';
import type { NodeObject } from '../kubernetes/index.js';
import { HOSTNAME, labelOf } from '../kubernetes/labels.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import { instanceTypeOf } from '../providers/index.js';
import type { DeviceCluster } from './features.js';

/** For a kind of new node, the snapshot's nodes that are most like it. */
const closestNodes = derived(() => new Map<string, readonly NodeObject[]>());

/** Where nodes have no instance type, their size stands for it. */
function hardwareOf(node: NodeObject): string {
  return instanceTypeOf(node) ?? `${(node.status?.allocatable ?? node.status?.capacity)?.cpu ?? ''} CPUs`;
}

const knownHardware = derived(({ snapshotNodes }: Cluster) => new Set(snapshotNodes.map(hardwareOf)));

/** The types of the new nodes of which the snapshot has none, so that their devices are not known. */
export function typesWithoutModel(cluster: Cluster): Set<string> {
  const added = cluster.nodes.indexed.slice(cluster.snapshotNodes.length).filter(({ present }) => present);
  return new Set(added.map(({ object }) => hardwareOf(object)).filter((type) => !knownHardware(cluster).has(type)));
}

/**
 * The name of the snapshot's node whose devices a new node has: the one that it was copied from, or else the one of the
 * same hardware with which it shares the most labels.
 */
export function deviceModelOf(
  cluster: DeviceCluster,
  node: ClusterNode,
  hasDevices: (name: string) => boolean,
): string | undefined {
  const nodes = cluster.snapshotNodes;
  if (node.index < nodes.length) return undefined;
  const hardware = hardwareOf(node.object);
  const { like } = node;
  if (like && hardwareOf(like.object) === hardware)
    return hasDevices(like.name) ? like.name : deviceModelOf(cluster, like, hasDevices);

  const labels = Object.entries(node.object.metadata.labels ?? {}).filter(([key]) => key !== HOSTNAME);
  const twins = getOrCreate(closestNodes(cluster), JSON.stringify([hardware, labels]), () => {
    const rated = nodes
      .filter((other) => hardwareOf(other) === hardware)
      .map((other) => ({
        other,
        shared: countOf(labels, ([key, value]) => labelOf(other.metadata.labels, key) === value),
      }));
    const most = firstBy(rated, (a, b) => b.shared - a.shared)?.shared;
    return rated.filter(({ shared }) => shared === most).map(({ other }) => other);
  });
  return twins.map(({ metadata }) => metadata.name).find(hasDevices);
}
