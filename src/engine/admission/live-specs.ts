import type { PodSpec } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';

/** Where a class is not in the snapshot, its pods still show what it gave them. */
export function liveSpecWhere({ workloads }: Cluster, matches: (spec: PodSpec) => boolean): PodSpec | undefined {
  for (const workload of workloads.all) {
    for (const { sample } of workload.controllers) if (sample && matches(sample.shape.spec)) return sample.shape.spec;
  }
  return undefined;
}
