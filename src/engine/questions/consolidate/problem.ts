import { countOf, getOrCreate, groupBy, sumOf } from '../../base/collections.js';
import { listed } from '../../base/words.js';
import type { ConsolidateRequest } from '../../contract/consolidate.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Workload } from '../../model/workload.js';
import { instanceTypeOf, type Price } from '../../providers/index.js';
import type { DrainOptions } from '../../simulation/kubectl/drain-filters.js';
import type { PoolLimit } from '../../simulation/scaling/autoscaler.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { drainOptionsOf } from '../drain/simulate-drain.js';
import type { Choice } from '../packing/cover.js';
import { type Load, loadsOf, type Region } from '../packing/loads.js';
import { type Need, needsOf, roomsOf } from '../packing/needs.js';
import { growthLimits, type Offer, sampleOffers } from '../packing/offers.js';
import type { Candidate } from '../scale-up/candidates.js';
import { likeKarpenter, NO_ROOM, screen } from './drains.js';
import { guidesOf } from './guides.js';
import { isOnlyDnsPod, isSoleReplica } from './pacing.js';
import { needsOfLimits } from './pool-limits.js';
import type { Reason, Scope } from './scope.js';
import { sizeLimits } from './sizes.js';
import { type Invariant, invariantsOf } from './surviving.js';

/** A count for each of a problem's choices: 1 or 0 for a node that stays or goes, and then how many of each offer. */
export type Draft = readonly number[];

/** A consolidation in numbers. */
export interface Problem {
  /** The present nodes. Of two that are alike the first is kept, so they go by their downtime, and then the fullest. */
  readonly nodes: readonly ClusterNode[];
  /** For each of them, how much its drain takes down in any order. */
  readonly downtimes: readonly number[];
  /** With which any of the nodes that are not fixed may be drained. */
  readonly options: DrainOptions;
  /** The nodes whose drain may have more flags than the request gives. */
  readonly doomed: ReadonlySet<ClusterNode>;
  readonly offers: readonly Offer<Candidate>[];
  readonly isPriced: boolean;
  /** The nodes, and then the offers. */
  readonly choices: readonly Choice[];
  /** The nodes that stay in every plan. */
  readonly fixed: ReadonlyMap<ClusterNode, Reason>;
  /** What every plan meets. */
  readonly needs: readonly Need[];
  /** Sets of needs whose cheapest covers are likely to work, the most cautious first. */
  readonly guides: readonly (readonly Need[])[];
  readonly invariants: readonly Invariant[];
  /** How many pods of each workload have no node in any case. */
  readonly waiting: ReadonlyMap<Workload, number>;
  readonly pods: number;
}

export interface Setting {
  readonly request: ConsolidateRequest;
  readonly scope: Scope;
  readonly kinds: readonly Candidate[];
  readonly priceOf: (node: ClusterNode) => Price | null;
  readonly limits: readonly PoolLimit[];
}

/** One of the cluster's own services, such as its metrics server, weighs as much as this many others. */
const CRITICAL = { priority: 2_000_000_000, weight: 100 };

function downtimeOf({ pods }: ClusterNode): number {
  return sumOf(pods.filter(isSoleReplica), ({ shape }) => (shape.priority >= CRITICAL.priority ? CRITICAL.weight : 1));
}

const UNPRICED: Reason = {
  reason: 'PRICE_UNKNOWN',
  message: 'It has no price to weigh against the others. Give it one, or select only nodes that have none.',
};

const ONLY_DNS: Reason = {
  reason: 'ONLY_DNS_POD',
  message: "It has the only Ready pod of the cluster's DNS, which would be down while that moves. Scale it to 2 first.",
};

/** Whether the pod must be running somewhere after any plan. */
function mustRun({ active, belongsToNode, controller }: Pod): boolean {
  return active && !belongsToNode && controller.replacesPods && controller.activePods <= controller.replicas;
}

export function waitingPods({ cluster }: Session): Map<Workload, number> {
  const pending = [...cluster.pending].filter((pod) => !pod.belongsToNode);
  return new Map([...groupBy(pending, (pod) => pod.workload)].map(([workload, pods]) => [workload, pods.length]));
}

/** Measures the cluster, and leaves no trace but warnings. Karpenter would evict all pods of the `doomed` nodes. */
export function problemOf(
  session: Session,
  { request, scope, kinds, priceOf, limits }: Setting,
  doomed: ReadonlySet<ClusterNode>,
): Problem {
  const { cluster, warnings } = session;
  return session.trial((trial) => {
    const late = new Set(cluster.pending);
    settlePendingPods(trial);
    const waiting = waitingPods(trial);
    const ranked = cluster.nodes.all
      .map((node) => ({ node, downtime: downtimeOf(node) }))
      .sort((a, b) => b.downtime - a.downtime || b.node.pods.length - a.node.pods.length);
    const nodes = ranked.map(({ node }) => node);
    const asked = drainOptionsOf(request);
    const pods = nodes.flatMap((node) => node.pods.filter(mustRun));
    const failures = screen(
      trial,
      nodes.filter((node) => !scope.barred.has(node)),
      (node) => (doomed.has(node) ? likeKarpenter(asked) : asked),
    );
    const fixed = new Map([...scope.barred, ...[...failures].filter(([, { reason }]) => reason !== NO_ROOM)]);
    for (const node of nodes) {
      if (!fixed.has(node) && !doomed.has(node) && node.pods.some(isOnlyDnsPod)) fixed.set(node, ONLY_DNS);
    }

    const free = nodes.filter((node) => !fixed.has(node));
    const unpriced = free.filter((node) => priceOf(node) === null);
    const isPriced = (free.length > 0 ? free : nodes).some((node) => priceOf(node) !== null);
    if (isPriced) for (const node of unpriced) fixed.set(node, UNPRICED);
    else if (unpriced.length > 0) {
      const types = new Set(unpriced.map((node) => instanceTypeOf(node.object) ?? node.name));
      const message = `No price is known for ${listed([...types], 3)}, so the plan saves nodes, and not money.`;
      warnings.add('PRICE_UNKNOWN', 'nodes', message, 'INFO');
    }
    // Fewer and larger nodes need not be cheaper, so without prices only those that were asked for are added.
    const offers = usableOffers(session, sampleOffers(trial, isPriced || request.candidates ? kinds : []), isPriced);

    const places = [...nodes, ...offers.map(({ sample }) => sample)];
    const all = loadsOf(trial, pods, places);
    // Beside new nodes, a pod that is only now being placed may go elsewhere, and get its disks there.
    const loads = all.filter(({ pod }) => !late.has(pod) || pod.claims.length === 0);
    for (const node of tiedNodes(loads, nodes)) {
      const failure = failures.get(node);
      if (failure && !fixed.has(node)) fixed.set(node, { ...failure, reason: 'POD_TIED_TO_NODE' });
    }
    const packing = { nodes: places, loads, rooms: roomsOf(cluster, places, (pod) => pod.belongsToNode && pod.active) };
    const invariants = invariantsOf(session, request, packing);
    const rules = [
      ...sizeLimits(scope.sizes, nodes, places.slice(nodes.length)),
      ...needsOfLimits(limits, nodes, places.slice(nodes.length)),
      ...growthLimits(offers, nodes.length),
      ...invariants.flatMap(({ needs }) => needs),
    ];
    const needs = [...needsOf(loads, places, packing.rooms), ...rules];
    const likely = [...rules, ...invariants.flatMap(({ likelyNeeds }) => likelyNeeds)];
    const costOf = (price: Price | null): number => (isPriced ? (price?.hourly ?? 0) : 1);
    return {
      nodes,
      downtimes: ranked.map(({ downtime }) => downtime),
      options: doomed.size > 0 ? likeKarpenter(asked) : asked,
      doomed,
      offers,
      isPriced,
      choices: [
        ...nodes.map((node) => ({ cost: costOf(priceOf(node)), least: Number(fixed.has(node)), most: 1 })),
        ...offers.map(({ price, kind }) => ({ cost: costOf(price), least: 0, most: kind.most })),
      ],
      fixed,
      needs,
      guides: guidesOf(trial, { ...packing, loads: all }, nodes).map((guide) => [...guide, ...likely]),
      invariants,
      waiting,
      pods: pods.length,
    };
  });
}

function usableOffers<O extends Offer<Candidate>>({ warnings }: Session, offers: O[], isPriced: boolean): O[] {
  if (!isPriced) return offers;
  for (const { kind } of offers.filter(({ price }) => price === null)) {
    warnings.add('PRICE_UNKNOWN', kind.phrase, `No node ${kind.phrase} is added, since its price is unknown.`, 'INFO');
  }
  return offers.filter(({ price }) => price !== null);
}

/** The nodes with a pod that may go nowhere else, as one with a local disk. */
function tiedNodes(loads: readonly Load[], nodes: readonly ClusterNode[]): ClusterNode[] {
  const sizes = new Map<Region, number>();
  return loads.flatMap(({ region, home }) => {
    const size = getOrCreate(sizes, region, () => countOf(region, (isIn) => isIn));
    return size > Number(region[home]) ? [] : (nodes[home] ?? []);
  });
}
