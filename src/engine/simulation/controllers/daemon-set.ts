import { confineDaemonSet } from '../../admission/namespace-annotations.js';
import { scaled } from '../../base/int-or-percent.js';
import type { DaemonSet, UpdateStrategy } from '../../kubernetes/index.js';
import { byName, countOf, getOrCreate, groupBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { DAEMON_SET } from '../../model/workload-kinds/daemon-set.js';
import type { RollingLimits } from '../../model/workload-kinds/deployment.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import type { Controller } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { generatedName } from '../pod-factory.js';
import type { WorkloadController } from './controller.js';
import { daemonTemplates, mayStayOn, shouldRunOn } from './daemon-pods.js';
import { writeRevision } from './writing.js';

const isUp = (pod: Pod): boolean => pod.available && pod.healthy;

const strategyOf = ({ object }: Controller): UpdateStrategy | undefined =>
  asKind(object, DAEMON_SET)?.spec.updateStrategy;

/** Mirrors pkg/controller/daemon/: daemon_controller.go and update.go. */
export const daemonSets: WorkloadController<DaemonSet> = {
  manages: [DAEMON_SET],
  start(plane) {
    const running = new Map<Controller, DaemonSetController>();
    const of = (controller: Controller): DaemonSetController =>
      getOrCreate(running, controller, () => new DaemonSetController(plane, controller));
    const { nodeAdded, nodeRemoved, nodeRelabelled, nodeTainted } = plane.events;
    for (const signal of [nodeAdded, nodeRemoved, nodeRelabelled, nodeTainted]) {
      signal.on((node: ClusterNode) => {
        for (const controller of plane.cluster.workloads.daemonSets) {
          of(controller).nodeChanged(node);
          plane.syncSoon(controller.workload);
        }
      });
    }
    return {
      sync: (controller) => of(controller).sync(),
      specChanged: (controller) => of(controller).specChanged(),
      podChanged: (pod) => of(pod.controller).podChanged(pod),
    };
  },
  write: (cluster, ...written) => confineDaemonSet(cluster, writeRevision(cluster, ...written)),
  wantedPods: ({ nodes }, controller) => countOf(nodes.all, (node) => shouldRunOn(controller, node)),
  nextOrder(cluster, controller) {
    const source = controller.template ? daemonTemplates(cluster, controller.template).eligibility : controller.sample;
    return source && { controller, name: generatedName(controller), source };
  },
  keepsOutdated: ({ controller, node }) =>
    strategyOf(controller)?.type === 'OnDelete' || (node !== null && !shouldRunOn(controller, node)),
};

/**
 * Keeps one pod on every eligible node. It looks only at nodes on which something has changed.
 *
 * In a rollout over a, b and c with one unavailable, a is `updating` and b and c are `waiting`. When a's new pod is
 * available, a leaves that set and b takes its place.
 */
class DaemonSetController {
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
    this.unbound = groupBy(plane.cluster.pending.of(controller), (pod) => pod.pinnedTo);
  }

  specChanged(): void {
    const { all } = this.plane.cluster.nodes;
    this.dirty = new Set(all);
    const strategy = strategyOf(this.controller);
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
    const source = controller.template
      ? daemonTemplates(this.plane.cluster, controller.template).pinned
      : controller.sample;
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
