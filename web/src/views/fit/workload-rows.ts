import type { FitAnswer, WorkloadFit } from '../../../../src/engine/contract/fit.js';
import { type Mark, MARK_CODES, marksOf, type Safety } from '../../../../src/engine/headline/index.js';

export interface WorkloadRow {
  fit: WorkloadFit;
  marks: Mark[];
  severity: Safety;
}

/** By the gravest mark. Of those without one, a workload with a hint comes first. */
function rankOf({ fit, marks: [gravest] }: WorkloadRow): number {
  return gravest ? MARK_CODES.indexOf(gravest.code) : MARK_CODES.length + Number(fit.hints.length === 0);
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
