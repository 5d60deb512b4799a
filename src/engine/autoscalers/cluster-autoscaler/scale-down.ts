// Mirrors cluster-autoscaler/core/scaledown/planner/planner.go.
import { counted, listed } from '../../base/words.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { warnIfUnknown } from '../../model/warnings.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { Census } from './census.js';
import type { Configuration } from './configuration.js';
import { DrainRules } from './drain-rules.js';
import { keep, keptByAnnotation, keptByMinimum, keptByState, keptByTotals } from './eligibility.js';
import { withFlag } from './fixes.js';
import { isHealthy, UNHEALTHY } from './health.js';
import { objections, RoundRobin, tally } from './packing.js';
import { removeNode } from './removal.js';
import { Timetable } from './timetable.js';

/**
 * Goes in rounds. The planner finds the unneeded nodes, by packing the pods of one after another onto the rest. Those
 * nodes then go, but it is kube-scheduler that places their pods, so the next round starts from another picture.
 */
export class ScaleDown {
  private readonly fates = new Map<ClusterNode, Fate>();
  private readonly rules: DrainRules;

  constructor(
    private readonly session: Session,
    private readonly config: Configuration,
  ) {
    this.rules = new DrainRules(session.cluster, config.options.scaleDown, session.cluster.takenAt);
  }

  run(): ReadonlyMap<ClusterNode, Fate> {
    const { session, config, fates } = this;
    const { cluster, scheduler } = session;
    const { options, groups } = config;
    warnIfUnknown(session, 'PodDisruptionBudget', 'no budget was taken into account');
    settlePendingPods(session);
    const halt = this.whyHalted();
    if (halt) return new Map(cluster.nodes.all.filter((node) => groups.of(node)).map((node) => [node, halt]));

    // Expendable pods do not exist for the program, and terminating ones are gone long before it acts.
    const isUnseen = (pod: Pod): boolean => pod.terminating || pod.shape.priority < options.priorityCutoff;
    for (const node of cluster.nodes.all) for (const pod of node.pods.filter(isUnseen)) scheduler.remove(pod);
    const notBefore = scalingOf(cluster).launches.size > 0 ? options.scaleDown.delayAfterAdd / 1000 : 0;
    const timetable = new Timetable(session, options, this.rules, notBefore);
    for (let unneeded = this.findUnneeded(); unneeded.length > 0; unneeded = this.findUnneeded()) {
      if (!this.removeAll(unneeded, timetable)) break;
      timetable.nextRound();
    }
    return fates;
  }

  private whyHalted(): Fate | null {
    const { options } = this.config;
    if (!isHealthy(this.session.cluster.nodes.all, options)) return keep('ClusterUnhealthy', UNHEALTHY);
    if (options.scaleDown.isEnabled) return null;
    return keep('ScaleDownDisabled', 'It runs with --scale-down-enabled=false', withFlag('--scale-down-enabled=true'));
  }

  /** Notes why each of the other nodes stays. The cluster is left as it is. */
  private findUnneeded(): ClusterNode[] {
    const { session, fates } = this;
    const { cluster } = session;
    const { groups, options } = this.config;
    const nodes = cluster.nodes.all;
    const census = new Census(this.config, nodes);
    const stays = (node: ClusterNode, fate: Fate | null): boolean => {
      if (fate) fates.set(node, fate);
      return fate !== null;
    };
    const eligible = nodes.flatMap((node) => {
      const group = groups.of(node);
      if (group === null) return [];
      const fate =
        keptByMinimum(group, census.of(group).length) ??
        keptByAnnotation(cluster, node) ??
        keptByState(cluster, node, options.scaleDown);
      return stays(node, fate) ? [] : { node, group, isEmpty: this.podsToMove(node).length === 0 };
    });

    return cluster.fork(() => {
      const turns = new RoundRobin(session);
      const place = (pod: Pod): boolean => turns.place(pod, nodes) !== null;
      const unneeded: ClusterNode[] = [];
      const noPlace = (successor: Pod, stranded: Pod): Fate => ({
        ...this.noPlaceFor(successor, unneeded.length === 0),
        stranded,
      });
      for (const { node, group } of eligible.sort((a, b) => Number(b.isEmpty) - Number(a.isEmpty))) {
        const fate =
          keptByMinimum(group, census.of(group).length) ??
          this.keptByPods(node) ??
          keptByTotals(census, node, options) ??
          removeNode(session, node, this.podsToMove(node), place, noPlace);
        if (stays(node, fate)) continue;
        census.remove(group, node);
        unneeded.push(node);
      }
      return unneeded;
    });
  }

  /** Whether any went. */
  private removeAll(unneeded: readonly ClusterNode[], timetable: Timetable): boolean {
    const { session } = this;
    const { cluster, scheduler } = session;
    const nodes = cluster.nodes.all;
    const asScheduled = (pod: Pod): ClusterNode | null => {
      const node = scheduler.choose(pod);
      if (node) scheduler.bind(pod, node);
      return node;
    };
    const turns = new RoundRobin(session);
    const asPlanned = (pod: Pod): ClusterNode | null => turns.place(pod, nodes);

    // The program's soft taint keeps pods off the unneeded nodes. A cordon does so too, and leaves the rankings whole.
    const closed = unneeded.filter((node) => !node.cordoned);
    for (const node of closed) cluster.nodes.setCordoned(node, true);
    const gone = unneeded.filter((node) => this.remove(node, asScheduled, timetable));
    for (const node of closed) if (node.present) cluster.nodes.setCordoned(node, false);
    // The planner's own packing is sure to work for its first node.
    return gone.length > 0 || unneeded.slice(0, 1).some((node) => this.remove(node, asPlanned, timetable));
  }

  private remove(node: ClusterNode, place: (pod: Pod) => ClusterNode | null, timetable: Timetable): boolean {
    const pods = this.podsToMove(node);
    const targets = new Set<string>();
    const move = (pod: Pod): boolean => {
      const target = place(pod);
      if (target) targets.add(target.name);
      return target !== null;
    };
    const replaced = pods.filter(({ controller }) => controller.replacesPods);
    if (removeNode(this.session, node, replaced, move, () => true)) return false;
    const lost = pods.filter((pod) => !replaced.includes(pod)).map(({ id }) => id);
    const parts = [
      replaced.length > 0 ? `Room for its ${counted(replaced.length, 'pod')} is on ${listed([...targets], 3)}` : [],
      lost.length > 0 ? `Nothing replaces ${listed(lost, 3)}` : [],
    ].flat();
    this.fates.set(node, {
      action: 'DELETE',
      reason: pods.length === 0 ? 'ScaleDownEmpty' : 'ScaleDown',
      message: pods.length === 0 ? 'It has no pod that needs another node' : parts.join('. '),
      goneAtSeconds: timetable.book(node, pods),
    });
    return true;
  }

  private podsToMove(node: ClusterNode): Pod[] {
    return node.pods.filter((pod) => this.rules.mustMove(pod));
  }

  private keptByPods(node: ClusterNode): Fate | null {
    for (const pod of node.pods.toSorted(byPodId)) {
      const fate = this.rules.keptBy(pod);
      if (fate) return fate;
    }
    return null;
  }

  /** Only the last round's reasons are reported, and that is the one which finds no unneeded node. */
  private noPlaceFor(pod: Pod, mayBeLastRound: boolean): Fate {
    const { session } = this;
    const others = mayBeLastRound ? session.cluster.nodes.indexed.filter((node) => node.present) : [];
    const reasons = tally(others.flatMap((node) => objections(session, pod, node) ?? []));
    return keep('NoPlaceToMovePods', `No other node takes ${pod.id}${reasons === '' ? '' : `: ${reasons}`}`);
  }
}
