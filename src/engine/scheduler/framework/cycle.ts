import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { hasOwnInputs } from '../../model/pod-inputs.js';
import type { Pod } from '../../model/pod.js';
import type { DomainTally } from './domain-tally.js';
import { NodeTrial } from './node-trial.js';
import {
  type Candidates,
  type NodeCheck,
  PASS,
  PodRejection,
  type Profile,
  ScoreError,
  type Status,
} from './plugin.js';
import { type Preparable, Preparations } from './preparations.js';
import { Scoring } from './scoring.js';

export interface Named<Prepared> {
  readonly plugin: string;
  readonly prepared: Prepared;
}

const readStatus = (_check: Named<NodeCheck>, _node: ClusterNode, status: Status): Status => status;
const readMessages = ({ prepared }: Named<NodeCheck>, node: ClusterNode): readonly string[] => prepared.messages(node);

/** Whether giving the pod a node would have a plugin reserve something for it. */
export function needsReservation(pod: Pod, cluster: Cluster, { reservations }: Profile): boolean {
  return reservations.some((reservation) => reservation.isNeeded(pod, cluster));
}

/** Whether the pod can fare otherwise than the rest of its shape. */
export function standsApart(pod: Pod, cluster: Cluster, profile: Profile): boolean {
  return hasOwnInputs(pod) || needsReservation(pod, cluster, profile);
}

/**
 * A profile's plugins, prepared for one pod shape. It follows the cluster's changes, so all such pods can use it in turn.
 * Mirrors schedulePod in pkg/scheduler/schedule_one.go.
 */
export class Cycle {
  checks: readonly Named<NodeCheck>[] = [];
  rejection: Named<PodRejection> | null = null;
  /** Those of the checks and, once they are prepared, of the scores. */
  readonly tallies: readonly DomainTally[];
  /** Nodes whose own count has changed in a tally that counts node by node. The reader clears it. */
  readonly recounted = new Set<ClusterNode>();
  /** Rises when the tallies have been counted afresh, which `recounted` does not show. */
  freshCounts = 0;
  private preparedScoring: Scoring | null = null;
  /** Whether the checks were prepared for a pod that stands apart. */
  private isApart: boolean;
  private position: number;
  private readonly preparations: Preparations;

  constructor(
    readonly cluster: Cluster,
    readonly profile: Profile,
    public pod: Pod,
    /** The last cycle of the same shape, from which this one takes what still holds. */
    last?: Cycle,
  ) {
    const inherited = last?.pod.controller === pod.controller ? last.preparations : undefined;
    this.preparations = new Preparations(cluster, profile, pod, inherited);
    this.tallies = this.preparations.tallies;
    this.isApart = standsApart(pod, cluster, profile);
    this.position = cluster.feed.position;
    this.prepareChecks();
  }

  /** Turns to another pod of the same shape. False if too much has changed, and a new cycle is needed. */
  resume(pod: Pod): boolean {
    const isApart = standsApart(pod, this.cluster, this.profile);
    if (pod.controller !== this.pod.controller || !this.preparations.holdFor(pod, isApart)) return false;
    if (this.tallies.some((tally) => tally.isStale)) return false;
    this.catchUp();
    const wasApart = this.isApart;
    this.pod = pod;
    this.isApart = isApart;
    if (wasApart || isApart) this.prepareChecks();
    return true;
  }

  /** Prepared on first use, since many cycles only ever filter. */
  get scoring(): Scoring {
    if (this.preparedScoring) return this.preparedScoring;
    const scores: Scoring['scores'][number][] = [];
    let error: string | null = null;
    for (const [i, { scorer, weight }] of this.profile.scorers.entries()) {
      const prepared = this.prepare(this.profile.filters.length + i, scorer);
      if (prepared instanceof ScoreError) ({ error } = prepared);
      else if (prepared) scores.push({ plugin: scorer.name, weight, prepared });
    }
    return (this.preparedScoring = new Scoring(scores, error));
  }

  /** Where the pod is tied to a few nodes, those; otherwise null. */
  get namedNodes(): readonly ClusterNode[] | null {
    for (const { prepared } of this.checks) if (prepared.only) return prepared.only;
    return null;
  }

  /**
   * Hands the first check that the node fails to `read`, while the node is as that check saw it; null if it passes.
   * It must pass both with and without the pods that are nominated to it.
   */
  inspect<T>(node: ClusterNode, read: (check: Named<NodeCheck>, node: ClusterNode, status: Status) => T): T | null {
    if (node.nominated.length === 0) return this.judge(node, read);
    const { priority } = this.pod.shape;
    const rivals = node.nominated.filter((other) => other !== this.pod && other.shape.priority >= priority);
    const withRivals = NodeTrial.run(this, node, (trial) => {
      for (const rival of rivals) trial.add(rival);
      return this.judge(node, read);
    });
    return withRivals ?? this.judge(node, read);
  }

  statusOn(node: ClusterNode): Status {
    return this.inspect(node, readStatus) ?? PASS;
  }

  passes(node: ClusterNode): boolean {
    return this.statusOn(node) === PASS;
  }

  /** The scheduler's words for why the node fails; null if it passes. */
  messagesOn(node: ClusterNode): readonly string[] | null {
    return this.inspect(node, readMessages);
  }

  /** The first error that a filter raises on some node. */
  filterError(): string | undefined {
    if (!this.checks.some(({ prepared }) => prepared.error)) return undefined;
    for (const node of this.cluster.nodes.all) {
      const error = this.inspect(node, ({ prepared }) => prepared.error?.(node) ?? '');
      if (error) return error;
    }
    return undefined;
  }

  /** Whether an error on one node ends the attempt, whatever the others say. */
  isAborted(): boolean {
    return this.checks.some(({ prepared }) => prepared.aborts) && this.filterError() !== undefined;
  }

  /** The plain way to find candidates: every feasible node, standing for itself. */
  feasibleNodes(among = this.namedNodes ?? this.cluster.nodes.all): Candidates {
    const nodes = among.filter((node) => this.passes(node));
    return { nodes, sizes: nodes.map(() => 1) };
  }

  private judge<T>(
    node: ClusterNode,
    read: (check: Named<NodeCheck>, node: ClusterNode, status: Status) => T,
  ): T | null {
    for (const check of this.checks) {
      const status = check.prepared.status(node);
      if (status !== PASS) return read(check, node, status);
    }
    return null;
  }

  /** Follows the feed, unless it is quicker to count the pods again. */
  private catchUp(): void {
    const { tallies, position } = this;
    const { feed } = this.cluster;
    this.position = feed.position;
    if (tallies.length === 0 || position === feed.position) return;
    const isNear = tallies.some((tally) => feed.position - position <= tally.costOfCounting);
    const changes = isNear ? feed.since(position) : null;
    if (changes === null) this.freshCounts++;
    for (const tally of tallies) {
      if (changes === null) tally.count();
      for (const { node, shape, held, live } of changes ?? []) {
        if (shape && tally.apply(node, shape, held, live) && tally.topology.unique) this.recounted.add(node);
      }
    }
  }

  private prepareChecks(): void {
    const checks: Named<NodeCheck>[] = [];
    this.rejection = null;
    this.preparedScoring = null;
    this.profile.filters.forEach((filter, i) => {
      const prepared = this.prepare(i, filter);
      if (prepared instanceof PodRejection) {
        if (this.rejection === null || prepared.isWholeMessage) this.rejection = { plugin: filter.name, prepared };
      } else if (prepared) checks.push({ plugin: filter.name, prepared });
    });
    this.checks = checks;
  }

  private prepare<Prepared extends object | null>(place: number, plugin: Preparable<Prepared>): Prepared {
    const { pod, cluster, profile } = this;
    return plugin.perPod && this.isApart
      ? plugin.prepare(pod, cluster, profile)
      : this.preparations.at(place, plugin, pod);
  }
}
