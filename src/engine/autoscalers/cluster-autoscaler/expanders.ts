// Mirrors cluster-autoscaler/expander/: factory/chain.go, waste, mostpods, leastnodes and priority.
import { RE2JS } from 're2js';
import { milli } from '../../base/quantity.js';
import { PRIORITY_MAP } from '../../kubernetes/custom/cluster-autoscaler.js';
import type { ResourceList } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { toUnits } from '../../model/requests.js';
import type { Warnings } from '../../model/warnings.js';
import { autoscalerMap } from './declared-groups.js';
import type { Estimate } from './estimator.js';
import type { NodeGroup } from './node-groups.js';
import type { ExpanderName } from './options.js';

/** One way to grow. */
export interface Option extends Estimate {
  readonly group: NodeGroup;
  readonly capacity: ResourceList;
}

/** The lower, the better. */
type Rank = (option: Option) => number;

/** The options that are left when every expander has had its turn. The program then draws lots. */
export type Expander = <T extends Option>(options: readonly T[]) => readonly T[];

export function wasteOf(option: Option): number {
  const unused = (resource: 'cpu' | 'memory'): number => {
    const bought = toUnits(resource, milli(option.capacity[resource])) * option.nodes;
    return bought === 0 ? 0 : (bought - option[resource]) / bought;
  };
  return unused('cpu') + unused('memory');
}

export function chainOf(names: readonly ExpanderName[], cluster: Cluster, warnings: Warnings): Expander {
  const rankings: Record<ExpanderName, () => Rank> = {
    random: () => () => 0,
    'least-waste': () => wasteOf,
    'least-nodes': () => (option) => option.nodes,
    'most-pods': () => (option) => -option.pods,
    priority: () => byPriority(cluster, warnings),
  };
  // Random leaves one option, so nothing after it has a say.
  const deciding = names.includes('random') ? names.slice(0, names.indexOf('random')) : names;
  const ranks = deciding.map((name) => rankings[name]());
  return (options) =>
    ranks.reduce((left, rank) => {
      const best = Math.min(...left.map(rank));
      return left.filter((option) => rank(option) === best);
    }, options);
}

function byPriority(cluster: Cluster, warnings: Warnings): Rank {
  const giveUp = (problem: string): Rank => {
    const message = `The ConfigMap ${PRIORITY_MAP} ${problem}, so the priority expander prefers no group.`;
    warnings.add('EXPANDER_PRIORITIES_UNKNOWN', PRIORITY_MAP, message);
    return () => 0;
  };
  const map = autoscalerMap(cluster, PRIORITY_MAP);
  if (map === undefined) return giveUp('is not in the snapshot');
  if (map.priorities === undefined) return giveUp('does not map numbers to lists of regular expressions');
  const rules: { priority: number; pattern: RE2JS }[] = [];
  for (const { priority, patterns } of map.priorities) {
    for (const pattern of patterns) {
      try {
        rules.push({ priority, pattern: RE2JS.compile(pattern) });
      } catch {
        return giveUp(`has "${pattern}", which is no regular expression`);
      }
    }
  }
  // The program starts from a best of -1, so a lower priority is as none.
  return ({ group }) =>
    rules.reduce(
      (best, { priority, pattern }) =>
        priority >= -1 && pattern.matcher(group.id).find() ? Math.min(best, -priority) : best,
      Infinity,
    );
}
