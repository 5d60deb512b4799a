import type { Condition } from '../kubernetes/index.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import { wantedReplicas, type Workload } from '../model/workload.js';

export function isReady({ object }: ClusterNode): boolean {
  return object.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

/** Its Ready condition, unless that is true. A node that was written by hand may have none. */
export function failingReadiness({ object }: ClusterNode): Condition | undefined {
  return object.status?.conditions?.find(({ type, status }) => type === 'Ready' && status !== 'True');
}

export function nodeNameOf({ node, notes }: Pod): string | null {
  return node?.name ?? notes?.missingNode ?? null;
}

/** Null where the workload has no such number, or the snapshot does not show it. */
export function wantedBy({ type, object, current }: Workload): number | null {
  if (object === null) return current?.type.replacesPods === false ? 1 : null;
  return type.perNode ? null : wantedReplicas(object);
}
