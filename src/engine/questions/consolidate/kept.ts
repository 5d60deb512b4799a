import { firstBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { suppliedBy } from '../packing/cover.js';
import type { Problem } from './problem.js';
import type { Reason } from './scope.js';
import type { Search } from './search.js';

/** The scheduler seldom fills nodes to within this of their sum. */
const TIGHT = 1.03;

export const NOT_TRIED: Reason = {
  reason: 'NOT_TRIED',
  message: 'The search ended before it had tried the plan without this node.',
};

/** Why each node that the best plan keeps cannot go as well. */
export function reasonsToStay({ nodes, needs, fixed }: Problem, search: Search): Map<ClusterNode, Reason> {
  const draft = search.best?.draft;
  if (draft === undefined) return new Map(nodes.map((node) => [node, fixed.get(node) ?? search.unmet ?? NOT_TRIED]));
  const totals = needs.map((need) => ({ need, total: suppliedBy(draft, need) }));

  const reasonOf = (position: number): Reason => {
    const without = totals
      .filter(({ need, total }) => (need.supply[position] ?? 0) > 0 && total < Infinity)
      .map(({ need, total }) => ({ need, left: total - (need.supply[position] ?? 0) }));
    const unmet = without.filter(({ need, left }) => left < need.amount);
    const broken = unmet.find(({ need }) => need.isLimit) ?? unmet[0];
    if (broken) {
      const { need, left } = broken;
      return { reason: need.isLimit ? 'POOL_MINIMUM' : 'ROOM_NEEDED', message: `Without it, ${need.shortfall(left)}.` };
    }
    const failure = search.failureOf(draft.with(position, 0));
    if (failure) return { ...failure, message: `A plan without it fails. ${failure.message}` };
    const loads = without.filter(({ need }) => !need.isLimit);
    const tightest = firstBy(loads, (a, b) => a.left / a.need.amount - b.left / b.need.amount);
    if (tightest === undefined) return NOT_TRIED;
    const sums = tightest.need.shortfall(tightest.left);
    return tightest.left < TIGHT * tightest.need.amount
      ? { reason: 'ROOM_TIGHT', message: `Without it, ${sums}. The search ended before it had tried so tight a fit.` }
      : { ...NOT_TRIED, message: `${NOT_TRIED.message} In that plan, ${sums}.` };
  };
  return new Map(nodes.flatMap((node, i) => (draft[i] === 0 ? [] : [[node, fixed.get(node) ?? reasonOf(i)] as const])));
}
