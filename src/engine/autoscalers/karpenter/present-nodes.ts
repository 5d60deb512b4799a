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

/** The search for pods of one size. A plan only ever fills nodes further, so it never goes back to a full one. */
interface Search {
  /** The nodes that had room when they were last tried, in order. */
  readonly roomy: ClusterNode[];
  /** The place in the line of the first node that has not been tried. */
  next: number;
}

/** The room that is held on a node for DaemonSet pods that have yet to come. */
export function heldForDaemons(config: Config, daemons: readonly Daemon[], node: ClusterNode): Map<string, number> {
  const taints = lastingTaints(config, node);
  const due = daemons.filter(
    (daemon) => toleratesAll(daemon, taints) && daemon.terms.slice(0, 1).every((term) => areMetBy(term, node.labels)),
  );
  const held = requestsOf(due.map(({ shape }) => shape));
  const running = requestsOf(node.pods.filter(({ controller }) => controller.type.perNode).map(({ shape }) => shape));
  for (const [name, amount] of held) held.set(name, Math.max(0, amount - (running.get(name) ?? 0)));
  return held;
}

/** First fit on the nodes that there are, with no scoring. Mirrors scheduling/existingnode.go. */
export class PresentNodes {
  readonly loads = new Map<ClusterNode, Load>();
  private readonly searches = new Map<string, Search>();

  constructor(
    private readonly cluster: Cluster,
    private readonly config: Config,
    private readonly heldOn: (node: ClusterNode) => ReadonlyMap<string, number>,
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
    const isAllowed = topology.gateFor(need);
    const takes = (node: ClusterNode): boolean =>
      isOpen(node) &&
      isAllowed(node) &&
      this.suits(need, node) &&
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
      const requests = this.loads.get(node)?.requests ?? this.heldOn(node);
      for (const { name, resource, amount } of demands) {
        if (amount + (requests.get(name) ?? 0) > resource.free(node)) return false;
      }
      return node.pods.length + (requests.get(SLOTS) ?? 0) < resources.slots.allocatable.at(node);
    };
    const size = demands.map(({ name, amount }) => `${name}=${amount}`).join();
    const search = getOrCreate(this.searches, size, (): Search => ({ roomy: [], next: 0 }));
    const { roomy } = search;
    for (let place = 0, node = roomy[0]; node !== undefined; node = roomy[place]) {
      if (!takes(node)) place++;
      else if (hasRoom(node)) return node;
      else roomy.splice(place, 1);
    }
    for (let node = this.nodes[search.next]; node !== undefined; node = this.nodes[search.next]) {
      search.next++;
      if (!hasRoom(node)) continue;
      roomy.push(node);
      if (takes(node)) return node;
    }
    return undefined;
  }

  private suits({ shape: { hostPorts }, tolerations, requirements }: Need, node: ClusterNode): boolean {
    if (node.cordoned && !tolerates(tolerations, CORDON_TAINT)) return false;
    if (barringTaint(tolerations, lastingTaints(this.config, node)) || !areMetBy(requirements, node.labels))
      return false;
    if (hostPorts.length === 0) return true;
    return ![...node.pods, ...this.loadOf(node).pods].some(({ shape }) => portsClash(hostPorts, shape.hostPorts));
  }

  private loadOf(node: ClusterNode): Load {
    return getOrCreate(this.loads, node, () => ({ pods: [], requests: new Map(this.heldOn(node)) }));
  }
}
