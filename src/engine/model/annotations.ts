import { labelOf } from '../kubernetes/labels.js';
import type { Cluster } from './cluster.js';
import { derived } from './derived.js';
import { ClusterNode } from './node.js';
import type { Pod } from './pod.js';
import type { Workload } from './workload.js';

/** A value, or null for an annotation that is taken away. */
type Edits = ReadonlyMap<string, string | null>;

const edited = derived(() => new Map<ClusterNode | Workload, Edits>());

/** An annotation that an autoscaler reads, as the question's changes have left it. */
export function annotationOf(cluster: Cluster, subject: ClusterNode | Pod, key: string): string | undefined {
  const isNode = subject instanceof ClusterNode;
  const edit = edited(cluster)
    .get(isNode ? subject : subject.workload)
    ?.get(key);
  if (edit !== undefined) return edit ?? undefined;
  return labelOf((isNode ? subject.object : subject.shape.template).metadata?.annotations, key);
}

/** For a workload, it holds for all its pods, present and future, and starts no rollout. */
export function annotate(cluster: Cluster, subject: ClusterNode | Workload, edits: Edits): void {
  const all = edited(cluster);
  cluster.journal.put(all, subject, new Map([...(all.get(subject) ?? []), ...edits]));
}
