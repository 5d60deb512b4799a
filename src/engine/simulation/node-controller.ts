import { withDefaultTolerations } from '../admission/default-tolerations.js';
import type { Labels, NodeObject, Taint, Toleration } from '../kubernetes/index.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { toleratedSeconds } from '../kubernetes/taints.js';
import { daemonTemplates } from './controllers/daemon-pods.js';
import { Phase, toMilliseconds } from './event-queue.js';
import type { Simulation } from './simulation.js';

/** A dump that was written by hand lacks the tolerations that every real pod is given. */
function tolerationsOf({ shape, controller }: Pod): readonly Toleration[] | undefined {
  if (controller.kind === 'DaemonSet') return daemonTemplates(shape.template).eligibility.spec.tolerations;
  return withDefaultTolerations(shape.spec.tolerations);
}

/** Changes nodes, with all that follows: DaemonSets adjust, taints evict, and parked pods are tried again. */
export class NodeController {
  constructor(private readonly simulation: Simulation) {}

  /** Adds nodes out of sight, to `join` later. That is much cheaper than adding them one by one as time passes. */
  prepare(objects: readonly NodeObject[]): ClusterNode[] {
    const { nodes } = this.simulation.cluster;
    const added = objects.map((object) => nodes.add(object));
    for (const node of added) nodes.setPresent(node, false);
    return added;
  }

  join(node: ClusterNode): void {
    this.simulation.cluster.nodes.setPresent(node, true);
    this.simulation.recorder.event('NODE_ADDED', null, { node });
    this.changed(node);
  }

  /** Its pods go with it, as the garbage collector would see to. */
  remove(node: ClusterNode): void {
    const { cluster, api, recorder, controllers, queue } = this.simulation;
    for (const pod of node.nominated) cluster.nominate(pod, null);
    for (const pod of [...node.pods, ...node.finishedPods].sort(byPodId)) {
      api.deletePod(pod, pod.belongsToNode ? 'CONTROLLER' : 'NODE', 0);
    }
    cluster.nodes.setPresent(node, false);
    recorder.event('NODE_REMOVED', null, { node });
    controllers.nodeChanged(node);
    queue.wake();
  }

  cordon(node: ClusterNode): void {
    const message = node.cordoned ? 'already cordoned' : null;
    this.simulation.cluster.nodes.setCordoned(node, true);
    this.simulation.recorder.event('NODE_CORDONED', null, { node, message });
    this.simulation.queue.nodeCordoned();
  }

  uncordon(node: ClusterNode): void {
    this.simulation.cluster.nodes.setCordoned(node, false);
    this.simulation.recorder.event('NODE_UNCORDONED', null, { node });
    this.simulation.queue.wake();
  }

  relabel(node: ClusterNode, labels: Labels): void {
    this.simulation.cluster.nodes.setLabels(node, labels);
    this.changed(node);
  }

  setMaxPods(node: ClusterNode, maxPods: number): void {
    this.simulation.cluster.nodes.setMaxPods(node, maxPods);
    this.simulation.queue.wake();
  }

  /** Pods that do not tolerate a NoExecute taint for good are deleted when their time is up, whatever their budgets. */
  setTaints(node: ClusterNode, taints: readonly Taint[]): void {
    const { cluster, clock, api } = this.simulation;
    const added = taints.filter((taint) => !node.taints.includes(taint));
    const isLifted = node.taints.some((taint) => !taints.includes(taint));
    cluster.nodes.setTaints(node, taints);
    const evicts = added.some(({ effect }) => effect === 'NoExecute');
    for (const pod of evicts ? node.pods.toSorted(byPodId) : []) {
      const seconds = toleratedSeconds(tolerationsOf(pod), added);
      if (seconds === Infinity || pod.notes?.mirror) continue;
      clock.after(toMilliseconds(seconds), Phase.CLUSTER, () => {
        if (pod.active && added.some((taint) => node.taints.includes(taint))) api.deletePod(pod, 'NODE');
      });
    }
    this.simulation.controllers.nodeChanged(node);
    // A new taint can take the node out of a spread domain. A failed node left it with its NoSchedule taint.
    if (isLifted || node.alive || added.some(({ effect }) => effect === 'NoSchedule')) this.simulation.queue.wake();
  }

  private changed(node: ClusterNode): void {
    this.simulation.controllers.nodeChanged(node);
    this.simulation.queue.wake();
  }
}
