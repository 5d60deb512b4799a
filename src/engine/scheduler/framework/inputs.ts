// What a plugin can declare that it reads, and which version guards each. docs/invalidation.md has the whole picture.
import type { Cluster } from '../../model/cluster.js';
import { derived, type HasDerived } from '../../model/derived.js';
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
  /** A cycle ends when a shape arrives whose terms may be about its pod, and no version need move for the others. */
  shapes: input(({ shapes }) => shapes),
  usersOf: input((cluster) => (namespace: string, claim: string) => cluster.usersOf(namespace, claim)),
};

const CLUSTER_INPUTS = { ...LOCAL_INPUTS, ...WIDE_INPUTS };

/** Moves whenever the version of any input or kind does: the nodes' other versions raise `presenceVersion` too. */
export function versionOfAll({ objects, nodes }: Cluster): number {
  return objects.version + nodes.presenceVersion + nodes.resources.version;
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

/** One declaration's share of a cluster, which is the same for every pod until some version moves. */
interface Share {
  readonly version: number;
  readonly localVersion: number;
  views: { readonly args: PluginArguments; readonly whole: object; readonly local: object } | null;
}

const shares = derived(() => new Map<object, Share>(), versionOfAll);

const isLocal = (name: ClusterInputName): name is LocalInputName => name in LOCAL_INPUTS;

/** Hands out what a declaration names, and nothing else. */
export class Inputs<P extends PodInputName, C extends ClusterInputName, K extends StoredKind> {
  /** Whether two pods of one shape and controller can look different. */
  readonly areOwn: boolean;
  /** Whether nothing that it names looks across nodes. */
  readonly areLocal: boolean;
  private readonly names: readonly C[];
  private readonly versions: readonly Version[];
  private readonly localVersions: readonly Version[];
  private readonly localNames: readonly (C & LocalInputName)[];

  constructor(private readonly reads: Reads<P, C, K>) {
    this.areOwn = reads.pod.some((name) => POD_INPUTS[name].isOwn);
    this.names = reads.cluster ?? [];
    this.localNames = this.names.filter((name) => isLocal(name));
    this.areLocal = this.localNames.length === this.names.length;
    this.versions = versionsOf(this.names, reads.kinds);
    this.localVersions = versionsOf(this.localNames, reads.kinds);
  }

  ofPod(pod: Pod): PodView<P> {
    const view: Partial<Record<PodInputName, unknown>> = {};
    for (const name of this.reads.pod) view[name] = POD_INPUTS[name].read(pod);
    return view as PodView<P>;
  }

  ofCluster(cluster: Cluster, args: PluginArguments): ClusterView<C, K> {
    return this.viewsOf(cluster, args).whole as ClusterView<C, K>;
  }

  localTo(cluster: Cluster, args: PluginArguments): ClusterView<C & LocalInputName, K> {
    return this.viewsOf(cluster, args).local as ClusterView<C & LocalInputName, K>;
  }

  version(cluster: Cluster): number {
    return this.shareOf(cluster).version;
  }

  localVersion(cluster: Cluster): number {
    return this.shareOf(cluster).localVersion;
  }

  private shareOf(cluster: Cluster): Share {
    const known = shares(cluster);
    let share = known.get(this);
    if (share === undefined) {
      share = { version: sumOf(this.versions, cluster), localVersion: sumOf(this.localVersions, cluster), views: null };
      known.set(this, share);
    }
    return share;
  }

  private viewsOf(cluster: Cluster, args: PluginArguments): NonNullable<Share['views']> {
    const share = this.shareOf(cluster);
    if (share.views?.args === args) return share.views;
    return (share.views = {
      args,
      whole: viewOf(this.names, cluster, args),
      local: viewOf(this.localNames, cluster, args),
    });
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

function viewOf(names: readonly ClusterInputName[], cluster: Cluster, args: PluginArguments): object {
  const view: Record<string, unknown> = { derived: cluster.derived, objects: cluster.objects };
  for (const name of names) view[name] = CLUSTER_INPUTS[name].read(cluster, args);
  return view;
}
