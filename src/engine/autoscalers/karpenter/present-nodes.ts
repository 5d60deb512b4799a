import { getOrCreate } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import { CORDON_TAINT, tolerates } from '../../kubernetes/taints.js';
import type { Applicant } from './claim.js';
import type { Config } from './config.js';
import { type Daemon, toleratesAll } from './daemons.js';
import { barringTaint, type Need } from './needs.js';
import { lastingTaints } from './nodes.js';
import { areMetBy } from './requirements.js';
import { portsClash, requestsOf, SLOTS } from './template.js';
import { siteOf, type Topology } from './topology.js';
import { canAttach } from './volumes.js';

/** What a plan has added to a node. */
interface Load {
  readonly pods: Pod[];
  /** It starts with the room that is held for DaemonSet pods that have yet to come. */
  readonly requests: Map<string, number>;
}

/** First fit on the nodes that there are, with no scoring. Mirrors scheduling/existingnode.go. */
export class PresentNodes {
  readonly loads = new Map<ClusterNode, Load>();
  /** For each size of pod, the nodes that had room when it was last looked for. A plan only ever fills them further. */
  private readonly roomy = new Map<string, ClusterNode[]>();

  constructor(
    private readonly cluster: Cluster,
    private readonly config: Config,
    private readonly daemons: readonly Daemon[],
    /** In the order in which they are tried. */
    private readonly nodes: readonly ClusterNode[],
  ) {}

  /** Puts the pod on the first node that `isOpen` and takes it; null if none does. */
  add(
    { pod, need, places }: Applicant,
    topology: Topology,
    isOpen: (node: ClusterNode) => boolean,
  ): ClusterNode | null {
    const { cluster } = this;
    const takes = (node: ClusterNode): boolean =>
      isOpen(node) &&
      this.suits(need, node) &&
      topology.allows(need, node) &&
      places.some((place) => areMetBy(place, node.labels)) &&
      (pod.claims.length === 0 || canAttach(cluster, node, [...this.loadOf(node).pods, pod]));
    const found = this.firstWithRoom(need.shape, takes);
    if (found === undefined) return null;

    const { pods, requests } = this.loadOf(found);
    pods.push(pod);
    for (const [name, amount] of requestsOf([need.shape])) requests.set(name, (requests.get(name) ?? 0) + amount);
    topology.record(need.shape, siteOf(found));
    return found;
  }

  private firstWithRoom(shape: PodShape, takes: (node: ClusterNode) => boolean): ClusterNode | undefined {
    const { resources } = this.cluster.nodes;
    const demands = shape.demands.map(({ name, amount }) => ({ name, amount, resource: resources.get(name) }));
    const hasRoom = (node: ClusterNode): boolean => {
      for (const { resource, amount } of demands) if (amount > resource.free(node)) return false;
      const { requests } = this.loadOf(node);
      for (const { name, resource, amount } of demands) {
        if (amount + (requests.get(name) ?? 0) > resource.free(node)) return false;
      }
      return node.pods.length + (requests.get(SLOTS) ?? 0) < resources.slots.allocatable.at(node);
    };
    // The line is kept back to front, so that a full node near its head is cheap to take out.
    const size = demands.map(({ name, amount }) => `${name}=${amount}`).join();
    const line = getOrCreate(this.roomy, size, () => this.nodes.toReversed());
    const passed: ClusterNode[] = [];
    let node = line.pop();
    for (; node !== undefined; node = line.pop()) {
      if (!hasRoom(node)) continue;
      passed.push(node);
      if (takes(node)) break;
    }
    for (const open of passed.reverse()) line.push(open);
    return node;
  }

  private suits({ shape: { hostPorts }, tolerations, requirements }: Need, node: ClusterNode): boolean {
    if (node.cordoned && !tolerates(tolerations, CORDON_TAINT)) return false;
    if (barringTaint(tolerations, lastingTaints(this.config, node)) || !areMetBy(requirements, node.labels))
      return false;
    if (hostPorts.length === 0) return true;
    return ![...node.pods, ...this.loadOf(node).pods].some(({ shape }) => portsClash(hostPorts, shape.hostPorts));
  }

  private loadOf(node: ClusterNode): Load {
    return getOrCreate(this.loads, node, () => ({ pods: [], requests: this.heldForDaemons(node) }));
  }

  private heldForDaemons(node: ClusterNode): Map<string, number> {
    const taints = lastingTaints(this.config, node);
    const due = this.daemons.filter(
      (daemon) => toleratesAll(daemon, taints) && daemon.terms.slice(0, 1).every((term) => areMetBy(term, node.labels)),
    );
    const held = requestsOf(due.map(({ shape }) => shape));
    const running = requestsOf(node.pods.flatMap(({ controller, shape }) => (controller.type.perNode ? shape : [])));
    for (const [name, amount] of held) held.set(name, Math.max(0, amount - (running.get(name) ?? 0)));
    return held;
  }
}
