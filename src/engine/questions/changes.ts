import type { Change, NodeTarget } from '../contract/changes.js';
import { InputError } from '../input-error.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId } from '../model/pod.js';
import { describeWorkload, type Workload } from '../model/workload.js';
import { applyWorkload, scaleWorkload, startApplied } from '../simulation/apply-workload.js';
import type { Session } from '../simulation/session.js';
import { Simulation } from '../simulation/simulation.js';
import { prepareManifest } from './manifest.js';
import { prepareNodes } from './new-nodes.js';

/** Applies what-if steps in order. The cluster comes to rest after each, and Pending pods take the room that it opens. */
export function applyChanges(session: Session, changes: readonly Change[] = []): void {
  for (const [i, change] of changes.entries()) {
    const simulation = new Simulation(session);
    // A new node's DaemonSet pods are in place before it is Ready for any other.
    if (!change.addNodes) simulation.queue.resumePending();
    applyChange(simulation, change, `changes[${i}]`);
    if (change.addNodes) {
      simulation.run();
      simulation.queue.resumePending();
    }
    simulation.queue.wake();
    simulation.run();
  }
}

function applyChange(simulation: Simulation, change: Change, path: string): void {
  const { session, cluster, nodes, controllers } = simulation;
  const { addNodes, removeNode, cordon, uncordon, label, taint, setMaxPods, scale, deleteWorkload, apply } = change;
  const forEachNode = (key: keyof Change, target: NodeTarget, act: (node: ClusterNode) => void): void =>
    targetedNodes(cluster, target, `${path}.${key}`).forEach(act);

  if (addNodes) for (const node of prepareNodes(simulation, addNodes, `${path}.addNodes`)) nodes.join(node);
  if (removeNode) forEachNode('removeNode', removeNode, (node) => nodes.remove(node));
  if (cordon) forEachNode('cordon', cordon, (node) => nodes.cordon(node));
  if (uncordon) forEachNode('uncordon', uncordon, (node) => nodes.uncordon(node));
  if (setMaxPods) forEachNode('setMaxPods', setMaxPods, (node) => nodes.setMaxPods(node, setMaxPods.maxPods));
  if (label) {
    forEachNode('label', label, (node) => {
      const kept = Object.entries(node.labels).filter(([key]) => !label.remove?.includes(key));
      nodes.relabel(node, { ...Object.fromEntries(kept), ...label.set });
    });
  }
  if (taint) {
    const { add = [], remove = [] } = taint;
    forEachNode('taint', taint, (node) => {
      const kept = node.taints.filter(
        ({ key, effect }) => !remove.includes(key) && !add.some((it) => it.key === key && it.effect === effect),
      );
      nodes.setTaints(node, [...kept, ...add]);
    });
  }
  if (scale) {
    const workload = cluster.workloads.require(scale.workload, `${path}.scale.workload`);
    if (!canScale(workload))
      throw InputError.at(
        'INVALID_REQUEST',
        `${path}.scale.workload`,
        `${describeWorkload(workload.ref)} cannot be scaled`,
      );
    session.checkReplicas(scale.replicas, `${path}.scale.replicas`);
    scaleWorkload(session, workload, scale.replicas);
    controllers.workloadChanged(workload);
  }
  if (deleteWorkload)
    remove(simulation, cluster.workloads.require(deleteWorkload.workload, `${path}.deleteWorkload.workload`));
  if (apply) {
    for (const object of prepareManifest(session, apply, `${path}.apply.manifest`).workloads) {
      startApplied(simulation, applyWorkload(session, object, false));
      simulation.run();
    }
  }
}

function targetedNodes({ nodes }: Cluster, { node, selector }: NodeTarget, path: string): ClusterNode[] {
  if (node !== undefined && selector === undefined) return [nodes.require(node, `${path}.node`)];
  if (node === undefined && selector !== undefined) return nodes.select(selector, `${path}.selector`);
  throw InputError.at('INVALID_REQUEST', path, 'Give either "node" or "selector"');
}

export function canScale({ current, ref }: Workload): boolean {
  return current !== null && current.replacesPods && current.kind !== 'DaemonSet' && ref.kind !== 'CronJob';
}

function remove({ cluster, api }: Simulation, workload: Workload): void {
  cluster.journal.set(workload, 'deleted', true);
  for (const controller of workload.controllers) cluster.journal.set(controller, 'exists', false);
  for (const pod of workload.pods.sort(byPodId)) api.deletePod(pod, 'CONTROLLER', 0);
}
