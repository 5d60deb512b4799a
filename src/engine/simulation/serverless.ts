import type { NodeObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { isServerless, type PodMachines, podMachinesFor } from '../providers/index.js';

export const serverlessNodes = derived(({ snapshotNodes }: Cluster): NodeObject[] =>
  snapshotNodes.filter(isServerless),
);

/** The service that would make a machine for a pod of this shape, if one is asked to and can. */
function machinesForShape(shape: PodShape, schedulerName: string | undefined): PodMachines | null {
  const service = podMachinesFor(schedulerName);
  return service?.accepts(shape) ? service : null;
}

export function getsOwnMachine(cluster: Cluster, shape: PodShape): boolean {
  return serverlessNodes(cluster).length > 0 && machinesForShape(shape, shape.spec.schedulerName) !== null;
}

/** A webhook hands pods to the service, so a template does not name its scheduler, and the live pods do. */
export function machinesForPod({ shape, workload }: Pod): PodMachines | null {
  if (workload.type.perNode) return null;
  const named = [shape, ...workload.controllers.flatMap(({ sample }) => sample?.shape ?? [])];
  return named.flatMap(({ spec }) => machinesForShape(shape, spec.schedulerName) ?? [])[0] ?? null;
}
