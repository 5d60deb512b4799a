import type { Kind, KubeObject, Labels, ObjectOf } from '../kubernetes/index.js';
import { amended, getOrCreate } from '../base/collections.js';
import type { Journal } from './journal.js';
import type { NodeTable } from './node-table.js';
import type { ClusterNode } from './node.js';
import type { WorkloadObject } from './workload.js';

/** Nodes, pods and workloads have tables of their own. */
export type StoredKind = Exclude<Kind, 'Node' | WorkloadObject['kind']>;
export type StoredObject = ObjectOf<StoredKind>;

const CLUSTER_SCOPE = '';

/** The store, for a reader that has named the kinds that it reads. */
export interface ObjectReader<in Kinds extends StoredKind> {
  readonly get: <K extends Kinds>(kind: K, name: string, namespace?: string) => ObjectOf<K> | undefined;
  readonly list: <K extends Kinds>(kind: K, namespace?: string) => ObjectOf<K>[];
  readonly listEverywhere: <K extends Kinds>(kind: K) => ObjectOf<K>[];
  readonly has: (kind: Kinds, namespace?: string) => boolean;
  readonly versionOf: (kind: Kinds) => number;
}

/** The objects that bear on scheduling and do not run: classes, quotas, budgets, volumes and the like. */
export class ObjectStore {
  /** Rises with every `put`. */
  version = 0;
  private readonly versions = new Map<Kind, number>();
  private readonly kinds = new Map<Kind, Map<string, Map<string, KubeObject>>>();
  private readonly originals = new WeakMap<KubeObject, KubeObject>();

  constructor(
    private readonly journal: Journal,
    private readonly nodes: NodeTable,
  ) {}

  get<K extends StoredKind>(kind: K, name: string, namespace = CLUSTER_SCOPE): ObjectOf<K> | undefined {
    return this.kinds.get(kind)?.get(namespace)?.get(name) as ObjectOf<K> | undefined;
  }

  list<K extends StoredKind>(kind: K, namespace = CLUSTER_SCOPE): ObjectOf<K>[] {
    const objects = this.kinds.get(kind)?.get(namespace);
    return objects ? ([...objects.values()] as ObjectOf<K>[]) : [];
  }

  listEverywhere<K extends StoredKind>(kind: K): ObjectOf<K>[] {
    return [...(this.kinds.get(kind)?.keys() ?? [])].flatMap((namespace) => this.list(kind, namespace));
  }

  has(kind: StoredKind, namespace = CLUSTER_SCOPE): boolean {
    return this.kinds.get(kind)?.has(namespace) ?? false;
  }

  /** Rises with each change to the kind that the change feed does not carry to the nodes that it bears on. */
  versionOf(kind: StoredKind): number {
    return this.versions.get(kind) ?? 0;
  }

  /** The object as it was before a question's changes replaced it. */
  original<O extends StoredObject>(object: O): O {
    return (this.originals.get(object) as O | undefined) ?? object;
  }

  put(object: StoredObject): void {
    const { kind, metadata } = object;
    const replaced = this.get(kind, metadata.name, metadata.namespace);
    if (replaced) this.originals.set(object, this.original(replaced));
    const nodes = this.nodesConcernedBy(object);
    this.putAffecting(nodes ?? [], object);
    const raise = (): void => {
      this.version++;
      if (nodes === null) this.versions.set(kind, this.version);
    };
    raise();
    this.journal.onRevert(raise);
  }

  /** A `put` that can change no verdict but those of these nodes, such as the binding of a volume. No version rises. */
  putAffecting(nodes: readonly ClusterNode[], object: StoredObject): void {
    if (nodes.length > 0) this.nodes.touch(nodes);
    const { name, namespace = CLUSTER_SCOPE } = object.metadata;
    const namespaces = getOrCreate(this.kinds, object.kind, () => new Map<string, Map<string, KubeObject>>());
    const objects = namespaces.get(namespace) ?? new Map<string, KubeObject>();
    if (objects.size === 0) this.journal.put(namespaces, namespace, objects);
    this.journal.put(objects, name, object);
  }

  /** The API server gives every namespace its own name as a label. */
  namespaceLabels(name: string): Labels {
    return amended(this.get('Namespace', name)?.metadata.labels ?? {}, { 'kubernetes.io/metadata.name': name });
  }

  /** Null where the object can bear on any node. A node that comes later is judged anew in any case. */
  private nodesConcernedBy({
    kind,
    metadata: { name, namespace = CLUSTER_SCOPE },
  }: StoredObject): ClusterNode[] | null {
    // While a cluster is being built, there is nothing to keep.
    if (!this.journal.recording) return null;
    if (kind === 'CSINode') return this.has(kind) ? [this.nodes.find(name) ?? []].flat() : null;
    if (kind !== 'PersistentVolumeClaim') return null;
    // The claims of an incoming pod are read anew each time that it is tried.
    return this.nodes.all.filter(({ pods }) =>
      pods.some((pod) => pod.claims.includes(name) && pod.namespace === namespace),
    );
  }
}
