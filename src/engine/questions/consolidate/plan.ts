import type { ConsolidationPlan } from '../../commands/consolidation.js';
import type { Change } from '../../contract/changes.js';
import type { Warning } from '../../contract/common.js';
import type { ConsolidateAnswer, PlannedNode } from '../../contract/consolidate.js';
import { formatSelector } from '../../kubernetes/selectors.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId } from '../../model/pod.js';
import type { Price } from '../../providers/index.js';
import { lossesOf } from '../drain/losses.js';
import { disruptedPods, recoveryOf } from '../drain/recovery.js';
import { warnAboutFailingPods } from '../drain/report.js';
import type { DrainRun } from '../drain/simulate-drain.js';
import type { Guard } from './pacing.js';
import { stepsOf } from './steps.js';

/** A draft that the simulation has seen succeed. */
export interface Plan
  extends ConsolidationPlan, Pick<ConsolidateAnswer, 'outages' | 'lostPods' | 'lostEmptyDirs' | 'timing'> {
  readonly removed: readonly ClusterNode[];
  readonly changes: readonly Change[];
  /** One for each node that is added. */
  readonly prices: readonly (Price | null)[];
  readonly warnings: readonly Warning[];
  /** It has no steps, since Karpenter carries it out. */
  readonly isKarpenters?: boolean;
}

export type Additions = Pick<Plan, 'nodesAdded' | 'changes' | 'prices'>;

export const NO_PLAN: Plan = {
  removed: [],
  nodesAdded: [],
  changes: [],
  prices: [],
  steps: [],
  awaited: [],
  addedFlags: new Map(),
  durationSeconds: 0,
  podsLeftPending: 0,
  outages: [],
  lostPods: [],
  lostEmptyDirs: [],
  timing: [],
  warnings: [],
};

/** What a plan's drain shows of the way there. */
export function wayOf(
  run: DrainRun,
  guards: readonly Guard[],
  added: readonly PlannedNode[],
): Omit<Plan, keyof Additions | 'removed' | 'addedFlags'> {
  const { simulation, drains } = run;
  const { session } = simulation;
  const disrupted = disruptedPods(simulation);
  warnAboutFailingPods(simulation, disrupted);
  const { recoveredAtSeconds } = recoveryOf(simulation, new Set());
  const durationSeconds = Math.max(recoveredAtSeconds ?? 0, drains.at(-1)?.endedAtSeconds ?? 0);
  const names = added.map(({ name }) => name);
  const emptied = disrupted.filter((pod) => pod.shape.hasEmptyDir && pod.phase !== 'Pending');
  return {
    steps: stepsOf(run, guards, names, durationSeconds),
    awaited: guards.map(({ node, workload, selector, pioneer }) => ({
      node: node.name,
      namespace: workload.ref.namespace,
      selector: formatSelector(selector),
      pioneer: pioneer?.name ?? null,
    })),
    durationSeconds,
    podsLeftPending: session.cluster.pending.size,
    ...lossesOf(simulation),
    lostEmptyDirs: [...new Set(emptied.sort(byPodId).map(({ id }) => id))],
    timing: session.timing.report(),
    warnings: session.warnings.list(),
  };
}
