import { chargePod } from '../../admission/resource-quota.js';
import { getOrCreate, groupBy } from '../../base/collections.js';
import type { Labels } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import { Pod } from '../../model/pod.js';
import { BARE_POD } from '../../model/workload-kinds/bare-pod.js';
import { isControlPlane, isServerless, poolOf } from '../../providers/index.js';
import { Phase } from '../event-queue.js';
import type { ClusterController } from './controller.js';

const byPlace = derived(() => new Map<string, readonly Pod[]>());

/** A kubelet names a static pod after its manifest and its node, as in kube-proxy-node-1. */
function manifestNameOf({ name, node }: Pod): string {
  return node !== null && name.endsWith(`-${node.name}`) ? name.slice(0, -node.name.length - 1) : name;
}

/** The static pods that a new node with these labels starts with: those that most nodes of its pool, or role, have. */
export function staticPodsFor(cluster: Cluster, labels: Labels): readonly Pod[] {
  const { snapshotNodes, staticPods, settings } = cluster;
  if (staticPods.length === 0) return [];
  const pool = poolOf({ metadata: { labels } }, settings);
  const role = isControlPlane({ metadata: { labels } });
  return getOrCreate(byPlace(cluster), `${String(role)} ${pool ?? ''}`, () => {
    const inRole = snapshotNodes.filter((node) => isControlPlane(node) === role && !isServerless(node));
    const inPool = inRole.filter((node) => poolOf(node, settings) === pool);
    const peers = new Set((inPool.length > 0 ? inPool : inRole).map(({ metadata }) => metadata.name));
    const theirs = staticPods.filter(({ node }) => node !== null && peers.has(node.name));
    const copies = groupBy(theirs, (pod) => `${pod.shape.namespace}/${manifestNameOf(pod)}`);
    return [...copies.values()].flatMap((pods) => (2 * pods.length > peers.size ? pods.slice(0, 1) : []));
  });
}

function startOn(cluster: Cluster, node: ClusterNode, model: Pod, time: number): void {
  const name = `${manifestNameOf(model)}-${node.name}`;
  const workload = cluster.workloads.findOrAdd({ ...model.workload.ref, name });
  const pod = new Pod(
    cluster.nextSerial(),
    name,
    model.shape,
    cluster.workloads.addController(workload, BARE_POD, name),
  );
  pod.notes = { mirror: true };
  pod.phase = 'Running';
  pod.simulated = pod.ready = pod.available = true;
  pod.createdAt = pod.startedAt = pod.readyAt = time;
  // A quota can refuse the mirror pod, and never the pod itself.
  chargePod(cluster, pod.shape);
  cluster.addPod(pod, node);
}

/** A kubelet runs the manifests on its disk before anything is scheduled. Mirrors pkg/kubelet/config/file.go. */
export const staticPods: ClusterController = ({ cluster, events, clock }) => {
  events.nodeAdded.on((node) => {
    for (const model of staticPodsFor(cluster, node.labels)) {
      clock.after(0, Phase.CLUSTER, () => {
        if (node.present) startOn(cluster, node, model, clock.time);
      });
    }
  });
};
