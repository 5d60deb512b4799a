import { type Fix, withFix } from '../../contract/common.js';
import type { Pod } from '../../model/pod.js';
import { MOST_LAUNCHES, refusalOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { type Candidate, Candidates } from './candidates.js';
import type { Census } from './census.js';
import type { Configuration } from './configuration.js';
import { estimate } from './estimator.js';
import { fixBy, withFlag } from './fixes.js';
import type { Options } from './options.js';
import { podGroupsOf } from './packing.js';
import { flagOf } from './totals.js';

/** For each group that would take the pod: the limits to raise, by what the waiting pods need and then by more. */
export function scaleUpRemedies(session: Session, config: Configuration, pod: Pod): Fix[][] {
  const { cluster } = session;
  const { options, groups } = config;
  if (pod.shape.priority < options.priorityCutoff) {
    return [[withFlag(`--expendable-pods-priority-cutoff=${pod.shape.priority}`)]];
  }
  return session.trial((trial) => {
    const refused = [...cluster.pending].filter((other) => other !== pod && refusalOf(cluster, other) !== null);
    const waiting = podGroupsOf(trial, [pod, ...refused.sort((a, b) => a.serial - b.serial)]);
    const candidates = new Candidates(trial, config);
    const takers = groups.all
      .flatMap((group) => candidates.tryOut(group, waiting) ?? [])
      .filter(({ takes }) => takes[0]?.sample === pod)
      .map((taker) => ({ taker, ...estimate(trial, taker.blueprint, taker.template, taker.takes, MOST_LAUNCHES) }))
      .sort((a, b) => b.pods - a.pods || a.nodes - b.nodes);
    const ladder = (growing: readonly Candidate[], nodes: number): Fix[] =>
      [...new Set([nodes, nodes + 1, 2 * nodes + 2, 4 * nodes + 16])].flatMap((more) =>
        makeRoom(options, candidates.census, growing, more),
      );
    const alone = takers.map(({ taker, nodes }) => ladder([taker], nodes));
    // Pods that spread over zones, or pods of several kinds, need more than one group.
    const all = groups.all.flatMap((group) => candidates.tryOut(group, waiting) ?? []);
    const together = takers[0] && all.length > 1 ? [ladder(all, takers[0].nodes)] : [];
    return [...alone, ...together];
  });
}

/** Raises whichever limits would keep each of these groups from growing by that many nodes. */
function makeRoom(options: Options, census: Census, growing: readonly Candidate[], more: number): Fix[] {
  const { maxNodesTotal, totals } = options;
  const nodes = census.nodes + more * growing.length;
  const fixes = growing.flatMap(({ group }) => {
    const maxNodes = census.of(group).length + more;
    const description = `Raise the maximum of ${group.name} from ${group.max} to ${maxNodes}.`;
    return maxNodes > group.max ? fixBy(description, { setPoolBounds: { pool: group.name, maxNodes } }) : [];
  });
  if (nodes > maxNodesTotal) fixes.push(withFlag(`--max-nodes-total=${nodes}`));
  for (const total of totals) {
    const added = growing.reduce((sum, { blueprint }) => sum + more * total.amountIn(blueprint), 0);
    const max = Math.ceil(census.amountOf(total) + added);
    if (added > 0 && total.max > 0 && max > total.max) fixes.push(withFlag(flagOf({ ...total, max })));
  }
  if (fixes.length === 0) return [];
  const description = fixes.map((fix) => fix.description).join(' ');
  return [{ description, request: fixes.reduce<Fix['request']>(withFix, {}) }];
}
