import { getOrCreate } from '../base/collections.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { platformOf } from '../model/platforms.js';
import type { Pod } from '../model/pod.js';
import { Indifference } from '../scheduler/indifference.js';
import { ForeignNodes } from '../scheduler/foreign-nodes.js';
import { freeAddresses } from '../simulation/kubelets.js';
import { unsafeSysctls } from '../simulation/node-caveats.js';
import type { Session } from '../simulation/session.js';

/** The proof grows with the square of the pods that move, and beyond this costs more than scoring them. */
const MOST_PODS = 300;

/** A disk that it shares with other pods goes to whichever node the first of their replacements takes. */
function sharesClaim(cluster: Cluster, { claims, shape }: Pod): boolean {
  return claims.some((claim) => cluster.usersOf(shape.namespace, claim).size > 1);
}

/** Runs many scenarios from one state, for answers that do not say where pods go. */
export class Scenarios {
  /** Nodes whose kubelet is dead, or that have more slots left than addresses. */
  private readonly unreliable: readonly ClusterNode[];
  private readonly mayBeRollingOut: ReadonlySet<ClusterNode>;
  /** By platform: the nodes of all others, where a pod may be rejected, or lack an image. */
  private readonly foreign = new Map<string, ForeignNodes>();

  constructor(private readonly session: Session) {
    const { nodes, workloads } = session.cluster;
    const freeSlots = (node: ClusterNode): number => nodes.resources.slots.allocatable.at(node) - node.pods.length;
    this.unreliable = nodes.all.filter((node) => !node.alive || freeAddresses(node) < freeSlots(node));
    // A ReplicaSet that shrinks picks its victims by where its pods are.
    const unsteady = workloads.all.filter(({ type, controllers, current, replicas }) =>
      controllers.some(
        (set) =>
          set.pods.size > set.replicas || (type.hasReplicaSets && set.replicas !== (set === current ? replicas : 0)),
      ),
    );
    this.mayBeRollingOut = new Set(
      unsteady
        .filter(({ current }) => current?.type.shrinksByPlace)
        .flatMap(({ pods }) => pods.flatMap(({ node }) => node ?? [])),
    );
  }

  /** Runs `work`, in which `lost` go out of service, and undoes it. It may be run twice. */
  run<T>(lost: readonly ClusterNode[], work: () => T): T {
    const { cluster, scheduler } = this.session;
    const inFork = (): T => cluster.fork(work);
    const pods = lost.reduce((sum, node) => sum + node.pods.length, 0);
    // What an autoscaler makes of the pods that wait depends on where the others have gone.
    const mayScale = cluster.pending.size > 0 && this.session.autoscaler !== null;
    if (mayScale || pods > MOST_PODS || lost.some((node) => this.mayBeRollingOut.has(node))) return inFork();
    const [own = '', other] = new Set(lost.map(platformOf));
    if (other !== undefined || lost.some((node) => node.pods.some((pod) => this.isChoosy(pod)))) return inFork();
    const foreign = getOrCreate(
      this.foreign,
      own,
      () => new ForeignNodes(cluster.nodes.all.filter((node) => platformOf(node) !== own)),
    );
    return scheduler.withAnyNodes(
      new Indifference(cluster, [...lost, ...this.unreliable], foreign, lost[0]?.index ?? 0),
      inFork,
    );
  }

  /** Whether its replacement may start on one node and not on the next. */
  private isChoosy(pod: Pod): boolean {
    const { cluster } = this.session;
    if (pod.belongsToNode) return false;
    return unsafeSysctls(cluster, pod.shape.spec).length > 0 || sharesClaim(cluster, pod);
  }
}
