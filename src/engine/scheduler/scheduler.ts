import { getOrCreate } from '../base/collections.js';
import { setAllocation } from '../devices/ledger.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import { orDefault, type PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { type Backlog, backlogOf, type Cohort } from './backlog.js';
import { claimToDeallocate } from './deallocation.js';
import { FILTERS } from './filters/index.js';
import { Cycle, standsApart } from './framework/cycle.js';
import type { Filter, Profile, QueueingHint } from './framework/plugin.js';
import { Hints } from './hints.js';
import { ChoiceMatters, type Indifference } from './indifference.js';
import { failureMessage } from './message.js';
import { PreemptionSearch, whyNotEligible } from './preemption.js';
import { DEFAULT_SCHEDULER, type Profiles, profilesOf } from './profile.js';
import { Shortlist } from './shortlist/shortlist.js';
import { TopologyLabels } from './topology-labels.js';
import type { Victims } from './victims.js';

/** What a kubelet checks of a pod that is created with its node's name. */
const KUBELET_CHECKS = new Set(['NodeName', 'NodeAffinity', 'NodePorts', 'NodeResourcesFit']);

const KEPT_CYCLES = 16_384;

export interface SchedulerOptions {
  /** Nothing is remembered, and every node is looked at for every pod. The answers are the same; tests hold that. */
  readonly plain?: boolean;
  /** In place of kube-scheduler's own. */
  readonly filters?: readonly Filter[];
}

/** What outlives a question. */
interface Setup {
  readonly profiles: Profiles;
  readonly hints: Hints;
  backlog?: Backlog;
}

const setups = derived(() => new WeakMap<readonly Filter[], Setup>());

interface Prepared {
  readonly cycle: Cycle;
  /** Absent where nothing is to be remembered. */
  readonly shortlist: Shortlist | undefined;
  search: PreemptionSearch | null;
  failure: { readonly position: number; readonly checks: Cycle['checks']; readonly message: string } | null;
}

/** kube-scheduler's decisions about single pods. When to ask for them is the simulation's business. */
export class Scheduler {
  private readonly profiles: Profiles;
  private readonly setup: Setup;
  private readonly plain: boolean;
  private readonly topologyLabels: TopologyLabels;
  /** Emptied when it is full. A question makes many schedulers, and an LRU cache costs too much to set up. */
  private readonly prepared = new Map<PodShape, Prepared>();

  private indifference: Indifference | null = null;

  constructor(
    private readonly cluster: Cluster,
    { plain = false, filters = FILTERS }: SchedulerOptions = {},
  ) {
    const create = (): Setup => ({ profiles: profilesOf(cluster.settings, filters), hints: new Hints() });
    this.setup = getOrCreate(setups(cluster), filters, create);
    this.profiles = this.setup.profiles;
    this.plain = plain;
    this.topologyLabels = new TopologyLabels(cluster);
  }

  /** Whether the pod's `schedulerName` is one of the cluster's profiles. */
  serves({ spec }: PodShape): boolean {
    return this.profiles.byName.has(orDefault(spec.schedulerName, DEFAULT_SCHEDULER));
  }

  profileOf({ spec }: PodShape): Profile {
    const profile = this.profiles.byName.get(spec.schedulerName ?? '') ?? this.profiles.standard;
    if (!spec.nodeName) return profile;
    const filters = this.profiles.standard.filters.filter(({ name }) => KUBELET_CHECKS.has(name));
    return { ...profile, filters, scorers: [], preempts: false, addedAffinity: undefined };
  }

  /** The plugins, prepared for this pod and the cluster as it is now. Good until the next change or call. */
  cycleFor(pod: Pod): Cycle {
    return this.prepare(pod).cycle;
  }

  /** The node that the pod would be bound to now; null if there is none. */
  choose(pod: Pod): ClusterNode | null {
    const { cycle, shortlist } = this.prepare(pod);
    if (cycle.rejection || pod.shape.spec.schedulingGates?.length) return null;
    // A pod that was Pending all along most likely still is, and a ranking finds that out soonest.
    const isHopeless = this.indifference !== null && !pod.simulated && shortlist?.candidates().nodes.length === 0;
    if (isHopeless) this.indifference?.confirmFailure(cycle);
    if (this.indifference) return isHopeless ? null : this.indifference.anyNode(cycle);

    if (pod.nominatedNode?.present && cycle.passes(pod.nominatedNode)) return pod.nominatedNode;
    if (cycle.isAborted()) return null;
    const candidates = shortlist?.candidates() ?? cycle.feasibleNodes(this.cluster.nodes.all);
    if (cycle.scoring.error !== null && candidates.sizes.reduce((sum, size) => sum + size, 0) > 1) return null;
    return cycle.scoring.best(candidates);
  }

  /** As `choose`, but where no node takes the pod, its idle claims give up their devices one by one until one does. */
  chooseOrDeallocate(pod: Pod): ClusterNode | null {
    const node = this.choose(pod);
    const claim = node || !pod.shape.spec.resourceClaims ? undefined : claimToDeallocate(this.cycleFor(pod));
    if (claim === undefined) return node;
    setAllocation(this.cluster, claim, null, this.cluster.nodes.sorted);
    return this.chooseOrDeallocate(pod);
  }

  bind(pod: Pod, node: ClusterNode): void {
    const { cluster } = this;
    for (const reservation of this.profileOf(pod.shape).reservations)
      if (reservation.isNeeded(pod, cluster)) reservation.reserve(pod, node, cluster);
    if (this.topologyLabels.matter) {
      if (this.indifference) throw new ChoiceMatters();
      cluster.reshape(pod, this.topologyLabels.shapeOn(pod.shape, node));
    }
    cluster.bind(pod, node);
  }

  /** Takes the pod out of the cluster, and frees what plugins hold for it. */
  remove(pod: Pod): void {
    const { cluster } = this;
    const { node } = pod;
    if (node)
      for (const reservation of this.profileOf(pod.shape).reservations) reservation.unreserve?.(pod, node, cluster);
    cluster.removePod(pod);
  }

  /** Whether the pod must fare as the last such pod of its shape did, if nothing has changed since. */
  isInterchangeable(pod: Pod): boolean {
    return pod.nominatedNode === null && !standsApart(pod, this.cluster, this.profileOf(pod.shape));
  }

  /** The events that some plugin thinks could let a waiting pod in. */
  hintsFor(pod: Pod): readonly QueueingHint[] {
    return this.setup.hints.of(pod, this.profileOf(pod.shape));
  }

  get backlog(): Backlog {
    if (this.plain) return { cohorts: [], singles: this.cluster.pending.uploaded };
    return (this.setup.backlog ??= backlogOf(this.cluster, this.setup.hints, ({ shape }) => this.profileOf(shape)));
  }

  /** Whether an attempt for one of these pods is sure to fail, and to change nothing. */
  isHopeless(cohort: Cohort): boolean {
    return cohort.isHopeless(this.indifference);
  }

  /** Whether a pod that no node takes may look for victims. If not, it keeps any nomination that it has. */
  mayPreempt(pod: Pod): boolean {
    const { cycle } = this.prepare(pod);
    const isStopped = cycle.rejection !== null || Boolean(pod.shape.spec.schedulingGates?.length);
    return cycle.profile.preempts && !isStopped && !cycle.isAborted() && whyNotEligible(cycle) === null;
  }

  /** Work is shared between calls with the same `instant`, during which no pod may turn Ready. */
  findVictims(pod: Pod, instant: symbol): Victims | null {
    if (pod.shape.priority <= this.cluster.shapes.lowestPriority) return null;
    const entry = this.prepare(pod);
    const victims = (entry.search ??= new PreemptionSearch(entry.cycle, entry.shortlist)).best(instant);
    if (victims && this.indifference) throw new ChoiceMatters();
    return victims;
  }

  /** Runs `work` with arbitrary choices of nodes where they provably change nothing else, and otherwise with real ones. */
  withAnyNodes<T>(indifference: Indifference, work: () => T): T {
    if (this.plain) return work();
    // No proof moves on while some choice is arbitrary, so they start from here.
    for (const cohort of this.backlog.cohorts) this.isHopeless(cohort);
    this.indifference = indifference;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof ChoiceMatters)) throw error;
    } finally {
      this.indifference = null;
    }
    return work();
  }

  /** Why no node takes the pod, in the scheduler's words. */
  explain(pod: Pod): string {
    // The message counts nodes by reason, and an arbitrary choice can change a node's reason.
    if (this.indifference) throw new ChoiceMatters();
    const entry = this.prepare(pod);
    const { cycle, failure } = entry;
    if (pod.nominatedNode !== null) return failureMessage(cycle);
    const { position } = this.cluster.feed;
    if (failure?.position === position && failure.checks === cycle.checks) return failure.message;
    const message = failureMessage(
      cycle,
      entry.shortlist,
      (entry.search ??= new PreemptionSearch(cycle, entry.shortlist)),
    );
    entry.failure = { position, checks: cycle.checks, message };
    return message;
  }

  private prepare(pod: Pod): Prepared {
    const known = this.plain ? undefined : this.prepared.get(pod.shape);
    if (known?.cycle.resume(pod)) return known;
    const cycle = new Cycle(this.cluster, this.profileOf(pod.shape), pod, known?.cycle);
    const entry: Prepared = {
      cycle,
      shortlist: this.plain ? undefined : new Shortlist(cycle),
      search: null,
      failure: null,
    };
    if (this.prepared.size === KEPT_CYCLES) this.prepared.clear();
    this.prepared.set(pod.shape, entry);
    return entry;
  }
}
