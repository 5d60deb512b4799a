import { getOrCreate } from '../../base/collections.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import { CORDON_TAINT } from '../../kubernetes/taints.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { zoneOf } from '../../providers/index.js';
import type { ControlPlane } from '../control-plane.js';
import { Phase, toMilliseconds } from '../event-queue.js';
import type { Autoscaler, Fleet, NodeOrder } from './autoscaler.js';
import { CAP_MESSAGE, MOST_LAUNCHES, scalingOf } from './launches.js';

/** Whether a new node could be of any use to a Pending pod. */
export function wantsNode({ belongsToNode, shape: { spec } }: Pod): boolean {
  return !belongsToNode && !spec.nodeName && !spec.schedulingGates?.length;
}

/** Each opening has the scheduler go through every waiting pod, so a larger cohort opens all at once. */
const MOST_OPENED_IN_TURN = 16;

type Cohorts = Map<string | undefined, ClusterNode[]>;

/** Runs the cluster's autoscaler as a controller: shows it the pods that find no node, and brings up what it orders. */
export class Scaler implements Fleet {
  readonly upcoming = new Set<ClusterNode>();
  private readonly arrivals = new Map<number, Cohorts>();
  private wait: { firstAt: number; lastAt: number } | null = null;

  /** `queueAllPending` has the scheduler take on the Pending pods that the simulation has left aside so far. */
  constructor(
    readonly plane: ControlPlane,
    private readonly autoscaler: Autoscaler,
    private readonly queueAllPending: () => void,
  ) {
    plane.events.podUnschedulable.on((pod) => {
      if (wantsNode(pod)) this.notice();
    });
  }

  get room(): number {
    return MOST_LAUNCHES - scalingOf(this.plane.cluster).launches.size;
  }

  launch(orders: readonly NodeOrder[]): ClusterNode[] {
    const { cluster, session } = this.plane;
    if (orders.length > this.room) {
      cluster.journal.set(scalingOf(cluster), 'isCapped', true);
      session.warnings.add('AUTOSCALER_CAP_REACHED', null, CAP_MESSAGE);
    }
    return orders.slice(0, this.room).flatMap((order) => this.launchOne(order));
  }

  private launchOne(order: NodeOrder): ClusterNode[] {
    const { cluster, session, clock, nodes } = this.plane;
    const { object, provisionSeconds, like } = order;
    if (zoneOf(object) === scalingOf(cluster).closedZone) return [];
    warnIfUnknown(session, 'DaemonSet', 'owner references are trusted, and new pods are copies of running ones');
    const name = this.nextName(order.pool);
    const drivers = like && cluster.objects.get('CSINode', like.name);
    if (drivers) cluster.objects.put({ ...drivers, metadata: { name } });

    const metadata = { ...object.metadata, name, labels: { ...object.metadata.labels, [HOSTNAME]: name } };
    const prepared = nodes.prepare([{ ...object, metadata }], like);
    for (const node of prepared) {
      const launch = { order, clock, readyAtSeconds: clock.seconds + provisionSeconds };
      cluster.journal.put(scalingOf(cluster).launches, node, launch);
      this.upcoming.add(node);
      getOrCreate(this.arrivalsIn(toMilliseconds(provisionSeconds)), order.cohort, (): ClusterNode[] => []).push(node);
    }
    return prepared;
  }

  private nextName(pool: string): string {
    const { cluster } = this.plane;
    const { counts } = scalingOf(cluster);
    let count = (counts.get(pool) ?? 0) + 1;
    while (cluster.nodes.find(`${pool}-new-${count}`)) count++;
    cluster.journal.put(counts, pool, count);
    return `${pool}-new-${count}`;
  }

  private arrivalsIn(delay: number): Cohorts {
    const { clock } = this.plane;
    return getOrCreate(this.arrivals, clock.now + delay, () => {
      const cohorts: Cohorts = new Map();
      clock.after(delay, Phase.CLUSTER, () => {
        this.arrivals.delete(clock.now);
        this.joinInTurn([...cohorts.values()]);
      });
      return cohorts;
    });
  }

  private joinInTurn([first = [], ...rest]: readonly (readonly ClusterNode[])[]): void {
    this.queueAllPending();
    for (const batch of first.length > MOST_OPENED_IN_TURN ? [first] : first.map((node) => [node])) this.join(batch);
    if (rest.length > 0) this.plane.clock.after(0, Phase.AUTOSCALER, () => this.joinInTurn(rest));
  }

  /** A real node has its DaemonSet pods before it is Ready for others. A taint that only they tolerate sees to that. */
  private join(batch: readonly ClusterNode[]): void {
    const { cluster, clock, nodes } = this.plane;
    for (const node of batch) {
      this.upcoming.delete(node);
      cluster.nodes.setTaints(node, [...node.taints, CORDON_TAINT]);
      nodes.join(node);
    }
    clock.after(0, Phase.CLIENT, () => {
      for (const node of batch) {
        const lasting = node.taints.filter((taint) => taint !== CORDON_TAINT);
        nodes.setTaints(node, lasting);
      }
    });
  }

  private notice(): void {
    const { now } = this.plane.clock;
    if (this.wait === null) {
      this.wait = { firstAt: now, lastAt: now };
      this.lookWhenDue();
    } else this.wait.lastAt = now;
  }

  /** It goes last in its instant, so that it sees what the scheduler has made of it. */
  private lookWhenDue(): void {
    const { clock } = this.plane;
    const dueAt = (): number => (this.wait ? this.autoscaler.looksAt(this.wait, this) : clock.now);
    clock.after(dueAt() - clock.now, Phase.AUTOSCALER, () => {
      if (dueAt() > clock.now) this.lookWhenDue();
      else this.look();
    });
  }

  private look(): void {
    const { cluster, session, clock } = this.plane;
    this.wait = null;
    const pods = [...cluster.pending]
      .filter((pod) => wantsNode(pod) && pod.nominatedNode === null)
      .filter((pod) => pod.simulated || session.scheduler.serves(pod.shape))
      .sort((a, b) => a.serial - b.serial);
    if (pods.length === 0 || scalingOf(cluster).isCapped) return;
    session.warnings.merge(this.autoscaler.warnings);
    const { refusals, againAfter } = this.autoscaler.scaleUp(this, pods);
    cluster.journal.set(scalingOf(cluster), 'refusals', refusals);
    if (againAfter === undefined) return;
    clock.after(againAfter, Phase.AUTOSCALER, () => {
      if (this.wait === null) this.look();
    });
  }
}
