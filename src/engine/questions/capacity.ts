import { nearKey } from '../base/near-words.js';
import { deviceRowsOf } from '../views/devices.js';
import { headcountOf } from '../views/headcount.js';
import { capacityRowOf, countedNodes, parseGrouping, totalsOf } from '../views/totals.js';
import type { CapacityAnswer, CapacityRequest } from '../contract/capacity.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import type { ClusterNode } from '../model/node.js';
import type { Warnings } from '../model/warnings.js';
import type { Question } from './question.js';

/** A selector that matches no node gives no rows: a dashboard's pool may well be scaled to zero. */
export const capacity: Question<CapacityRequest, CapacityAnswer> = ({ cluster, warnings }, request) => {
  const selector = parseSelector(request.selector ?? '', 'selector');
  const nodes = countedNodes(cluster).filter((node) => matchesSelector(selector, node.labels));
  const grouping = parseGrouping(request.groupBy);
  if (grouping.by === 'LABEL') warnOfUnknownLabel(warnings, countedNodes(cluster), grouping.key);
  return {
    rows: totalsOf(cluster, nodes, grouping).flatMap((totals) =>
      totals.amounts
        .filter(({ resource }) => request.resources?.includes(resource) ?? true)
        .map((amount) => capacityRowOf(cluster.facts.takenAt, totals, amount)),
    ),
    headcount: headcountOf(cluster),
    devices: deviceRowsOf(cluster, nodes, grouping),
  };
};

function warnOfUnknownLabel(warnings: Warnings, nodes: readonly ClusterNode[], key: string): void {
  if (nodes.some(({ labels }) => Object.hasOwn(labels, key))) return;
  const meant = nearKey(key, [...new Set(nodes.flatMap(({ labels }) => Object.keys(labels)))]);
  const advice = meant === undefined ? '' : ` Did you mean ${meant}?`;
  warnings.add('LABEL_UNKNOWN', key, `No node has the label ${key}, so all fall into one nameless group.${advice}`);
}
