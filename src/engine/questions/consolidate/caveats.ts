import { groupBy, sumOf } from '../../base/collections.js';
import { listed, number } from '../../base/words.js';
import type { ConsolidateAnswer } from '../../contract/consolidate.js';
import type { ClusterNode } from '../../model/node.js';
import { formatUnits } from '../../model/requests.js';
import { zoneOf } from '../../providers/index.js';
import type { PoolLimit } from '../../simulation/scaling/autoscaler.js';
import type { Session } from '../../simulation/session.js';
import type { Body } from '../question.js';
import type { Rival } from './karpenter.js';
import type { Plan } from './plan.js';
import { isWorker, poolOfNode } from './scope.js';

/** Call it while the old and the new nodes are both there. */
export function warnOfLimits(
  { cluster, warnings }: Session,
  limits: readonly PoolLimit[],
  added: readonly ClusterNode[],
): void {
  for (const { pool, resource, most, shareOf } of limits) {
    const used = sumOf(cluster.nodes.all, shareOf);
    if (used <= most || sumOf(added, shareOf) === 0) continue;
    const spell = (units: number): string => (resource === 'nodes' ? number(units) : formatUnits(resource, units));
    const message = `Until the old nodes go, the NodePool has ${spell(used)} of ${resource}, and its limit is ${spell(most)}. Raise that meanwhile.`;
    warnings.add('POOL_LIMIT_REACHED', `${pool} ${resource}`, message);
  }
}

/** What a reader could miss in the lists of nodes. */
export function warnOfPlan(
  { cluster, warnings, autoscaler }: Session,
  { removed, nodesAdded, steps, addedFlags }: Plan,
): void {
  if (autoscaler && steps.length > 0) {
    const message = `The plan is proved without ${autoscaler.name}, which may remove new nodes while they are empty, or add others. Pause it meanwhile.`;
    warnings.add('AUTOSCALER_MAY_INTERFERE', null, message, 'INFO');
  }
  const gone = new Set(removed);
  const workers = cluster.nodes.all.filter(isWorker);
  const emptied = (keyOf: (node: ClusterNode) => string | null, filled: readonly (string | null)[]): string[] =>
    [...groupBy(workers, keyOf)].flatMap(([key, own]) =>
      key !== null && !filled.includes(key) && own.every((node) => gone.has(node)) ? key : [],
    );
  for (const pool of emptied(
    (node) => poolOfNode(cluster, node),
    nodesAdded.map((node) => node.pool),
  )) {
    const message = `No node of the pool ${pool} is left. Pods that need it and do not run now, such as a CronJob's, would wait for one. "minNodes" keeps some.`;
    // Karpenter launches a node whenever a pod asks for one.
    const refills =
      autoscaler?.kind === 'KARPENTER' && cluster.objects.get('NodePool.karpenter.sh', pool) !== undefined;
    warnings.add('POOL_EMPTIED', pool, message, refills ? 'INFO' : 'WARNING');
  }
  const zones = emptied(
    ({ object }) => zoneOf(object),
    nodesAdded.map((node) => node.zone),
  );
  if (zones.length > 0) {
    const message = `No node is left in ${listed(zones.sort())}. To outlast the loss of a zone, give ZONE in "surviving".`;
    warnings.add('ZONE_EMPTIED', null, message);
  }
  if (addedFlags.size > 0) {
    const message = `Karpenter would remove ${listed([...addedFlags.keys()], 5)} in any case, so the plan adds --delete-emptydir-data or --force there. "matchKarpenter": false keeps such nodes.`;
    warnings.add('DRAIN_FLAGS_ADDED', null, message);
  }
}

export function warnOfSearch({ warnings }: Session, answer: Body<ConsolidateAnswer>, rival: Rival | null): void {
  if (answer.stopped) {
    const message =
      'The search was stopped, so this is the best plan that was proved until then. A job may take longer.';
    warnings.add('SEARCH_STOPPED', null, message);
  }
  if (rival?.hourlySavings && rival.hourlySavings > (answer.hourlySavings ?? Infinity)) {
    const held = answer.nodesKept.filter(({ name }) => [...rival.removed].some((node) => node.name === name));
    const which = held.map(({ name, reason }) => `${name} (${reason})`);
    const cause = held.length > 0 ? ` It also removes ${listed(which, 5)}.` : '';
    const message = `Left alone, Karpenter saves ${number(rival.hourlySavings)} an hour, in a way that this request, an annotation or a budget forbids.${cause}`;
    warnings.add('KARPENTER_GOES_FURTHER', null, message, 'INFO');
  }
}
