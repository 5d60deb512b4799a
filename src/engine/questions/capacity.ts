import { capacityRowOf, countedNodes, parseGrouping, totalsOf } from '../views/totals.js';
import type { CapacityAnswer, CapacityRequest } from '../contract/capacity.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import type { Question } from './question.js';

/** A selector that matches no node gives no rows: a dashboard's pool may well be scaled to zero. */
export const capacity: Question<CapacityRequest, CapacityAnswer> = ({ cluster }, request) => {
  const selector = parseSelector(request.selector ?? '', 'selector');
  const nodes = countedNodes(cluster).filter((node) => matchesSelector(selector, node.labels));
  return {
    rows: totalsOf(cluster, nodes, parseGrouping(request.groupBy)).flatMap((totals) =>
      totals.amounts
        .filter(({ resource }) => request.resources?.includes(resource) ?? true)
        .map((amount) => capacityRowOf(cluster.facts.takenAt, totals, amount)),
    ),
  };
};
