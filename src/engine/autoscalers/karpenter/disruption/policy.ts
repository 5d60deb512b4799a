import type { Fix } from '../../../contract/common.js';
import type { KarpenterNodePool } from '../../../kubernetes/custom/karpenter.js';
import { labelOf, ZONE } from '../../../kubernetes/labels.js';
import { instanceTypeOf } from '../../../providers/index.js';
import { CAPACITY_TYPE } from '../labels.js';
import type { Pool } from '../pool.js';
import { reapplying } from '../remedies.js';
import { type Hindrance, moment, unconsolidatable } from './blockers.js';
import type { Candidate } from './candidate.js';

type Disruption = NonNullable<KarpenterNodePool['spec']['disruption']>;

function setting(pool: Pool, field: 'consolidateAfter' | 'consolidationPolicy', value: string): Fix[] {
  const disruption: Disruption = { ...pool.object.spec.disruption, [field]: value };
  return [reapplying(`Set ${field}: ${value} in the NodePool ${pool.name}.`, pool, { disruption })];
}

/**
 * Nodes are merged only as far as a budget lets them go together, and the default one lets a small pool's go singly.
 */
export function mergingRemedy(pool: Pool): Fix {
  const disruption = { ...pool.object.spec.disruption, budgets: [{ nodes: '100%' }] };
  return reapplying(`Raise the budget of the NodePool ${pool.name} to 100%, so that its nodes can be merged.`, pool, {
    disruption,
  });
}

/** What rules a node out before any plan is made. Mirrors ShouldDisrupt in consolidation.go and emptiness.go. */
export function whyNotConsolidatable(candidate: Candidate, settledAt: number, time: number): Hindrance | null {
  const { node, pool, machine, isEmpty } = candidate;
  const subject = `NodePool "${pool.name}"`;
  if (pool.isStatic) return unconsolidatable(`${subject} is static, and keeps its number of nodes`);
  if (!isEmpty) {
    const missing = [CAPACITY_TYPE, ZONE].find((key) => labelOf(node.labels, key) === undefined);
    if (machine === undefined)
      return unconsolidatable(`Instance Type "${instanceTypeOf(node.object) ?? ''}" not found`);
    if (missing !== undefined) return unconsolidatable(`Node does not have label "${missing}"`);
  }
  if (pool.consolidateAfter === Infinity) {
    return unconsolidatable(`${subject} has consolidation disabled`, {
      remedies: setting(pool, 'consolidateAfter', '1m'),
    });
  }
  if (!isEmpty && pool.policy === 'WhenEmpty') {
    const remedies = setting(pool, 'consolidationPolicy', 'WhenEmptyOrUnderutilized');
    return unconsolidatable(`${subject} has consolidation policy WhenEmpty, but node is not empty`, { remedies });
  }
  if (settledAt <= time) return null;
  const message = `Its pods changed less than consolidateAfter ago, so it is not looked at until ${moment(settledAt)}`;
  return unconsolidatable(message, { until: settledAt, remedies: setting(pool, 'consolidateAfter', '1m') });
}
