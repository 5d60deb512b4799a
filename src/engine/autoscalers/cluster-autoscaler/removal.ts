// Mirrors cluster-autoscaler/simulator/cluster.go.
import type { ClusterNode } from '../../model/node.js';
import { Pod } from '../../model/pod.js';
import type { Session } from '../../simulation/session.js';

/** The pod that takes another's place, once it has come up. */
function successorOf({ cluster }: Session, pod: Pod): Pod {
  const successor = new Pod(cluster.nextSerial(), pod.name, pod.shape, pod.controller);
  const { claims, phase, ready, available, createdAt } = pod;
  cluster.addPod(Object.assign(successor, { claims, phase, ready, available, createdAt, simulated: true }));
  return successor;
}

/**
 * Takes the node away, and has `place` bind a successor for each of `pods`. If one finds no node, all is put back, and
 * the result is what `onFailure` made of the two. Otherwise it is null.
 */
export function removeNode<Failure>(
  session: Session,
  node: ClusterNode,
  pods: readonly Pod[],
  place: (pod: Pod) => boolean,
  onFailure: (successor: Pod, pod: Pod) => Failure,
): Failure | null {
  const { cluster, scheduler, host } = session;
  host.checkpoint();
  return cluster.fork((fork) => {
    for (const pod of node.nominated) cluster.nominate(pod, null);
    for (const pod of [...node.pods, ...node.finishedPods]) scheduler.remove(pod);
    cluster.nodes.setPresent(node, false);
    for (const pod of pods) {
      const successor = successorOf(session, pod);
      if (!place(successor)) return onFailure(successor, pod);
    }
    fork.commit();
    return null;
  });
}
