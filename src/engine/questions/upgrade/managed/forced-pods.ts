import type { ForcedPod } from '../../../contract/upgrade.js';
import { budgetId } from '../../../model/budgets.js';
import type { Context } from '../../../simulation/context.js';
import { judgeEviction } from '../../../simulation/eviction-api.js';

/** A list that gains each pod which is deleted, or goes down with its node, while its budget says no. */
export function watchForcedPods({ session, cluster, clock, events }: Context): ForcedPod[] {
  const forced: ForcedPod[] = [];
  events.podDeleting.on((pod, deleter, disrupted) => {
    const rejection = disrupted && (deleter === 'USER' || deleter === 'NODE') ? judgeEviction(cluster, pod) : null;
    if (rejection === null) return;
    const budgets = rejection.status === 429 ? [rejection.budget] : rejection.budgets;
    const [node, atSeconds] = [pod.node?.name ?? '', clock.seconds];
    for (const budget of budgets.map(budgetId)) {
      session.warnings.add('BUDGET_OVERRIDDEN', budget, `The upgrade deletes pods against the budget ${budget}.`);
    }
    forced.push({ pod: pod.id, node, atSeconds, budgets: budgets.map(budgetId), cause: rejection.cause });
  });
  return forced;
}
