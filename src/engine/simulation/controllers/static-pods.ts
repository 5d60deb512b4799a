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

/** Of pods that belong to their nodes: one of each sort that most nodes of this pool, or else this role, have. */
export function usualPodsFor(
  { snapshotNodes, settings }: Cluster,
  labels: Labels,
  pods: readonly Pod[],
  sortOf: (pod: Pod) => string,
): Pod[] {
  const pool = poolOf({ metadata: { labels } }, settings);
  const role = isControlPlane({ metadata: { labels } });
  const inRole = snapshotNodes.filter((node) => isControlPlane(node) === role && !isServerless(node));
  const inPool = inRole.filter((node) => poolOf(node, settings) === pool);
  const peers = new Set((inPool.length > 0 ? inPool : inRole).map(({ metadata }) => metadata.name));
  const theirs = pods.filter(({ node }) => node !== null && peers.has(node.name));
  return [...groupBy(theirs, sortOf).values()].flatMap((alike) =>
    2 * alike.length > peers.size ? alike.slice(0, 1) : [],
  );
}

/** The static pods that a new node with these labels starts with. */
export function staticPodsFor(cluster: Cluster, labels: Labels): readonly Pod[] {
  const { staticPods, settings } = cluster;
  if (staticPods.length === 0) return [];
  const node = { metadata: { labels } };
  return getOrCreate(byPlace(cluster), `${String(isControlPlane(node))} ${poolOf(node, settings) ?? ''}`, () =>
    usualPodsFor(cluster, labels, staticPods, (pod) => `${pod.shape.namespace}/${manifestNameOf(pod)}`),
  );
}

/** Starts a pod that no scheduler places. A quota can refuse a mirror pod, and never the pod itself. */
export function runAtOnce(
  cluster: Cluster,
  { name, shape, controller, notes = null }: Pick<Pod, 'name' | 'shape' | 'controller'> & Partial<Pick<Pod, 'notes'>>,
  node: ClusterNode,
  time: number,
): void {
  const pod = new Pod(cluster.nextSerial(), name, shape, controller);
  pod.notes = notes;
  pod.phase = 'Running';
  pod.simulated = pod.ready = pod.available = true;
  pod.createdAt = pod.startedAt = pod.readyAt = time;
  chargePod(cluster, shape);
  cluster.addPod(pod, node);
}

function startOn(cluster: Cluster, node: ClusterNode, model: Pod, time: number): void {
  const name = `${manifestNameOf(model)}-${node.name}`;
  const workload = cluster.workloads.findOrAdd({ ...model.workload.ref, name });
  const controller = cluster.workloads.addController(workload, BARE_POD, name);
  runAtOnce(cluster, { name, shape: model.shape, controller, notes: { mirror: true } }, node, time);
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
