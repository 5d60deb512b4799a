import type { ClusterNode } from '../model/node.js';
import { Indifference } from '../scheduler/indifference.js';
import { freeAddresses } from '../simulation/kubelets.js';
import type { Session } from '../simulation/session.js';

/** The proof grows with the square of the pods that move, and beyond this costs more than scoring them. */
const MOST_PODS = 300;

/** Runs many scenarios from one state, for answers that do not say where pods go. */
export class Scenarios {
  /** Nodes whose kubelet is dead, or that have more slots left than addresses. */
  private readonly unreliable: readonly ClusterNode[];
  private readonly mayBeRollingOut: ReadonlySet<ClusterNode>;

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
    if (pods > MOST_PODS || lost.some((node) => this.mayBeRollingOut.has(node))) return inFork();
    return scheduler.withAnyNodes(
      new Indifference(cluster, [...lost, ...this.unreliable], lost[0]?.index ?? 0),
      inFork,
    );
  }
}
