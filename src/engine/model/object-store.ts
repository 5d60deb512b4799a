import type { Kind, KubeObject, Labels, ObjectOf } from '../kubernetes/index.js';
import { getOrCreate } from '../base/collections.js';
import type { Journal } from './journal.js';
import type { WorkloadObject } from './workload.js';

/** Nodes, pods and workloads have tables of their own. */
export type StoredKind = Exclude<Kind, 'Node' | WorkloadObject['kind']>;
export type StoredObject = ObjectOf<StoredKind>;

const CLUSTER_SCOPE = '';

/** The objects that bear on scheduling and do not run: classes, quotas, budgets, volumes and the like. */
export class ObjectStore {
  /** Rises with every change, but for the binding of claims and volumes, which placing a pod causes. */
  version = 0;
  private readonly kinds = new Map<Kind, Map<string, Map<string, KubeObject>>>();

  constructor(private readonly journal: Journal) {}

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

  put(object: StoredObject): void {
    this.putQuietly(object);
    this.version++;
    this.journal.onRevert(() => this.version++);
  }

  /** For a change whose effect on nodes the caller publishes itself. */
  putQuietly(object: StoredObject): void {
    const { name, namespace = CLUSTER_SCOPE } = object.metadata;
    const namespaces = getOrCreate(this.kinds, object.kind, () => new Map<string, Map<string, KubeObject>>());
    const objects = namespaces.get(namespace) ?? new Map<string, KubeObject>();
    if (objects.size === 0) this.journal.put(namespaces, namespace, objects);
    this.journal.put(objects, name, object);
  }

  /** The API server gives every namespace its own name as a label. */
  namespaceLabels(name: string): Labels {
    return { ...this.get('Namespace', name)?.metadata.labels, 'kubernetes.io/metadata.name': name };
  }
}
