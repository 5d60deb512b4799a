import type { UpdateStrategy } from '../../kubernetes/index.js';
import { scaled } from '../../model/budgets.js';
import { byName, countOf, getOrCreate, groupBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Controller } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { generatedName } from '../pod-factory.js';
import { daemonTemplates, mayStayOn, shouldRunOn } from './daemon-pods.js';
import type { RollingLimits } from './deployment.js';

const isUp = (pod: Pod): boolean => pod.available && pod.healthy;

/** Keeps one pod on every eligible node. It looks only at nodes on which something has changed. */
export class DaemonSetController {
  /** Pods that had no node when they were last seen, by the node that they are meant for. */
  private readonly unbound: Map<string | null, Pod[]>;
  private dirty = new Set<ClusterNode>();
  /** During a rollout: the nodes that still have an old pod, the next one last. */
  private waiting: ClusterNode[] = [];
  /** During a rollout: the nodes that are between an old pod and an available new one. */
  private readonly updating = new Set<ClusterNode>();
  private limits: RollingLimits = { surge: 0, unavailable: 0 };

  constructor(
    private readonly plane: ControlPlane,
    private readonly controller: Controller,
  ) {
    const waiting = [...plane.cluster.pending].filter((pod) => pod.controller === controller);
    this.unbound = groupBy(waiting, (pod) => pod.pinnedTo);
  }

  specChanged(): void {
    const { all } = this.plane.cluster.nodes;
    this.dirty = new Set(all);
    const strategy =
      this.controller.object?.kind === 'DaemonSet' ? this.controller.object.spec.updateStrategy : undefined;
    if (strategy?.type === 'OnDelete') return;
    this.limits = limitsOf(
      strategy,
      countOf(all, (node) => shouldRunOn(this.controller, node)),
    );
    const hasUpOldPod = (node: ClusterNode): boolean => this.podsOn(node).some((pod) => pod.outdated && isUp(pod));
    this.waiting = all.filter(hasUpOldPod).reverse();
    // A node with no available pod has nothing to lose, so its turn is now. It uses up unavailability, but no surge.
    if (this.limits.surge > 0) return;
    for (const node of all)
      if (shouldRunOn(this.controller, node) && !this.podsOn(node).some(isUp)) this.updating.add(node);
  }

  nodeChanged(node: ClusterNode): void {
    this.dirty.add(node);
  }

  podChanged(pod: Pod): void {
    if (pod.node === null && !pod.gone) getOrCreate(this.unbound, pod.pinnedTo, (): Pod[] => []).push(pod);
    const node = pod.node ?? this.plane.cluster.nodes.find(pod.pinnedTo ?? '');
    if (node) this.dirty.add(node);
  }

  sync(): void {
    for (const node of this.dirty) {
      const isDone = this.podsOn(node).some((pod) => !pod.outdated && isUp(pod)) || !shouldRunOn(this.controller, node);
      if (isDone) this.updating.delete(node);
    }
    const { surge, unavailable } = this.limits;
    while (this.updating.size < (surge || unavailable)) {
      const node = this.waiting.pop();
      if (node === undefined) break;
      if (!shouldRunOn(this.controller, node)) continue;
      this.updating.add(node);
      this.dirty.add(node);
    }
    const nodes = [...this.dirty].sort(byName);
    this.dirty = new Set();
    for (const node of nodes) this.reconcile(node);
  }

  private podsOn(node: ClusterNode): readonly Pod[] {
    const bound = node.pods.concat(node.finishedPods).filter((pod) => pod.controller === this.controller);
    return bound.concat(this.unbound.get(node.name)?.filter((pod) => pod.node === null && !pod.gone) ?? []);
  }

  private reconcile(node: ClusterNode): void {
    const { controller } = this;
    const pods = this.podsOn(node);
    const surges = this.limits.surge > 0;
    const hasUpNewPod = pods.some((pod) => !pod.outdated && isUp(pod));
    for (const pod of pods) {
      const isReplaced = pod.outdated && (hasUpNewPod || (surges ? !isUp(pod) : this.updating.has(node)));
      if (!pod.terminating && (pod.finished || isReplaced || !mayStayOn(controller, node))) {
        this.plane.api.deletePod(pod, 'CONTROLLER');
      }
    }

    const isInTheWay = (pod: Pod): boolean =>
      !surges || (!pod.terminating && !(pod.outdated && this.updating.has(node)));
    if (!shouldRunOn(controller, node) || this.podsOn(node).some(isInTheWay)) return;
    const source = controller.template ? daemonTemplates(controller.template).pinned : controller.sample;
    const pod =
      source && this.plane.api.createPod({ controller, name: generatedName(controller), source, pinnedTo: node.name });
    if (pod === null) this.dirty.add(node);
  }
}

/** Both round up. */
function limitsOf(strategy: UpdateStrategy | undefined, nodes: number): RollingLimits {
  const { maxSurge = 0, maxUnavailable = 1 } = strategy?.rollingUpdate ?? {};
  return {
    surge: scaled(maxSurge, nodes, Math.ceil),
    unavailable: Math.max(1, scaled(maxUnavailable, nodes, Math.ceil)),
  };
}
