import { chargePod, quotasCovering } from '../../admission/resource-quota.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { Cycle, standsApart } from '../../scheduler/framework/cycle.js';
import { freeAddresses } from '../../simulation/kubelets.js';
import { warnAboutNode } from '../../simulation/node-caveats.js';
import { wrongSystem } from '../../simulation/pod-start.js';
import type { Session } from '../../simulation/session.js';
import type { Growth } from './growth.js';

/** Whether what one node takes has no bearing on any other, so that the order of placing does not matter. */
function nodesAreIndependent({ pod, cluster, profile, checks, rejection, scoring }: Cycle): boolean {
  const isPlain = !standsApart(pod, cluster, profile) && !pod.shape.spec.schedulingGates?.length;
  return (
    isPlain &&
    rejection === null &&
    scoring.error === null &&
    checks.every(({ prepared }) => prepared.key !== undefined)
  );
}

function quotaAllows(cluster: Cluster, { shape }: Pod, replicas: number): boolean {
  if (quotasCovering(cluster, shape).length === 0) return true;
  for (let i = 0; i < replicas; i++) if (chargePod(cluster, shape) !== null) return false;
  return true;
}

/**
 * Fills each node in turn, with no scoring. Null where that may differ from placing one by one; the caller must then
 * revert.
 */
export function growNodeByNode(session: Session, pod: Pod): Growth | null {
  const { cluster, scheduler, host } = session;
  const cycle = new Cycle(cluster, scheduler.profileOf(pod.shape), pod);
  if (!nodesAreIndependent(cycle)) return null;
  const started = new Map<ClusterNode, number>();
  const outOfAddresses = new Set<ClusterNode>();
  let bound = 0;
  for (const node of cluster.nodes.all) {
    host.checkpoint();
    const addresses = pod.shape.takesPodIp ? Math.max(0, freeAddresses(node)) : Infinity;
    const count = cluster.fillWithCopies(pod, node, (copies) => copies < host.maxReplicas && cycle.passes(node));
    if (count === host.maxReplicas || (count > 0 && wrongSystem(pod.shape, node) !== undefined)) return null;
    if (count > addresses) outOfAddresses.add(node);
    if (node.alive && Math.min(count, addresses) > 0) started.set(node, Math.min(count, addresses));
    bound += count;
  }
  // Where a quota runs out first, the scores decide which nodes stay short.
  if (!quotaAllows(cluster, pod, bound + 1)) return null;
  for (const node of started.keys()) warnAboutNode(session, pod, node);
  return { started, outOfAddresses, next: pod };
}
