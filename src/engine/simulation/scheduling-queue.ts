import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';
import { byPodId, type Pod } from '../model/pod.js';
import { warnIfUnknown } from '../model/warnings.js';
import { describeWorkload } from '../model/workload.js';
import type { ClusterEvent } from '../scheduler/framework/plugin.js';
import type { Victims } from '../scheduler/victims.js';
import type { ControlPlane } from './control-plane.js';
import { Phase } from './event-queue.js';

/** kube-scheduler looks every 30 s for pods that have been parked for five minutes. */
const SWEEP_INTERVAL = 30_000;
const LONGEST_PARKING = 300_000;
const CHECKPOINT_EVERY = 64;
/** A victim's replacement can land in the same domain and be in the way again, which in Kubernetes goes on for ever. */
const MOST_PREEMPTIONS_PER_POD = 5;

/** By priority, then by time of queueing: the snapshot's pods come before new ones. */
export function inQueueOrder(a: Pod, b: Pod): number {
  const order = b.shape.priority - a.shape.priority || Number(a.simulated) - Number(b.simulated);
  return order || (a.simulated ? a.serial - b.serial : a.createdAt - b.createdAt || byPodId(a, b));
}

/**
 * Decides when each Pending pod is tried. One that fails is parked until something happens that could help it.
 * Mirrors pkg/scheduler/backend/queue/scheduling_queue.go.
 */
export class SchedulingQueue {
  /** Those that have not been tried yet. */
  private fresh: Pod[] = [];
  private woken: Pod[] = [];
  private parked: Pod[] = [];
  private readonly resumed = new Set<Pod>();
  private readonly preemptions = new Map<Pod, number>();
  /** A victim that is still terminating can be chosen again, and is reported only once. */
  private readonly victims = new Set<Pod>();
  private isDue = false;
  private sweepIsDue = false;
  private parkedAt = 0;

  constructor(
    private readonly simulation: ControlPlane,
    private readonly allowsPreemption: boolean,
  ) {
    const { events } = simulation;
    events.podCreated.on((pod) => this.add(pod));
    events.podTerminating.on((pod) => this.podTerminating(pod));
    events.podEnded.on((pod, heldRoom) => {
      if (heldRoom) this.podGone(pod);
    });
    events.claimsCreated.on((served) => this.wake((pod) => pod === served));
    events.nodeCordoned.on(() => this.wakeOn([{ type: 'NodeCordoned' }]));
    events.nodeTainted.on((node, added, lifted) => {
      // A new taint can take the node out of a spread domain. A failed node left it with its NoSchedule taint.
      if (lifted.length > 0 || node.alive || added.some(({ effect }) => effect === 'NoSchedule')) this.wake();
    });
    const { nodeAdded, nodeRemoved, nodeUncordoned, nodeRelabelled, nodeResized } = events;
    for (const signal of [nodeAdded, nodeRemoved, nodeUncordoned, nodeRelabelled, nodeResized])
      signal.on(() => this.wake());
  }

  add(pod: Pod): void {
    this.resumed.add(pod);
    this.fresh.push(pod);
    this.runSoon();
  }

  /** Takes on, as parked, the pods that were Pending before this simulation. Those of the snapshot need `minPriority`. */
  resumePending(minPriority = -Infinity): void {
    const { cluster, session } = this.simulation;
    for (const pod of cluster.pending) {
      const isOurs = pod.simulated || (pod.shape.priority >= minPriority && session.scheduler.serves(pod.shape));
      if (!isOurs || this.resumed.has(pod)) continue;
      this.resumed.add(pod);
      this.parked.push(pod);
    }
  }

  /** Room may have opened: a pod has gone, or a node has changed. */
  wake(mayProfit: (pod: Pod) => boolean = () => true): void {
    if (this.parked.length === 0) return;
    const asleep: Pod[] = [];
    for (const pod of this.parked) (mayProfit(pod) ? this.woken : asleep).push(pod);
    this.parked = asleep;
    if (this.woken.length > 0) this.runSoon();
  }

  private wakeOn(events: readonly ClusterEvent[]): void {
    const { scheduler } = this.simulation.session;
    this.wake((pod) => events.some((event) => scheduler.wakes(pod, event)));
  }

  /** Room on a cordoned node helps only the pods for which a plugin says so. */
  private podGone({ node, shape }: Pod): void {
    if (node?.cordoned) this.wakeOn([{ type: 'PodLeft', shape }]);
    else this.wake();
  }

  /** This wakes no one, although it can ease a spread constraint. Only the sweep finds that out. */
  private podTerminating({ shape }: Pod): void {
    const { scheduler } = this.simulation.session;
    const event: ClusterEvent = { type: 'PodTerminating', shape };
    if (this.sweepIsDue || !this.parked.some((pod) => scheduler.wakes(pod, event))) return;
    this.sweepIsDue = true;
    const { clock } = this.simulation;
    const sweepAt =
      (Math.floor(Math.max(clock.now, this.parkedAt + LONGEST_PARKING) / SWEEP_INTERVAL) + 1) * SWEEP_INTERVAL;
    clock.after(sweepAt - clock.now, Phase.CLUSTER, () => {
      this.sweepIsDue = false;
      this.wake();
    });
  }

  private runSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.simulation.clock.after(0, Phase.SCHEDULER, () => {
      this.isDue = false;
      this.scheduleActivePods();
    });
  }

  private scheduleActivePods(): void {
    const { cluster, session } = this.simulation;
    const { fresh, woken } = this;
    [this.fresh, this.woken] = [[], []];
    const pods = woken.concat(fresh).sort(inQueueOrder);
    // A pass over a million pods has nearly always only one of the two kinds, and then needs no look-ups.
    const retried = new Set(fresh.length > 0 ? woken : []);
    const instant = Symbol('instant');
    const failedAt = new Map<PodShape, number>();
    /** The shapes that were bound while some pod was parked. */
    const arrivals = new Set<PodShape>();

    for (const [i, pod] of pods.entries()) {
      if (i % CHECKPOINT_EVERY === CHECKPOINT_EVERY - 1) session.host.checkpoint();
      const isFresh = fresh.length > 0 && !retried.has(pod);
      if (isFresh ? !cluster.pending.has(pod) : pod.bound || pod.gone) continue;
      const [position, interchangeable] = [cluster.feed.position, session.scheduler.isInterchangeable(pod)];
      const isKnownToFail = interchangeable && failedAt.get(pod.shape) === position;
      const node = isKnownToFail ? null : session.scheduler.chooseOrDeallocate(pod);
      if (node) {
        this.bind(pod, node);
        if (this.parked.length > 0) arrivals.add(pod.shape);
        continue;
      }
      if (interchangeable) failedAt.set(pod.shape, position);
      this.park(pod, isFresh);
      if (!isKnownToFail) this.tryPreemption(pod, instant);
    }
    if (arrivals.size > 0) this.wakeOn([...arrivals].map((shape) => ({ type: 'PodArrived', shape })));
  }

  private bind(pod: Pod, node: ClusterNode): void {
    const { session, events } = this.simulation;
    const freesNomination = pod.nominatedNode !== null && pod.nominatedNode !== node;
    session.scheduler.bind(pod, node);
    events.podScheduled.emit(pod, node);
    if (freesNomination) this.wake();
  }

  private park(pod: Pod, isNews: boolean): void {
    const { clock, events } = this.simulation;
    this.parked.push(pod);
    this.parkedAt = clock.now;
    events.podUnschedulable.emit(pod, isNews);
  }

  private tryPreemption(pod: Pod, instant: symbol): void {
    const { cluster, session, events } = this.simulation;
    if (!this.allowsPreemption || !session.scheduler.mayPreempt(pod)) return;
    const victims = session.scheduler.findVictims(pod, instant);
    const attempts = this.preemptions.get(pod) ?? 0;
    if (victims && attempts < MOST_PREEMPTIONS_PER_POD) {
      const spared = cluster.rules.sparesTerminatingVictims ? victims.pods.filter((it) => it.terminating) : [];
      const pods = victims.pods.filter((it) => !spared.includes(it));
      events.victimsAwaited.emit(spared);
      // Waiting for pods that were going anyway is no sign of a loop.
      if (pods.length > 0) this.preemptions.set(pod, attempts + 1);
      this.preempt(pod, { ...victims, pods });
      return;
    }
    cluster.nominate(pod, null);
    if (victims) {
      const message = `${pod.id} preempts again and again, and each time a replacement gets in its way. It is left Pending.`;
      session.warnings.add('PREEMPTION_LOOP', describeWorkload(pod.workload.ref), message, 'ERROR');
    }
  }

  private preempt(preemptor: Pod, { node, pods, violatedBudgets }: Victims): void {
    const { cluster, session, api, events } = this.simulation;
    warnIfUnknown(session, 'PodDisruptionBudget', 'no budget was taken into account');
    const victims = pods.filter((pod) => !this.victims.has(pod));
    for (const victim of victims) this.victims.add(victim);
    if (victims.length > 0) events.preempting.emit({ preemptor, node, victims, violatedBudgets });
    cluster.nominate(preemptor, node);
    for (const victim of victims) api.deletePod(victim, 'PREEMPTION');
    for (const other of node.nominated)
      if (other.shape.priority < preemptor.shape.priority) cluster.nominate(other, null);
  }
}
