import type { FitAnswer, WorkloadFit } from '../../../../src/engine/contract/fit.js';
import { type Mark, marksOf, type Safety } from '../../../../src/engine/headline/index.js';

export interface WorkloadRow {
  fit: WorkloadFit;
  marks: Mark[];
  severity: Safety;
}

const RANKS: Record<Safety, number> = { DANGER: 0, CAUTION: 2, SAFE: 4 };

/** A workload that does not run comes before one that runs at a cost, and one with a hint before the rest. */
function rankOf({ fit, marks, severity }: WorkloadRow): number {
  const isSecond = severity === 'SAFE' ? fit.hints.length === 0 : marks[0]?.code === 'VICTIM_LOST';
  return RANKS[severity] + Number(isSecond);
}

/** Those that fare worst come first, and otherwise the manifest's order holds. */
export function workloadRows({ workloads, warnings }: FitAnswer): WorkloadRow[] {
  return workloads
    .map((fit): WorkloadRow => {
      const marks = marksOf(fit, warnings);
      return { fit, marks, severity: marks[0]?.severity ?? 'SAFE' };
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
}
