import { getOrCreate } from '../../../base/collections.js';
import type { ClusterNode } from '../../../model/node.js';
import type { Pod } from '../../../model/pod.js';
import type { Context } from '../../../simulation/context.js';
import { type Config, initializedAt } from '../config.js';
import { isDeleting } from '../nodes.js';
import type { Pool } from '../pool.js';
import { type Drift, driftOf, expiryOf } from './ageing.js';
import { type Hindrance, PodBlockers } from './blockers.js';
import { Candidate } from './candidate.js';

/**
 * What one round leaves to the next, so that a round costs what has changed. Times are milliseconds since the epoch.
 */
export class History {
  readonly blockers: PodBlockers;
  /** The verdicts on single nodes that are trusted without a new plan. */
  readonly verdicts = new Map<ClusterNode, Hindrance>();
  /** The same for merging several nodes. */
  cannotMerge = false;
  private readonly candidates = new Map<ClusterNode, Candidate>();
  private readonly podEvents = new Map<ClusterNode, number>();
  private readonly ages = new Map<ClusterNode, { readonly drift: Drift | null; readonly expiresAt: number }>();

  constructor(
    private readonly context: Context,
    private readonly config: Config,
  ) {
    const { cluster, events, clock } = context;
    const { podCreated, podScheduled, podTurningReady, podTerminating, podEnded } = events;
    this.blockers = new PodBlockers(cluster);
    for (const signal of [podCreated, podScheduled, podTurningReady, podTerminating, podEnded]) {
      signal.on((pod: Pod) => {
        this.blockers.forget(pod);
        if (pod.node) this.candidates.delete(pod.node);
      });
    }
    for (const signal of [podScheduled, podTerminating]) {
      signal.on(({ node, belongsToNode }: Pod) => {
        if (node && !belongsToNode) this.podEvents.set(node, clock.time);
      });
    }
    events.nodeAdded.on((node) => this.podEvents.set(node, clock.time));
  }

  forgetVerdicts(): void {
    this.verdicts.clear();
    this.cannotMerge = false;
  }

  candidateOf(node: ClusterNode, pool: Pool): Candidate {
    return getOrCreate(this.candidates, node, () => new Candidate(this.config, node, pool, this.context.clock.time));
  }

  /** When the node's pods will have been left alone for its pool's `consolidateAfter`. */
  settledAt(node: ClusterNode): number {
    const wait = this.config.poolOf(node)?.consolidateAfter ?? 0;
    if (wait === 0 || wait === Infinity) return wait;
    const lastEvent = getOrCreate(this.podEvents, node, () => {
      const claim = this.config.claimOf(node);
      const started = node.pods.map(({ startedAt, belongsToNode }) => (belongsToNode ? 0 : (startedAt ?? 0)));
      const noted = claim && (Date.parse(claim.status?.lastPodEventTime ?? '') || initializedAt(claim));
      return noted === undefined || Number.isNaN(noted) ? Math.max(0, ...started) : noted;
    });
    return lastEvent + wait;
  }

  driftOf(node: ClusterNode): Drift | null {
    return this.ageOf(node).drift;
  }

  expiresAt(node: ClusterNode): number {
    return isDeleting(node) ? Infinity : this.ageOf(node).expiresAt;
  }

  private ageOf(node: ClusterNode): { readonly drift: Drift | null; readonly expiresAt: number } {
    return getOrCreate(this.ages, node, () => {
      const { config, context } = this;
      const pool = config.poolOf(node);
      if (pool === undefined || pool.isStatic) return { drift: null, expiresAt: Infinity };
      return { drift: driftOf(context.cluster, config, pool, node), expiresAt: expiryOf(config, pool, node) };
    });
  }
}
