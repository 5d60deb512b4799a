import { sumOf } from '../../base/collections.js';
import { consolidationCommands } from '../../commands/consolidation.js';
import type { ConsolidateAnswer, ConsolidateRequest } from '../../contract/consolidate.js';
import type { Host } from '../../inputs.js';
import type { NodeObject } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import {
  capacityTypeOf,
  instanceTypeOf,
  poolOf,
  type Price,
  sourcesOf,
  totalOf,
  zoneOf,
} from '../../providers/index.js';
import { Session } from '../../simulation/session.js';
import { cheapestCover } from '../packing/cover.js';
import type { Body, Question } from '../question.js';
import { type Candidate, Candidates } from '../scale-up/candidates.js';
import { warnOfPlan, warnOfSearch } from './caveats.js';
import { karpentersPlan, leftToKarpenter, type Rival } from './karpenter.js';
import { NOT_TRIED, reasonsToStay } from './kept.js';
import { defaultKinds, requestedKinds } from './kinds.js';
import { NO_PLAN } from './plan.js';
import { type Draft, type Problem, problemOf, type Setting } from './problem.js';
import { Prover } from './proof.js';
import { poolOfNode, scopeOf } from './scope.js';
import { Search } from './search.js';
import { finishesInTime } from './time-limit.js';

/** About how much of the time goes on measuring the cluster, before the search. */
const SURVEY_SHARE = 0.2;

/** What the work has come to, wherever it was stopped. */
interface Findings {
  rival?: Rival | null;
  problem?: Problem;
  bound?: number;
  search?: Search;
}

/** Which is the cheapest cluster that still works, and what is a safe way there? */
export const consolidate: Question<ConsolidateRequest, ConsolidateAnswer> = (session, request) => {
  const scope = scopeOf(session, request);
  const source = new Candidates(session);
  source.check(request.candidates ?? []);
  const kinds = request.candidates
    ? requestedKinds(session, source, request.candidates, scope.selected)
    : defaultKinds(session, source, scope.selected);
  const limits = session.autoscaler?.poolLimits?.() ?? [];
  const setting = { request, scope, kinds, limits, priceOf: pricing(session, source, kinds) };

  const findings: Findings = {};
  const isFinished = finishesInTime(session.host, request.timeLimitSeconds, (host) =>
    explore(session, host, setting, source, findings),
  );
  const answer = { ...report(session, setting, findings), stopped: !isFinished };
  warnOfPlan(session, findings.search?.best?.plan ?? NO_PLAN);
  warnOfSearch(session, answer, findings.rival ?? null);
  return answer;
};

/** A candidate's own price holds for the nodes of its kind that are there, or a plan would swap like for like. */
function pricing({ cluster }: Session, source: Candidates, kinds: readonly Candidate[]): Setting['priceOf'] {
  const repriced = kinds.filter((kind) => kind.priceIn(null)?.source.kind === 'REQUEST');
  const traitsOf = (node: Pick<NodeObject, 'metadata'>): (string | null)[] => [
    poolOf(node, cluster.settings),
    instanceTypeOf(node),
    capacityTypeOf(node.metadata.labels ?? {}),
  ];
  return ({ name, labels, object }) => {
    const [pool, type] = traitsOf(object);
    const isAlike = (sample: NodeObject): boolean =>
      (pool ?? type) !== null && traitsOf(sample).join() === traitsOf(object).join();
    const own = repriced.find(
      ({ names, samples }) => (names.like === name && names.instanceType === type) || samples.some(isAlike),
    );
    return own ? own.priceIn(zoneOf(object)) : source.priceOf({ labels });
  };
}

function explore(session: Session, host: Host, setting: Setting, source: Candidates, findings: Findings): void {
  const { cluster, options, touched } = session;
  const { request, scope } = setting;
  const { solver } = host;
  if (!solver) throw new Error('A consolidation needs a host with a solver');
  const sessionWith = (progress: Host['progress'], autoscalerIn?: typeof options.autoscalerIn): Session =>
    new Session(cluster, { ...host, progress }, { ...options, autoscalerIn }, touched);
  const silent = (): void => undefined;

  host.checkpoint();
  const isWhole = !(request.pools ?? request.selector ?? request.candidates);
  const rival = request.candidates ? null : karpentersPlan(sessionWith(silent, options.autoscalerIn));
  if (isWhole) findings.rival = rival;
  const pools = new Set<string | null | undefined>(scope.selected.map((node) => poolOfNode(cluster, node)));
  const launched = (rival?.added ?? []).filter(({ spec }) => pools.has(spec.pool));
  const rivalKinds = new Map(launched.flatMap(({ spec, count }) => source.given([spec], []).map((it) => [it, count])));

  const survey = sessionWith((done, total) => host.progress((SURVEY_SHARE * done) / total, 1));
  const doomed = new Set(request.matchKarpenter ? rival?.removed : []);
  const problem = problemOf(survey, { ...setting, kinds: [...setting.kinds, ...rivalKinds.keys()] }, doomed);
  session.warnings.merge(survey.warnings.list());
  findings.problem = problem;
  findings.bound = cheapestCover(solver, problem.choices, problem.needs)?.bound;

  const prover = new Prover(
    sessionWith(silent),
    problem,
    setting,
    request.autoscale ? options.autoscalerIn : undefined,
  );
  findings.search = new Search(problem, prover, solver, findings.bound ?? 0, (share) =>
    host.progress(SURVEY_SHARE + (1 - SURVEY_SHARE) * share, 1),
  );
  const rivalDraft: Draft | null = rival && [
    ...problem.nodes.map((node) => Number(problem.fixed.has(node) || !rival.removed.has(node))),
    ...problem.offers.map(({ kind }) => rivalKinds.get(kind) ?? 0),
  ];
  findings.search.run(rivalDraft);

  if (!rival?.placesAll || !rivalDraft || !request.matchKarpenter || problem.invariants.length > 0) return;
  if ([...rival.removed].some((node) => problem.fixed.has(node))) return;
  findings.search.consider(rivalDraft, () => {
    const added = prover.additionsOf(rivalDraft);
    const hasAll = added?.nodesAdded.length === sumOf(rival.added, ({ count }) => count);
    return hasAll ? leftToKarpenter(cluster, rival, added) : null;
  });
}

function report(
  { cluster, warnings }: Session,
  { request, scope, priceOf }: Setting,
  { problem, bound, search }: Findings,
): Omit<Body<ConsolidateAnswer>, 'stopped'> {
  const plan = search?.best?.plan ?? NO_PLAN;
  const { removed, nodesAdded, durationSeconds, outages, lostPods, lostEmptyDirs, timing } = plan;
  warnings.merge(plan.warnings);
  const before = cluster.nodes.all;
  const gone = new Set(removed);
  const kept = before.filter((node) => !gone.has(node));
  const reasons = problem && search ? reasonsToStay(problem, search) : scope.barred;
  const pricesOf = (nodes: readonly ClusterNode[]): (Price | null)[] => nodes.map(priceOf);
  const hourlyCostBefore = totalOf(pricesOf(before));
  const [freed, spent] = [totalOf(pricesOf(removed)), totalOf(plan.prices)];
  const isPriced = problem?.isPriced ?? hourlyCostBefore !== null;
  const isUnmet = search?.unmet && search.best === null;
  return {
    outcome: removed.length + nodesAdded.length > 0 ? 'PLANNED' : isUnmet ? 'CONSTRAINT_UNMET' : 'NO_SAVING',
    message: search?.unmet?.message ?? null,
    objective: isPriced ? 'COST' : 'NODES',
    leftToKarpenter: plan.isKarpenters ?? false,
    nodesRemoved: removed.map(({ name }) => name),
    removedPrices: pricesOf(removed).map((price) => price?.hourly ?? null),
    nodesAdded: [...nodesAdded],
    changes: [...plan.changes],
    nodesKept: kept.map((node) => ({
      name: node.name,
      pool: poolOfNode(cluster, node),
      hourlyPrice: priceOf(node)?.hourly ?? null,
      ...(reasons.get(node) ?? NOT_TRIED),
    })),
    nodesBefore: before.length,
    nodesAfter: kept.length + nodesAdded.length,
    nodesLowerBound: isPriced || bound === undefined ? null : Math.max(0, Math.ceil(bound - 1e-6)),
    hourlyCostBefore,
    hourlyCostAfter: totalOf([...pricesOf(kept), ...plan.prices]),
    hourlyCostLowerBound: isPriced && hourlyCostBefore !== null && bound !== undefined ? roundedDown(bound) : null,
    hourlySavings: freed === null || spent === null ? null : Number((freed - spent).toFixed(6)),
    priceSources: sourcesOf([...pricesOf(before), ...plan.prices]),
    ...consolidationCommands(plan, request),
    durationSeconds,
    outages,
    lostPods,
    lostEmptyDirs,
    timing,
  };
}

/** To six decimals. A sum of floats may be a hair below the figure that it stands for. */
function roundedDown(cost: number): number {
  return Math.max(0, Math.floor(cost * 1e6 + 1e-4) / 1e6);
}
