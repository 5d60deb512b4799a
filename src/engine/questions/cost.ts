import { nearKey } from '../base/near-words.js';
import { counted } from '../base/words.js';
import type { CostAnswer, CostRequest, UnpricedNode } from '../contract/cost.js';
import {
  type CostGrouping,
  costRowsOf,
  currencyOf,
  isBilled,
  moneyOf,
  type NodeCost,
  nodeCostsOf,
  podLabelOf,
  tidy,
} from '../cost/index.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { capacityTypeOf, instanceTypeOf, isServerless, sourcesOf, totalOf } from '../providers/index.js';
import type { Session } from '../simulation/session.js';
import { groupOf, parseGrouping } from '../views/totals.js';
import type { Question } from './question.js';

const GROUP_NAMES = ['cluster', 'pool', 'zone', 'node', 'namespace', 'workload'];

/** What do the nodes cost, and who requests it? */
export const cost: Question<CostRequest, CostAnswer> = (session, request) => {
  const { cluster, warnings } = session;
  const selector = parseSelector(request.selector ?? '', 'selector');
  const nodes = cluster.nodes.all.filter((node) => isBilled(node) && matchesSelector(selector, node.labels));
  const costs = nodeCostsOf(cluster, nodes);
  const prices = costs.map(({ price }) => price);
  const priceSources = sourcesOf(prices);
  const unpricedNodes = costs.flatMap(({ node, price }) => (price === null ? describeUnpriced(cluster, node) : []));
  if (unpricedNodes.length > 0) {
    const advice = "Give `hourlyPrice` for their pools or instance types in the cluster's settings";
    warnings.add('PRICE_UNKNOWN', null, `No price is known for ${counted(unpricedNodes.length, 'node')}. ${advice}.`);
  }
  const hourly = totalOf(prices);
  return {
    ...moneyOf(hourly),
    idleHourlyCost: hourly === null ? null : tidy(costs.reduce((sum, each) => sum + idleOf(each), 0)),
    knownHourlyCost: tidy(prices.reduce((sum, price) => sum + (price?.hourly ?? 0), 0)),
    currency: currencyOf(priceSources),
    rows: costRowsOf(cluster, costs, groupingOf(session, request.groupBy)),
    unpricedNodes,
    priceSources,
  };
};

function idleOf({ price, idle }: NodeCost): number {
  return (price?.hourly ?? 0) * (idle.cpu + idle.memory + idle.gpu);
}

/** A key alone is a node label if some node has it, and else a pod label. */
function groupingOf({ cluster, warnings }: Session, text: string): CostGrouping {
  if (text.toLowerCase() === 'workload') return { by: 'WORKLOAD' };
  const owner = /^(node|pod)-label:/i.exec(text)?.[1]?.toLowerCase();
  const grouping = parseGrouping(owner === undefined ? text : text.slice(owner.length + 1));
  if (grouping.by !== 'LABEL') return grouping;

  const { key } = grouping;
  const nodes = owner === 'pod' ? [] : cluster.nodes.all;
  if (nodes.some(({ labels }) => Object.hasOwn(labels, key))) return grouping;
  const pods = owner === 'node' ? [] : cluster.nodes.all.flatMap((node) => node.pods);
  if (!pods.some((pod) => podLabelOf(cluster, pod, key) !== null)) {
    const keys = [...nodes, ...new Set(pods.map(({ shape }) => shape))].flatMap(({ labels }) => Object.keys(labels));
    const meant = nearKey(key, [...new Set([...GROUP_NAMES, ...keys])]);
    const advice = meant === undefined ? '' : ` Did you mean ${meant}?`;
    const message = `No ${owner ?? 'node or pod'} has the label ${key}, so all fall into one nameless group.${advice}`;
    warnings.add('LABEL_UNKNOWN', key, message);
  }
  return owner === 'node' ? grouping : { by: 'POD_LABEL', key };
}

function describeUnpriced(cluster: Cluster, node: ClusterNode): UnpricedNode {
  const instanceType = instanceTypeOf(node.object);
  const pool = groupOf(cluster, node, { by: 'POOL' });
  return { name: node.name, pool, instanceType, reason: whyUnpriced(node, instanceType) };
}

function whyUnpriced({ object, labels }: ClusterNode, instanceType: string | null): string {
  if (isServerless(object)) return 'It is serverless, and billed by the pod';
  if (instanceType === null) return 'It has no instance type, and no pool with a price';
  return `No ${capacityTypeOf(labels)} price of ${instanceType} is known for it in the cluster's currency`;
}
