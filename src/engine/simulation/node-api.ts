import type { Labels, NodeObject, Taint } from '../kubernetes/index.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId } from '../model/pod.js';
import { instanceTypeOf } from '../providers/index.js';
import type { ApiServer } from './api-server.js';
import type { Context } from './context.js';

/** Changes nodes, and tells of it. DaemonSets, taint eviction and the scheduling queue do the rest. */
export class NodeApi {
  constructor(
    private readonly context: Context,
    private readonly api: ApiServer,
  ) {}

  /** Adds nodes out of sight, to `join` later: they are ordered now, and take a while to come up. */
  prepare(objects: readonly NodeObject[], like?: ClusterNode): ClusterNode[] {
    const { nodes } = this.context.cluster;
    for (const object of objects) this.context.session.touched.addedTypes.add(instanceTypeOf(object));
    const added = objects.map((object) => nodes.add(object));
    for (const node of added) {
      node.like = like;
      nodes.setPresent(node, false);
    }
    return added;
  }

  join(node: ClusterNode): void {
    this.context.cluster.nodes.setPresent(node, true);
    this.context.events.nodeAdded.emit(node);
  }

  /** Its pods go with it, as pkg/controller/podgc/gc_controller.go would see to. */
  remove(node: ClusterNode): void {
    const { cluster, events } = this.context;
    for (const pod of node.nominated) cluster.nominate(pod, null);
    for (const pod of [...node.pods, ...node.finishedPods].sort(byPodId)) {
      this.api.deletePod(pod, pod.belongsToNode ? 'CONTROLLER' : 'NODE', 0);
    }
    cluster.nodes.setPresent(node, false);
    events.nodeRemoved.emit(node);
  }

  cordon(node: ClusterNode): void {
    const wasCordoned = node.cordoned;
    this.context.cluster.nodes.setCordoned(node, true);
    this.context.events.nodeCordoned.emit(node, wasCordoned);
  }

  uncordon(node: ClusterNode): void {
    this.context.cluster.nodes.setCordoned(node, false);
    this.context.events.nodeUncordoned.emit(node);
  }

  relabel(node: ClusterNode, labels: Labels): void {
    this.context.cluster.nodes.setLabels(node, labels);
    this.context.events.nodeRelabelled.emit(node);
  }

  setMaxPods(node: ClusterNode, maxPods: number): void {
    this.context.cluster.nodes.setMaxPods(node, maxPods);
    this.context.events.nodeResized.emit(node);
  }

  setTaints(node: ClusterNode, taints: readonly Taint[]): void {
    const added = taints.filter((taint) => !node.taints.includes(taint));
    const lifted = node.taints.filter((taint) => !taints.includes(taint));
    this.context.cluster.nodes.setTaints(node, taints);
    this.context.events.nodeTainted.emit(node, added, lifted);
  }
}
