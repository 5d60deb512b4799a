import type { Taint } from '../kubernetes/index.js';
import { countOf, getOrCreate, groupBy } from '../base/collections.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import { UNREACHABLE } from '../kubernetes/taints.js';
import type { ControlPlane } from './control-plane.js';
import { Phase, toMilliseconds } from './event-queue.js';

const KEEPS_PODS_OFF: Taint = { key: UNREACHABLE, effect: 'NoSchedule' };
const EVICTS_PODS: Taint = { key: UNREACHABLE, effect: 'NoExecute' };

/** kube-controller-manager's defaults: the time between two NoExecute taints in a zone, and what slows them down. */
const NORMAL_INTERVAL = 10_000;
const SLOW_INTERVAL = 100_000;
const UNHEALTHY_SHARE = 0.55;
const UNHEALTHY_NODES = 3;
const SMALL_ZONE = 50;
const NOT_COUNTED = 'node.kubernetes.io/exclude-disruption';

const nodesByZone = derived(
  ({ nodes }: Cluster) => groupBy(nodes.indexed, zoneKey),
  ({ nodes }) => nodes.layoutVersion,
);

/** Nodes with neither label are a zone of their own. */
function zoneKey({ labels }: ClusterNode): string {
  const read = (name: string): string =>
    labelOf(labels, `failure-domain.beta.kubernetes.io/${name}`) ??
    labelOf(labels, `topology.kubernetes.io/${name}`) ??
    '';
  return `${read('region')}/${read('zone')}`;
}

const isCounted = (node: ClusterNode): boolean => node.present && labelOf(node.labels, NOT_COUNTED) === undefined;

/**
 * What the control plane does about nodes whose kubelets fall silent. It reads no budgets.
 * Mirrors pkg/controller/nodelifecycle/node_lifecycle_controller.go.
 */
export class NodeLifecycle {
  /** The nodes that are down, and the pods that were to be Ready on each. */
  private readonly outages = new Map<ClusterNode, readonly Pod[]>();
  /** By zone: when the next NoExecute taint may be added. */
  private readonly nextTaintAt = new Map<string, number>();

  constructor(private readonly plane: ControlPlane) {}

  /** The pods stop serving now, although Kubernetes notices only after the grace period. */
  lose(nodes: readonly ClusterNode[]): void {
    const { cluster, clock, events } = this.plane;
    const lost = nodes.filter((node) => node.alive);
    for (const node of lost) {
      const running = node.pods.filter((pod) => pod.ready);
      this.outages.set(node, running);
      cluster.journal.set(node, 'alive', false);
      events.nodeLost.emit(node);
      for (const pod of running) {
        events.podTurningUnready.emit(pod);
        cluster.setReady(pod, false);
        cluster.journal.set(pod, 'available', false);
      }
    }
    clock.after(toMilliseconds(cluster.rules.nodeGraceSeconds), Phase.CLUSTER, () => this.notice(lost));
  }

  /** The kubelet answers again. */
  restore(node: ClusterNode): void {
    const { cluster, events, nodes } = this.plane;
    const wereRunning = this.outages.get(node);
    if (wereRunning === undefined) return;
    this.outages.delete(node);
    cluster.journal.set(node, 'alive', true);
    nodes.setTaints(
      node,
      node.taints.filter(({ key }) => key !== UNREACHABLE),
    );
    events.nodeRestored.emit(node, wereRunning);
  }

  private notice(lost: readonly ClusterNode[]): void {
    const { clock } = this.plane;
    const silent = lost.filter((node) => this.isDown(node));
    for (const node of silent) this.taint(node, KEEPS_PODS_OFF);
    for (const [zone, nodes] of groupBy(silent, zoneKey)) {
      const interval = this.taintInterval(zone);
      if (interval === null) continue;
      for (const node of nodes) {
        const at = Math.max(
          clock.now,
          getOrCreate(this.nextTaintAt, zone, () => clock.now),
        );
        this.nextTaintAt.set(zone, at + interval);
        clock.after(at - clock.now, Phase.CLUSTER, () => this.taint(node, EVICTS_PODS));
      }
    }
  }

  /** Null where no pod is evicted at all: so wide a failure is more likely one of the network. */
  private taintInterval(zone: string): number | null {
    const { nodes } = this.plane.cluster;
    if (!nodes.indexed.some((node) => node.alive && isCounted(node))) return null;

    const members = nodesByZone(this.plane.cluster).get(zone) ?? [];
    const failed = countOf(members, (node) => !node.alive && isCounted(node));
    if (failed < UNHEALTHY_NODES) return NORMAL_INTERVAL;
    const size = countOf(members, isCounted);
    if (failed === size || failed / size < UNHEALTHY_SHARE) return NORMAL_INTERVAL;
    return size > SMALL_ZONE ? SLOW_INTERVAL : null;
  }

  private isDown(node: ClusterNode): boolean {
    return node.present && this.outages.has(node);
  }

  private taint(node: ClusterNode, taint: Taint): void {
    if (this.isDown(node)) this.plane.nodes.setTaints(node, [...node.taints, taint]);
  }
}
