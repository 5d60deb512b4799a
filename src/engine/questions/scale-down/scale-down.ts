import { countOf, groupBy } from '../../base/collections.js';
import type { Fix } from '../../contract/common.js';
import type { NodeFate, ScaleDownAnswer, ScaleDownRequest } from '../../contract/scale-down.js';
import type { ClusterNode } from '../../model/node.js';
import { catalogueOf, poolOf, type Price, sourcesOf, totalOf } from '../../providers/index.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { scalingReport } from '../added-nodes.js';
import type { Losses } from '../drain/losses.js';
import { together } from '../fixes/fix.js';
import { Trials } from '../fixes/trials.js';
import type { Body, Question } from '../question.js';
import { lossesWithout } from './outages.js';
import { remediesOf } from './remedies.js';

/** The nodes that stay, by name, each with its untried ways out. */
type Kept = ReadonlyMap<string, readonly Fix[]>;

const NOT_AUTOSCALED: Fate = { action: 'KEEP', reason: 'NotAutoscaled', message: 'No autoscaler manages this node' };
/** Each trial is a whole scale-down, so a large cluster gets only as many as this leaves. */
const NODES_IN_ALL_TRIALS = 900;
const MOST_CHAINED = 3;
/** A cluster in which few nodes go is quick to simulate again, so it gets some trials whatever its size. */
const SETTLED = { mostRemoved: 50, trials: 4 };

function keptIn(session: Session, fates: ReadonlyMap<ClusterNode, Fate>): Kept {
  const kept = session.cluster.nodes.all.map(
    (node) => [node.name, remediesOf(session, fates.get(node) ?? NOT_AUTOSCALED)] as const,
  );
  return new Map(kept);
}

function simulate(session: Session, { patienceSeconds }: ScaleDownRequest): ReadonlyMap<ClusterNode, Fate> {
  return session.autoscaler?.scaleDown(session, patienceSeconds) ?? new Map();
}

function report(
  session: Session,
  before: readonly ClusterNode[],
  fates: ReadonlyMap<ClusterNode, Fate>,
): Omit<Body<ScaleDownAnswer>, keyof Losses> {
  const { cluster, autoscaler } = session;
  const catalogue = catalogueOf(cluster);
  const pricesOf = (nodes: readonly ClusterNode[]): (Price | null)[] =>
    nodes.map(({ labels }) => catalogue.priceOf(labels));
  const after = cluster.nodes.all;
  const freed = totalOf(pricesOf(before.filter((node) => !node.present)));
  const spent = totalOf(pricesOf(after.filter((node) => scalingOf(cluster).launches.has(node))));
  const nodes = before.map((node): NodeFate => {
    const { action, reason, message, goneAtSeconds = null } = fates.get(node) ?? NOT_AUTOSCALED;
    const hourlyPrice = catalogue.priceOf(node.labels)?.hourly ?? null;
    const pool = poolOf(node.object, cluster.settings);
    return { name: node.name, pool, action, reason, message, hourlyPrice, goneAtSeconds, fix: null };
  });
  return {
    autoscaler: autoscaler?.kind ?? 'NONE',
    nodes,
    nodesAdded: scalingReport(cluster).nodesAdded,
    priceSources: sourcesOf(pricesOf([...before, ...after])),
    hourlyCostBefore: totalOf(pricesOf(before)),
    hourlyCostAfter: totalOf(pricesOf(after)),
    hourlySavings: freed === null || spent === null ? null : Number((freed - spent).toFixed(6)),
  };
}

/** A remedy may only uncover the next obstacle, which the fix then clears too. */
function wayOut(
  trials: Trials<ScaleDownRequest, Kept>,
  node: string,
  remedies: readonly Fix[],
  earlier: Fix[],
): Fix | null {
  for (const remedy of remedies) {
    const fix = together([...earlier, remedy]);
    const kept = trials.resultOf(fix);
    if (kept === null) continue;
    const next = kept.get(node);
    if (next === undefined) return fix;
    const fresh = next.filter(({ description }) => !remedies.some((tried) => tried.description === description));
    const chained =
      earlier.length < MOST_CHAINED ? wayOut(trials, node, fresh.slice(0, 1), [...earlier, remedy]) : null;
    if (chained) return chained;
  }
  return null;
}

function allowanceFor(nodes: readonly NodeFate[]): number {
  const isSettled = countOf(nodes, ({ action }) => action !== 'KEEP') <= SETTLED.mostRemoved;
  return Math.max(isSettled ? SETTLED.trials : 0, Math.floor(NODES_IN_ALL_TRIALS / Math.max(1, nodes.length)));
}

function whyUntried(allowance: number): string {
  const cause =
    allowance === 0
      ? 'So many nodes go that no way out is tried for the rest'
      : `In a cluster of this size, only ${allowance} ways out are tried`;
  return `${cause}. To try one, give it in "changes".`;
}

/** Trials may run out, so the obstacle that keeps the most nodes has the first turn. */
function byReach(kept: Kept): (readonly [string, readonly Fix[]])[] {
  const alike = groupBy([...kept], ([, [first]]) => first?.description);
  return [...alike.values()].sort((a, b) => b.length - a.length).flat();
}

/** What does the cluster's autoscaler do if it is left alone, and what would let the other nodes go? */
export const scaleDown: Question<ScaleDownRequest, ScaleDownAnswer> = (session, request) => {
  const { cluster, warnings } = session;
  const before = cluster.nodes.all.filter((node) => !scalingOf(cluster).launches.has(node));
  const { answer, kept } = cluster.fork(() => {
    const fates = simulate(session, request);
    return { answer: report(session, before, fates), kept: keptIn(session, fates) };
  });

  const allowance = allowanceFor(answer.nodes);
  const run = (trial: Session): Kept => keptIn(trial, simulate(trial, request));
  const trials = new Trials(session, request, run, { workloads: Infinity, pods: 0 }, allowance);
  const reported = new Set(before.map(({ name }) => name));
  const fixes = new Map<string, Fix | null>();
  for (const [name, remedies] of byReach(kept).filter(([node]) => reported.has(node))) {
    const fix = wayOut(trials, name, remedies, []);
    fixes.set(name, fix);
    if (fix === null && remedies.length > 0 && trials.exhausted) {
      warnings.add('FIXES_NOT_TRIED', 'scale-down', whyUntried(allowance), 'INFO');
    }
  }
  const nodes = answer.nodes.map((fate) => ({ ...fate, fix: fixes.get(fate.name) ?? null }));
  const going = before.filter((_, index) => nodes[index]?.action !== 'KEEP');
  return { ...answer, nodes, ...lossesWithout(cluster, going) };
};
