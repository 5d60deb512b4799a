// What a plugin can declare that it reads, and which version guards each. docs/invalidation.md has the whole picture.
import type { Cluster } from '../../model/cluster.js';
import type { HasDerived } from '../../model/derived.js';
import type { NodeTable } from '../../model/node-table.js';
import type { ObjectReader, ObjectStore, StoredKind } from '../../model/object-store.js';
import { POD_INPUTS, type PodInputName, type PodView } from '../../model/pod-inputs.js';
import type { Pod } from '../../model/pod.js';
import type { PluginArguments } from './arguments.js';

type Version = (cluster: Cluster) => number;

interface ClusterInput<Value> {
  readonly read: (cluster: Cluster, args: PluginArguments) => Value;
  /** Absent where the value never changes, or is read anew for each pod. */
  readonly version?: Version;
}

const input = <Value>(read: ClusterInput<Value>['read'], version?: Version): ClusterInput<Value> => ({
  read,
  version,
});

type NodeLayout = Pick<NodeTable, 'indexed' | 'topology' | 'layoutVersion' | 'presenceVersion' | 'taintVersion'>;
type PresentNodes = Pick<NodeTable, 'all' | 'indexed' | 'find' | 'topology'>;

/** What these say of one node changes only with their version, or when the change feed names that node. */
const LOCAL_INPUTS = {
  rules: input(({ rules }) => rules),
  args: input((_cluster, args) => args),
  leftOut: input(({ leftOut }): ReadonlySet<string> => leftOut),
  devices: input(({ devices }) => devices),
  snapshotNodes: input(({ snapshotNodes }) => snapshotNodes),
  resources: input(
    ({ nodes }) => nodes.resources,
    ({ nodes }) => nodes.resources.version,
  ),
  images: input(
    ({ nodes }) => nodes.images,
    ({ nodes }) => nodes.imageVersion,
  ),
};

/** These look across nodes, so a verdict that is kept for each node may not read them. */
const WIDE_INPUTS = {
  /** Removed nodes included. They hold no pods, so a tally need not know which they are. */
  nodes: input(
    ({ nodes }): NodeLayout => nodes,
    ({ nodes }) => nodes.layoutVersion,
  ),
  presentNodes: input(
    ({ nodes }): PresentNodes => nodes,
    ({ nodes }) => nodes.presenceVersion,
  ),
  shapes: input(
    ({ shapes }) => shapes,
    ({ shapes }) => shapes.termVersion,
  ),
  usersOf: input((cluster) => (namespace: string, claim: string) => cluster.usersOf(namespace, claim)),
};

const CLUSTER_INPUTS = { ...LOCAL_INPUTS, ...WIDE_INPUTS };

const VERSIONS = Object.values(CLUSTER_INPUTS).flatMap(({ version }) => version ?? []);

/** Moves whenever the version of any input or kind does. */
export function versionOfAll(cluster: Cluster): number {
  return cluster.objects.version + sumOf(VERSIONS, cluster);
}

export type ClusterInputName = keyof typeof CLUSTER_INPUTS;
export type LocalInputName = keyof typeof LOCAL_INPUTS;

/** The cluster, for a reader that has named its inputs and the kinds of object that it reads. */
export type ClusterView<Names extends ClusterInputName, Kinds extends StoredKind = never> = HasDerived & {
  readonly [Name in Names]: ReturnType<(typeof CLUSTER_INPUTS)[Name]['read']>;
} & {
  readonly objects: ObjectReader<Kinds> & ('Namespace' extends Kinds ? Pick<ObjectStore, 'namespaceLabels'> : unknown);
};

/** A plugin's declaration. It can always read the node that it judges, and the pods on that node. */
export interface Reads<P extends PodInputName, C extends ClusterInputName, K extends StoredKind> {
  readonly pod: readonly P[];
  readonly cluster?: readonly C[];
  readonly kinds?: readonly K[];
}

const isLocal = (name: ClusterInputName): name is LocalInputName => name in LOCAL_INPUTS;

/** Hands out what a declaration names, and nothing else. */
export class Inputs<P extends PodInputName, C extends ClusterInputName, K extends StoredKind> {
  /** Whether two pods of one shape and controller can look different. */
  readonly areOwn: boolean;
  private readonly names: readonly C[];
  private readonly versions: readonly Version[];
  private readonly localVersions: readonly Version[];
  private readonly localNames: readonly (C & LocalInputName)[];

  constructor(private readonly reads: Reads<P, C, K>) {
    this.areOwn = reads.pod.some((name) => POD_INPUTS[name].isOwn);
    this.names = reads.cluster ?? [];
    this.localNames = this.names.filter((name) => isLocal(name));
    this.versions = versionsOf(this.names, reads.kinds);
    this.localVersions = versionsOf(this.localNames, reads.kinds);
  }

  ofPod(pod: Pod): PodView<P> {
    const view: Partial<Record<PodInputName, unknown>> = {};
    for (const name of this.reads.pod) view[name] = POD_INPUTS[name].read(pod);
    return view as PodView<P>;
  }

  ofCluster(cluster: Cluster, args: PluginArguments): ClusterView<C, K> {
    return viewOf(this.names, cluster, args);
  }

  localTo(cluster: Cluster, args: PluginArguments): ClusterView<C & LocalInputName, K> {
    return viewOf(this.localNames, cluster, args);
  }

  version(cluster: Cluster): number {
    return sumOf(this.versions, cluster);
  }

  localVersion(cluster: Cluster): number {
    return sumOf(this.localVersions, cluster);
  }
}

function versionsOf(names: readonly ClusterInputName[], kinds: readonly StoredKind[] = []): Version[] {
  return [
    ...names.flatMap((name) => CLUSTER_INPUTS[name].version ?? []),
    ...kinds.map((kind) => (cluster: Cluster) => cluster.objects.versionOf(kind)),
  ];
}

/** Versions only rise, so their sum changes whenever one does. */
function sumOf(versions: readonly Version[], cluster: Cluster): number {
  let sum = 0;
  for (const version of versions) sum += version(cluster);
  return sum;
}

function viewOf<C extends ClusterInputName, K extends StoredKind>(
  names: readonly C[],
  cluster: Cluster,
  args: PluginArguments,
): ClusterView<C, K> {
  const view: Record<string, unknown> = { derived: cluster.derived, objects: cluster.objects };
  for (const name of names) view[name] = CLUSTER_INPUTS[name].read(cluster, args);
  return view as ClusterView<C, K>;
}
