import type { Fix } from '../../contract/common.js';
import type { Cluster } from '../../model/cluster.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import { looserBudgets, moreReplicas, narrowerBudgets } from '../drain/budget-remedies.js';
import { together } from '../fixes/fix.js';

/** What might let a node go, the least drastic first. None of it has been tried. */
export function remediesOf(cluster: Cluster, { remedies = [], held }: Fate): Fix[] {
  if (held === undefined) return [...remedies];
  const narrower = narrowerBudgets(cluster, held.pod);
  if (narrower.length > 0) return [...remedies, together(narrower)];
  return [...remedies, ...looserBudgets(cluster, held.budget, 1), ...moreReplicas(cluster, held.budget, held.pod)];
}
