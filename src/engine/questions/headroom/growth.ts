import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Controller } from '../../model/workload.js';
import { chargePod } from '../../admission/resource-quota.js';
import { refusalMessage } from '../../admission/step.js';
import { controllerFor } from '../../simulation/controllers/index.js';
import { createOwnClaims } from '../../simulation/controllers/resource-claims.js';
import { freeAddresses } from '../../simulation/kubelets.js';
import { warnAboutNode } from '../../simulation/node-caveats.js';
import { buildPod, type PodOrder } from '../../simulation/pod-factory.js';
import { describeHoldUp, holdUpOf } from '../../simulation/pod-start.js';
import type { Session } from '../../simulation/session.js';

/** What came of adding replicas until no more could be placed. The cluster is left as full as they made it. */
export interface Growth {
  /** The replicas that would start. */
  readonly started: ReadonlyMap<ClusterNode, number>;
  /** Nodes that the scheduler gave a replica for which they have no address. */
  readonly outOfAddresses: ReadonlySet<ClusterNode>;
  /** The replica that found no node, or the API server's refusal of it; null where the limit came first. */
  readonly next: Pod | string | null;
  /** Set where `next` has a node, and cannot start there. Further replicas would be sent after it. */
  readonly holdUp?: string;
}

const CHECKPOINT_EVERY = 256;

/** Orders for one replica after another, beyond those that exist. */
export function* furtherOrders(cluster: Cluster, controller: Controller): Generator<PodOrder, undefined> {
  const names = new Set([...controller.pods].map(({ name }) => name));
  const source = controller.template ?? controller.sample;
  const { numberedOrder } = controllerFor(controller.type);
  for (let number = 0; ; number++) {
    const order = numberedOrder
      ? numberedOrder(cluster, controller, number)
      : source && { controller, source, name: `${controller.workload.ref.name}-new-${number + 1}` };
    if (order === null) return;
    if (!names.has(order.name)) yield order;
  }
}

function create(session: Session, order: PodOrder): Pod | string {
  const pod = buildPod(session, order);
  if (typeof pod === 'string') return pod;
  const refusal = chargePod(session.cluster, pod.shape);
  if (refusal !== null) return refusalMessage(refusal, pod.name);
  createOwnClaims(session.cluster, pod);
  return pod;
}

/** The plain way, which is right for every rule: each replica goes where the scheduler would put it. */
export function growOneByOne(session: Session, controller: Controller, limit: number): Growth {
  const { cluster, scheduler, host } = session;
  const started = new Map<ClusterNode, number>();
  const outOfAddresses = new Set<ClusterNode>();
  let placed = 0;
  for (const order of furtherOrders(cluster, controller)) {
    if (placed === limit) break;
    if (++placed % CHECKPOINT_EVERY === 0) host.checkpoint();
    const pod = create(session, order);
    const node = typeof pod === 'string' ? null : scheduler.chooseOrDeallocate(pod);
    if (node === null || typeof pod === 'string') return { started, outOfAddresses, next: pod };
    const lacksAddress = pod.shape.takesPodIp && freeAddresses(node) <= 0;
    cluster.addPod(pod);
    scheduler.bind(pod, node);
    pod.holdUp = holdUpOf(cluster, pod, node);
    const holdUp = describeHoldUp(cluster, pod);
    if (holdUp !== null) return { started, outOfAddresses, next: pod, holdUp };
    if (!started.has(node)) warnAboutNode(session, pod, node);
    if (lacksAddress) outOfAddresses.add(node);
    else if (node.alive) started.set(node, (started.get(node) ?? 0) + 1);
  }
  return { started, outOfAddresses, next: null };
}

export function totalOf({ started }: Growth): number {
  let total = 0;
  for (const replicas of started.values()) total += replicas;
  return total;
}
