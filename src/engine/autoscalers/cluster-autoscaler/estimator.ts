// Mirrors cluster-autoscaler/estimator/: binpacking_estimator.go and decreasing_pod_orderer.go.
import { milli } from '../../base/quantity.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { toUnits } from '../../model/requests.js';
import type { Blueprint } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { imagineNode, objections, type PodGroup, RoundRobin } from './packing.js';
import type { Template } from './templates.js';

export interface Estimate {
  readonly nodes: number;
  readonly pods: number;
  /** What those pods request, in the scheduler's units. */
  readonly cpu: number;
  readonly memory: number;
}

/** How many such nodes, up to `limit`, the pods without a place would fill. The cluster is left as it is. */
export function estimate(
  session: Session,
  blueprint: Blueprint,
  template: Template,
  groups: readonly PodGroup[],
  limit: number,
): Estimate {
  const share = ({ shape }: Pod, resource: string): number =>
    shape.request(resource) / (toUnits(resource, milli(blueprint.allocatable[resource])) || Infinity);
  const size = ({ sample }: PodGroup): number => share(sample, 'cpu') + share(sample, 'memory');
  return session.cluster.fork(() => {
    const packer = new BinPacker(session, () => imagineNode(session.cluster, blueprint, template), limit);
    const total = { pods: 0, cpu: 0, memory: 0 };
    for (const group of groups.toSorted((a, b) => size(b) - size(a))) {
      const placed = packer.pack(group);
      total.pods += placed;
      total.cpu += placed * group.sample.shape.request('cpu');
      total.memory += placed * group.sample.shape.request('memory');
    }
    return { ...total, nodes: packer.used.size };
  });
}

class BinPacker {
  readonly used = new Set<ClusterNode>();
  private readonly added: ClusterNode[] = [];
  private readonly turns: RoundRobin;
  private isAtLimit = false;

  constructor(
    private readonly session: Session,
    private readonly addNode: () => ClusterNode,
    private readonly limit: number,
  ) {
    this.turns = new RoundRobin(session);
  }

  /** Fills the gaps on the nodes so far, and then one new node after another. Returns how many pods it placed. */
  pack({ pods, placed }: PodGroup): number {
    let next = placed;
    const fill = (place: (pod: Pod) => ClusterNode | null): void => {
      for (let pod = pods[next]; pod !== undefined; pod = pods[++next]) {
        const node = place(pod);
        if (node === null) return;
        this.used.add(node);
      }
    };
    fill((pod) => this.turns.place(pod, this.added));
    if (!this.isAtLimit) fill((pod) => this.onLastNode(pod) ?? this.onNewNode(pod));
    return next - placed;
  }

  private onLastNode(pod: Pod): ClusterNode | null {
    const { session } = this;
    const last = this.added.at(-1);
    if (last === undefined) return null;
    const reasons = objections(session, pod, last);
    if (reasons === null) {
      session.scheduler.bind(pod, last);
      return last;
    }
    // A new node is an empty domain, so a spread over hosts would otherwise take a node for every pod.
    const spreadsOverHosts = pod.shape.spec.topologySpreadConstraints?.some((it) => it.topologyKey === HOSTNAME);
    const isSkewed = spreadsOverHosts === true && reasons.some((reason) => reason.endsWith('spread constraints'));
    return isSkewed ? this.turns.place(pod, session.cluster.nodes.indexed) : null;
  }

  private onNewNode(pod: Pod): ClusterNode | null {
    const last = this.added.at(-1);
    if (last !== undefined && !this.used.has(last)) return null;
    this.isAtLimit = this.added.length >= this.limit;
    if (this.isAtLimit) return null;
    this.session.host.checkpoint();
    const node = this.addNode();
    this.added.push(node);
    if (objections(this.session, pod, node) !== null) return null;
    this.session.scheduler.bind(pod, node);
    return node;
  }
}
