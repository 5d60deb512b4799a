import { compareText } from '../base/collections.js';
import { counted } from '../base/words.js';
import type { AgreementAnswer, Disagreement } from '../contract/agreement.js';
import type { Warning } from '../contract/common.js';
import type { Cluster } from '../model/cluster.js';
import type { Touched } from '../model/touched.js';
import type { Warnings } from '../model/warnings.js';
import { budgets } from './budgets.js';
import type { Check, Comparison } from './check.js';
import { daemonSets } from './daemon-sets.js';
import { nodeSizes } from './node-sizes.js';
import { pendingPods } from './pending-pods.js';
import { quotas } from './quotas.js';
import { runningPods } from './running-pods.js';

const CHECKS: readonly Check[] = [runningPods, pendingPods, budgets, quotas, daemonSets, nodeSizes];
const MOST_WARNED_OF = 10;

function disagreementsIn({ code }: Check, comparisons: readonly Comparison[]): Disagreement[] {
  const differences = comparisons.flatMap((comparison) => comparison.differences);
  return differences.sort((a, b) => compareText(a.subject, b.subject)).map((difference) => ({ code, ...difference }));
}

/** Puts all the snapshot's own facts to the model. */
export function agreementOf(cluster: Cluster): Pick<AgreementAnswer, 'checks' | 'disagreements'> {
  const results = CHECKS.map((check) => {
    const comparisons = check.compareAll(cluster);
    const disagreements = disagreementsIn(check, comparisons);
    const checked = comparisons.reduce((sum, comparison) => sum + comparison.checked, 0);
    const agreed = disagreements.reduce((rest, { count }) => rest - count, checked);
    return { check: { code: check.code, checked, agreed }, disagreements };
  });
  return { checks: results.map(({ check }) => check), disagreements: results.flatMap((it) => it.disagreements) };
}

/** Call this when the question's changes have been put back. */
export function warnOfDisagreements(cluster: Cluster, touched: Touched, warnings: Warnings): void {
  // The snapshot's facts say nothing of a release that the cluster does not run.
  if (cluster.askedVersion !== null) return;
  const found = CHECKS.flatMap((check) => disagreementsIn(check, check.compareTouched(cluster, touched)));
  for (const { subject, message } of found) warnings.add('MODEL_DISAGREES', subject, message);
}

/** A question that touches the whole cluster would bury its other warnings, so the later disagreements become a count. */
export function withFewDisagreements(warnings: readonly Warning[]): Warning[] {
  const excess = warnings.filter(({ code }) => code === 'MODEL_DISAGREES').slice(MOST_WARNED_OF);
  const message = `The model and the snapshot disagree in ${counted(excess.length, 'more place')}, which "agreement" lists.`;
  const dropped = new Set(excess);
  return warnings.flatMap((warning) => {
    if (warning === excess[0]) return { ...warning, subject: null, message };
    return dropped.has(warning) ? [] : warning;
  });
}
