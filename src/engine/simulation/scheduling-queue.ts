import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { warnIfUnknown } from '../model/warnings.js';
import { describeWorkload } from '../model/workload.js';
import type { Cohort } from '../scheduler/backlog.js';
import { inQueueOrder } from '../scheduler/queue-order.js';
import type { Victims } from '../scheduler/victims.js';
import { CohortTurn, Turns } from './cohort-turn.js';
import type { ControlPlane } from './control-plane.js';
import { Phase } from './event-queue.js';
import { Parking } from './parking.js';

/** kube-scheduler looks every 30 s for pods that have been parked for five minutes. */
const SWEEP_INTERVAL = 30_000;
const LONGEST_PARKING = 300_000;
const CHECKPOINT_EVERY = 64;
/** A victim's replacement can land in the same domain and be in the way again, which in Kubernetes goes on for ever. */
const MOST_PREEMPTIONS_PER_POD = 5;

/** What the attempts of one instant share. */
interface Pass {
  readonly instant: symbol;
  /** The feed's position when a pod of each shape last found no node. */
  readonly failedAt: Map<PodShape, number>;
  /** The shapes that were bound while some pod was parked. */
  readonly arrivals: Set<PodShape>;
  attempts: number;
}

/**
 * Decides when each Pending pod is tried. One that fails is parked until something happens that could help it.
 * Mirrors pkg/scheduler/backend/queue/scheduling_queue.go.
 */
export class SchedulingQueue {
  /** Those that have not been tried yet. */
  private fresh: Pod[] = [];
  private woken: Pod[] = [];
  private wokenCohorts: CohortTurn[] = [];
  private readonly parked = new Parking<Pod | CohortTurn>();
  private readonly resumed = new Set<Pod | Cohort>();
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
    const { events, session } = simulation;
    events.podCreated.on((pod) => this.add(pod));
    events.podTerminating.on((pod) => this.podTerminating(pod));
    events.podEnded.on((pod, heldRoom) => {
      if (heldRoom) this.podGone(pod);
    });
    events.claimsCreated.on((pod) => this.activate(this.parked.take(pod, session.scheduler.hintsFor(pod))));
    events.nodeCordoned.on(() => this.activate(this.parked.takeAwaiting('NodeCordoned')));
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
    const { pending } = this.simulation.cluster;
    const { scheduler } = this.simulation.session;
    const isNew = (waiting: Pod | Cohort, { simulated, shape }: Pod): boolean =>
      (simulated || (shape.priority >= minPriority && scheduler.serves(shape))) && !this.resumed.has(waiting);
    const { cohorts, singles } = scheduler.backlog;
    for (const pod of [...singles, ...pending.later]) {
      if (!pending.has(pod) || !isNew(pod, pod)) continue;
      this.resumed.add(pod);
      this.parked.add(pod, scheduler.hintsFor(pod));
    }
    for (const cohort of cohorts) {
      if (!isNew(cohort, cohort.pods[0])) continue;
      this.resumed.add(cohort);
      const turn = new CohortTurn(cohort, (pod) => pending.has(pod) && !this.resumed.has(pod));
      if (turn.head) this.parked.add(turn, cohort.hints);
    }
  }

  /** Room may have opened: a pod has gone, or a node has changed. */
  wake(): void {
    if (!this.parked.isEmpty) this.activate(this.parked.takeAll());
  }

  private activate(woken: readonly (Pod | CohortTurn)[]): void {
    for (const waiting of woken) {
      if (waiting instanceof CohortTurn) this.wokenCohorts.push(waiting);
      else this.woken.push(waiting);
    }
    if (woken.length > 0) this.runSoon();
  }

  /** Room on a cordoned node helps only the pods for which a plugin says so. */
  private podGone({ node, shape }: Pod): void {
    if (!node?.cordoned) this.wake();
    if (this.parked.isEmpty) return;
    this.activate(this.parked.takeAwaiting('PodLeft', shape));
    if (shape.antiAffinity.length > 0) this.activate(this.parked.takeAwaiting('AntiAffinityLeft', shape));
  }

  /** This wakes no one, although it can ease a spread constraint. Only the sweep finds that out. */
  private podTerminating({ shape }: Pod): void {
    if (this.sweepIsDue || !this.parked.isAwaited('PodTerminating', shape)) return;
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
    const { pending } = this.simulation.cluster;
    const { fresh, woken } = this;
    const turns = new Turns(this.wokenCohorts);
    [this.fresh, this.woken, this.wokenCohorts] = [[], [], []];
    // A pass over a million pods has nearly always only one of the two kinds, and then needs no look-ups.
    const retried = fresh.length > 0 && woken.length > 0 ? new Set(woken) : null;
    const pass: Pass = { instant: Symbol('instant'), failedAt: new Map(), arrivals: new Set(), attempts: 0 };

    for (const pod of woken.concat(fresh).sort(inQueueOrder)) {
      this.takeTurns(turns, pod, pass);
      const isFresh = fresh.length > 0 && !retried?.has(pod);
      if (isFresh ? pending.has(pod) : !pod.bound && !pod.gone) this.attempt(pod, isFresh, pass);
    }
    this.takeTurns(turns, undefined, pass);
    for (const shape of pass.arrivals) this.activate(this.parked.takeAwaiting('PodArrived', shape));
  }

  /** Of the cohorts that go before `pod`. */
  private takeTurns(turns: Turns, pod: Pod | undefined, pass: Pass): void {
    for (let next = turns.before(pod); next; next = turns.before(pod)) {
      if (this.simulation.session.scheduler.isHopeless(next.turn.cohort)) {
        this.park(next.head, false, next.turn);
      } else {
        turns.advance(next.turn);
        this.attempt(next.head, false, pass);
      }
    }
  }

  private attempt(pod: Pod, isFresh: boolean, pass: Pass): void {
    const { cluster, session } = this.simulation;
    if (++pass.attempts % CHECKPOINT_EVERY === 0) session.host.checkpoint();
    const { position } = cluster.feed;
    const isKnownToFail = pass.failedAt.get(pod.shape) === position && session.scheduler.isInterchangeable(pod);
    const node = isKnownToFail ? null : session.scheduler.chooseOrDeallocate(pod);
    if (node) {
      this.bind(pod, node);
      if (!this.parked.isEmpty) pass.arrivals.add(pod.shape);
      return;
    }
    if (!isKnownToFail && session.scheduler.isInterchangeable(pod)) pass.failedAt.set(pod.shape, position);
    this.park(pod, isFresh);
    if (!isKnownToFail) this.tryPreemption(pod, pass.instant);
  }

  private bind(pod: Pod, node: ClusterNode): void {
    const { session, events } = this.simulation;
    const freesNomination = pod.nominatedNode !== null && pod.nominatedNode !== node;
    session.scheduler.bind(pod, node);
    events.podScheduled.emit(pod, node);
    if (freesNomination) this.wake();
  }

  private park(pod: Pod, isNews: boolean, turn?: CohortTurn): void {
    const { clock, events, session } = this.simulation;
    this.parked.add(turn ?? pod, turn?.cohort.hints ?? session.scheduler.hintsFor(pod));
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
