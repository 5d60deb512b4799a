// Mirrors RunOnce in cluster-autoscaler/core/static_autoscaler.go, and core/scaleup/orchestrator/orchestrator.go.
import { firstBy } from '../../base/collections.js';
import { listed } from '../../base/words.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { nodeFrom } from '../../providers/index.js';
import type { Fleet, NodeOrder, ScaleUp } from '../../simulation/scaling/autoscaler.js';
import type { Session } from '../../simulation/session.js';
import { areSimilar } from './balancing.js';
import { type Candidate, Candidates } from './candidates.js';
import type { Configuration } from './configuration.js';
import { estimate } from './estimator.js';
import { type Option, wasteOf } from './expanders.js';
import { isHealthy, UNHEALTHY } from './health.js';
import { imagineNode, type PodGroup, podGroupsOf, RoundRobin, settle, tally } from './packing.js';
import { byEmptiestZone } from './templates.js';
import { GPU } from './totals.js';

const GPU_POD_AGE = 30_000;
/** Each arrival has the scheduler go through every waiting pod, so the nodes of later loops all come with the last. */
const LOOPS_TIMED_APART = 20;

interface Expansion extends Option {
  /** The group itself, and those with which it shares its new nodes. */
  readonly sharers: readonly Candidate[];
  readonly candidate: Candidate;
}

export function scaleUp(config: Configuration, fleet: Fleet, pods: readonly Pod[]): ScaleUp {
  const { session, cluster, clock } = fleet.plane;
  const { priorityCutoff, scanInterval } = config.options;
  const groups = podGroupsOf(session, pods).sort((a, b) => b.sample.shape.priority - a.sample.shape.priority);
  const wanted = groups.filter(({ sample }) => sample.shape.priority >= priorityCutoff);
  const { loops, causes } = cluster.fork(() => new Plan(session, config, fleet, wanted).make());

  // More GPU pods often follow the first, and their nodes are dear, so the program waits for them.
  const gpuPods = wanted.filter(({ sample }) => sample.shape.request(GPU) > 0);
  const oldest = gpuPods.reduce((time, { sample }) => Math.min(time, sample.createdAt), Infinity);
  const wait = gpuPods.length > 0 ? Math.max(0, oldest + GPU_POD_AGE - clock.time) : 0;
  const orders = loops.flatMap((loop, i) => {
    const delay = wait + scanInterval * (i < LOOPS_TIMED_APART ? i : loops.length - 1);
    return loop.map((order) => ({ ...order, provisionSeconds: order.provisionSeconds + delay / 1000 }));
  });
  fleet.launch(orders);

  const refusals = new Map<Pod, string>();
  for (const group of groups) {
    const { priority } = group.sample.shape;
    const cause =
      priority < priorityCutoff
        ? `Its priority of ${priority} is below --expendable-pods-priority-cutoff=${priorityCutoff}`
        : causes.get(group);
    if (cause !== undefined) for (const pod of group.pods.slice(group.placed)) refusals.set(pod, cause);
  }
  return { refusals };
}

/**
 * The program's loops, until one adds nothing. Each takes the nodes that were ordered for present, packs the waiting pods
 * onto them in no clever order, and lets one group grow for the rest. So an estimate is not the last word.
 */
class Plan {
  private readonly candidates: Candidates;
  private readonly upcoming: ClusterNode[];
  private readonly turns: RoundRobin;
  private room: number;

  constructor(
    private readonly session: Session,
    private readonly config: Configuration,
    fleet: Fleet,
    private waiting: readonly PodGroup[],
  ) {
    this.upcoming = [...fleet.upcoming];
    this.candidates = new Candidates(session, config, this.upcoming);
    this.turns = new RoundRobin(session);
    this.room = fleet.room;
  }

  /** The orders of each loop, and why the pods that are left get no node. */
  make(): { loops: NodeOrder[][]; causes: ReadonlyMap<PodGroup, string> } {
    const { session, config, candidates } = this;
    const { cluster } = session;
    const loops: NodeOrder[][] = [];
    const end = (causeFor: (pods: PodGroup) => string): ReturnType<Plan['make']> => ({
      loops,
      causes: new Map(this.waiting.map((pods) => [pods, causeFor(pods)])),
    });
    if (!isHealthy(cluster.nodes.all, config.options)) return end(() => UNHEALTHY);
    for (const node of this.upcoming) {
      const group = config.groups.of(node);
      cluster.nodes.setPresent(node, true);
      settle(cluster, node, (group && candidates.templateOf(group)?.residents) ?? []);
    }
    // One order too many tells the fleet that its cap is what stops the growth.
    while (this.room >= 0 && this.packWaitingPods()) {
      if (candidates.census.nodes >= config.options.maxNodesTotal) {
        return end(() => "pod didn't trigger scale-up: max total nodes in cluster reached");
      }
      const skipped = config.groups.all.map((group) => candidates.whySkipped(group));
      const open = config.groups.all.flatMap((group, i) =>
        skipped[i] === null ? (candidates.tryOut(group, this.waiting) ?? []) : [],
      );
      const orders = this.grow(open.flatMap((candidate) => this.expansionOf(candidate, open)));
      if (orders.length === 0) {
        const reasonsFor = (pods: PodGroup): string[] =>
          [...skipped, ...open.map(({ refuses }) => refuses.get(pods))].flatMap((reasons) => reasons ?? []);
        return end((pods) => `pod didn't trigger scale-up: ${tally(reasonsFor(pods))}`);
      }
      loops.push(orders);
      this.room -= orders.length;
    }
    return { loops, causes: new Map() };
  }

  /** Whether any are left. Mirrors core/podlistprocessor/filter_out_schedulable.go. */
  private packWaitingPods(): boolean {
    const { session, turns, upcoming } = this;
    session.host.checkpoint();
    // The scheduler has refused the present nodes. Only a pod that counts other pods can fare better there now.
    const place = (pod: Pod): ClusterNode | null =>
      turns.place(pod, upcoming) ??
      (session.scheduler.cycleFor(pod).tallies.length > 0 ? turns.place(pod, session.cluster.nodes.indexed) : null);
    for (const group of upcoming.length > 0 ? this.waiting : []) {
      for (let pod = group.pods[group.placed]; pod && place(pod); pod = group.pods[group.placed]) group.placed++;
    }
    this.waiting = this.waiting.filter(({ pods, placed }) => placed < pods.length);
    return this.waiting.length > 0;
  }

  private expansionOf(candidate: Candidate, open: readonly Candidate[]): Expansion[] {
    const { candidates } = this;
    const { balancing, maxNodesPerScaleUp, maxNodesTotal } = this.config.options;
    const { group, blueprint, template, takes } = candidate;
    if (takes.length === 0) return [];
    const isLike = (other: Candidate): boolean =>
      balancing !== null && areSimilar(candidate, other, balancing) && takes.every((it) => !other.refuses.has(it));
    const sharers = [candidate, ...open.filter((other) => other !== candidate && isLike(other))];
    const room = sharers.reduce((sum, sharer) => sum + candidates.roomIn(sharer.group), 0);
    const limit = Math.min(room, maxNodesPerScaleUp, maxNodesTotal - candidates.census.nodes);
    const found = estimate(this.session, blueprint, template, takes, limit);
    return found.nodes === 0 ? [] : [{ ...found, group, capacity: blueprint.capacity, candidate, sharers }];
  }

  /** Orders the winner's nodes, each from the smallest of the groups that share them. */
  private grow(expansions: readonly Expansion[]): NodeOrder[] {
    const { candidates, session } = this;
    const { census } = candidates;
    const bySize = (a: Pick<Option, 'group'>, b: Pick<Option, 'group'>): number =>
      census.of(a.group).length - census.of(b.group).length;
    const tied = this.config.expander(expansions);
    const best = firstBy(tied, (a, b) => wasteOf(a) - wasteOf(b) || bySize(a, b));
    if (best === undefined) return [];
    const isDrawn = tied.some(({ candidate }) => !best.sharers.includes(candidate));
    const names = tied.map(({ group }) => group.name);
    const draw = isDrawn ? [`The expander draws lots among ${listed(names, 5)}.`] : [];

    const orders: NodeOrder[] = [];
    const count = Math.min(best.nodes, this.room + 1, candidates.roomInCluster(best.group, best.candidate.blueprint));
    while (orders.length < count) {
      const growing = best.sharers.filter(({ group }) => candidates.roomIn(group) > 0);
      const { group, template } = firstBy(growing, bySize) ?? best.candidate;
      const [blueprint = best.candidate.blueprint] = byEmptiestZone(template, census.of(group));
      const node = imagineNode(session.cluster, blueprint, template);
      census.add(group, node);
      this.upcoming.push(node);
      if (template.caveat) session.warnings.merge([template.caveat]);
      const doubts = template.blueprints.length > 1 ? [...draw, 'The cloud chooses the zone.'] : draw;
      orders.push({
        pool: group.name,
        object: nodeFrom(group.name, blueprint),
        provisionSeconds: group.provisionSeconds,
        like: template.like,
        uncertainty: doubts.length > 0 ? doubts.join(' ') : undefined,
      });
    }
    return orders;
  }
}
