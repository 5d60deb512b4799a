// The program's own picture of the cluster. Use it only inside a fork.
// Mirrors cluster-autoscaler/simulator/clustersnapshot/predicate/plugin_runner.go.
import { compareText, getOrCreate, groupBy } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import { Pod } from '../../model/pod.js';
import type { Controller } from '../../model/workload.js';
import { type Blueprint, nodeFrom } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import type { Resident, Template } from './templates.js';

/** Pods that must all fare alike. Mirrors core/scaleup/equivalence/groups.go. */
export interface PodGroup {
  readonly sample: Pod;
  readonly pods: Pod[];
  /** How many of them, from the first on, have a place. */
  placed: number;
}

export function podGroupsOf({ scheduler }: Session, pods: readonly Pod[]): PodGroup[] {
  const groups: PodGroup[] = [];
  const known = new Map<Controller, Map<PodShape, PodGroup>>();
  for (const pod of pods) {
    const open = (): PodGroup => {
      const group = { sample: pod, pods: [], placed: 0 };
      groups.push(group);
      return group;
    };
    const byShape = getOrCreate(known, pod.controller, () => new Map<PodShape, PodGroup>());
    (scheduler.isInterchangeable(pod) ? getOrCreate(byShape, pod.shape, open) : open()).pods.push(pod);
  }
  return groups;
}

export function settle(cluster: Cluster, node: ClusterNode, residents: readonly Resident[]): void {
  for (const { shape, controller } of residents) {
    cluster.addPod(new Pod(cluster.nextSerial(), `${controller.name}-${node.name}`, shape, controller), node);
  }
}

export function imagineNode(cluster: Cluster, blueprint: Blueprint, { residents, like }: Template): ClusterNode {
  const node = cluster.nodes.add(nodeFrom(`template-node-${cluster.nodes.indexed.length}`, blueprint));
  node.like = like;
  settle(cluster, node, residents);
  return node;
}

/** Why the filters turn the pod down; null if they pass it. */
export function objections({ scheduler }: Session, pod: Pod, node: ClusterNode): readonly string[] | null {
  const cycle = scheduler.cycleFor(pod);
  return cycle.rejection ? [cycle.rejection.prepared.rejection] : cycle.messagesOn(node);
}

/** Such as `1 Insufficient cpu, 2 max node group size reached`. */
export function tally(reasons: readonly string[]): string {
  const counts = [...groupBy(reasons, (reason) => reason)].map(([reason, { length }]) => `${length} ${reason}`);
  return counts.sort(compareText).join(', ');
}

/** Binds each pod to the first node that passes the filters, from behind the one that took the last pod. No scores. */
export class RoundRobin {
  private next = 0;

  constructor(private readonly session: Session) {}

  place(pod: Pod, nodes: readonly ClusterNode[]): ClusterNode | null {
    const { scheduler } = this.session;
    const cycle = scheduler.cycleFor(pod);
    if (cycle.rejection) return null;
    for (let step = 0; step < nodes.length; step++) {
      const index = (this.next + step) % nodes.length;
      const node = nodes[index];
      if (node === undefined || !node.present || node.cordoned || !cycle.passes(node)) continue;
      this.next = index + 1;
      scheduler.bind(pod, node);
      return node;
    }
    return null;
  }
}
