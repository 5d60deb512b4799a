import { getOrCreate, groupBy } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { Workload } from '../../model/workload.js';
import type { Home } from './built-in.js';
import { type Testimony, Witness } from './witness.js';

/** What the snapshot's pods show of admission. No question changes it. */
class Evidence {
  private readonly byWorkload = new Map<Workload, Witness[]>();
  private readonly homes = new Map<string, Home>();
  private newest: readonly Witness[] | undefined;
  private byNamespace: ReadonlyMap<string, readonly Witness[]> | undefined;

  constructor(private readonly cluster: Cluster) {}

  /** To be called while the cluster is as the snapshot has it, for a workload's oldest controller first. */
  add(testimony: Testimony): void {
    const { workload } = testimony;
    const witness = new Witness(this.cluster, this.homeOf(workload.ref.namespace), testimony);
    getOrCreate(this.byWorkload, workload, (): Witness[] => []).push(witness);
  }

  /** Oldest first. */
  of(workload: Workload): readonly Witness[] {
    return this.byWorkload.get(workload) ?? [];
  }

  /** The newest of each workload. */
  get witnesses(): readonly Witness[] {
    return (this.newest ??= [...this.byWorkload.values()].flatMap((own) => own.slice(-1)));
  }

  get namespaces(): ReadonlyMap<string, readonly Witness[]> {
    return (this.byNamespace ??= groupBy(this.witnesses, ({ home }) => home.name));
  }

  inNamespace(name: string): readonly Witness[] {
    return this.namespaces.get(name) ?? [];
  }

  private homeOf(name: string): Home {
    const { objects } = this.cluster;
    return getOrCreate(this.homes, name, () => ({
      name,
      object: objects.get('Namespace', name),
      labels: objects.namespaceLabels(name),
      limitRanges: objects.list('LimitRange', name),
      priorityClasses: objects.list('PriorityClass'),
      runtimeClasses: objects.list('RuntimeClass'),
    }));
  }
}

export const evidenceOf = derived((cluster: Cluster) => new Evidence(cluster));
