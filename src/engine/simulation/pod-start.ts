import { labelOf, OS } from '../kubernetes/labels.js';
import { heldVolume } from '../model/held-volumes.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';
import type { HoldUp, Pod } from '../model/pod.js';

export function namesSystem({ spec, labels }: PodShape): boolean {
  return spec.os?.name !== undefined || labelOf(labels, OS) !== undefined;
}

/** The operating system that the pod names, if the node has another. Mirrors pkg/kubelet/lifecycle/predicate.go. */
export function wrongSystem({ spec, labels }: PodShape, node: ClusterNode): string | undefined {
  const system = labelOf(node.labels, OS);
  if (system === undefined) return undefined;
  return [spec.os?.name, labelOf(labels, OS)].find((named) => named !== undefined && named !== system);
}

/** What keeps a pod that has just been bound from starting, addresses aside. */
export function holdUpOf(cluster: Cluster, pod: Pod, node: ClusterNode): HoldUp | null {
  if (wrongSystem(pod.shape, node) !== undefined) return 'SYSTEM';
  const held = heldVolume(cluster, pod);
  return held && (held.isCertain || held.holder.node?.alive === false) ? 'VOLUME' : null;
}

/** Null for a pod that nothing holds up. */
export function describeHoldUp(cluster: Cluster, pod: Pod): string | null {
  const { node, shape, holdUp } = pod;
  if (node && holdUp === 'SYSTEM') {
    const systems = `the pod is for ${wrongSystem(shape, node) ?? ''}, and the node runs ${labelOf(node.labels, OS) ?? ''}`;
    return `The kubelet of ${node.name} rejects the pod (PodOSNotSupported): ${systems}. The scheduler does not read the pod's OS, so it sends each replacement there again`;
  }
  const held = holdUp === 'VOLUME' ? heldVolume(cluster, pod) : null;
  if (held === null) return null;
  const { claim, holder } = held;
  return `Multi-Attach error: the volume of the claim ${claim} is still used by ${holder.id} on ${holder.node?.name ?? ''}`;
}
