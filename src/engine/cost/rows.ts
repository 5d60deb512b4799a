import { getOrCreate } from '../base/collections.js';
import type { CostRow } from '../contract/cost.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import { sourcesOf } from '../providers/index.js';
import { byGroup, groupOf, type Grouping } from '../views/totals.js';
import { currencyOf, moneyOf, tidy } from './money.js';
import { COMPONENTS, type NodeCost, type Shares } from './node-cost.js';

export type CostGrouping = Grouping | { readonly by: 'WORKLOAD' } | { readonly by: 'POD_LABEL'; readonly key: string };

/** The sum behind one row. */
class Account {
  private readonly hourly = { cpu: 0, memory: 0, gpu: 0 };
  private readonly unpriced = new Set<ClusterNode>();

  constructor(
    readonly group: string | null,
    readonly part: CostRow['part'],
  ) {}

  add({ node, price }: NodeCost, shares: Shares): void {
    if (price !== null) for (const component of COMPONENTS) this.hourly[component] += price.hourly * shares[component];
    else if (COMPONENTS.some((component) => shares[component] > 0)) this.unpriced.add(node);
  }

  rowAt(takenAt: string, currency: string | null): CostRow {
    const { cpu, memory, gpu } = this.hourly;
    const isKnown = this.unpriced.size === 0;
    return {
      takenAt,
      group: this.group,
      part: this.part,
      ...moneyOf(isKnown ? cpu + memory + gpu : null),
      cpuHourlyCost: isKnown ? tidy(cpu) : null,
      memoryHourlyCost: isKnown ? tidy(memory) : null,
      gpuHourlyCost: isKnown ? tidy(gpu) : null,
      knownHourlyCost: tidy(cpu + memory + gpu),
      currency,
      unpricedNodes: this.unpriced.size,
    };
  }
}

/** A pod that lacks the label has its namespace's, which is where many keep a team's name. */
export function podLabelOf({ objects }: Cluster, { shape }: Pod, key: string): string | null {
  const inherited = (): string | undefined =>
    labelOf(objects.get('Namespace', shape.namespace)?.metadata.labels ?? {}, key);
  return labelOf(shape.labels, key) ?? inherited() ?? null;
}

function groupOfPod(cluster: Cluster, pod: Pod, grouping: CostGrouping): string | null {
  if (grouping.by === 'POD_LABEL') return podLabelOf(cluster, pod, grouping.key);
  if (grouping.by !== 'WORKLOAD') return pod.namespace;
  const { namespace, kind, name } = pod.workload.ref;
  return `${namespace}/${kind}/${name}`;
}

function isOfNodes(grouping: CostGrouping): grouping is Grouping {
  return grouping.by !== 'NAMESPACE' && grouping.by !== 'WORKLOAD' && grouping.by !== 'POD_LABEL';
}

/** A group of nodes has an idle row of its own. Groups of pods share one, since idle room belongs to none of them. */
export function costRowsOf(cluster: Cluster, costs: readonly NodeCost[], grouping: CostGrouping): CostRow[] {
  const accounts = { REQUESTED: new Map<string | null, Account>(), IDLE: new Map<string | null, Account>() };
  const accountOf = (group: string | null, part: CostRow['part']): Account =>
    getOrCreate(accounts[part], group, () => new Account(group, part));
  for (const cost of costs) {
    const group = isOfNodes(grouping) ? groupOf(cluster, cost.node, grouping) : null;
    const ofNode = isOfNodes(grouping) ? accountOf(group, 'REQUESTED') : null;
    for (const { pod, shares } of cost.pods) {
      (ofNode ?? accountOf(groupOfPod(cluster, pod, grouping), 'REQUESTED')).add(cost, shares);
    }
    accountOf(group, 'IDLE').add(cost, cost.idle);
  }
  const currency = currencyOf(sourcesOf(costs.map(({ price }) => price)));
  return [...accounts.REQUESTED.values(), ...accounts.IDLE.values()]
    .sort(byGroup)
    .map((account) => account.rowAt(cluster.facts.takenAt, currency));
}
