import { groupBy, sumOf } from '../../engine/base/collections.js';
import { InputError } from '../../engine/base/input-error.js';
import { type AgreementCheck, agreementRequest } from '../../engine/contract/agreement.js';
import type { Severity } from '../../engine/contract/common.js';
import { type CostAnswer, costRequest } from '../../engine/contract/cost.js';
import { type Finding, findingsRequest } from '../../engine/contract/findings.js';
import { ask } from '../../engine/index.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

export type FindingCount = Pick<Finding, 'code' | 'severity'> & { readonly count: number };

/** Stored as JSON, so a field that is added must be optional. */
export interface Audit {
  readonly agreement?: readonly AgreementCheck[];
  readonly findings?: readonly FindingCount[];
  readonly cost?: Pick<CostAnswer, 'hourlyCost' | 'monthlyCost' | 'idleHourlyCost' | 'currency'> & {
    readonly unpricedNodes: number;
  };
  /** Why a part is missing. */
  readonly error?: { readonly code: string; readonly message: string };
}

export function findingsWith(severity: Severity, findings: readonly FindingCount[]): number {
  return sumOf(findings, (it) => (it.severity === severity ? it.count : 0));
}

function countsOf(findings: readonly Finding[]): FindingCount[] {
  return [...groupBy(findings, ({ code, severity }) => `${code} ${severity}`).values()].flatMap(([first, ...rest]) =>
    first ? { code: first.code, severity: first.severity, count: rest.length + 1 } : [],
  );
}

function costOf({ hourlyCost, monthlyCost, idleHourlyCost, currency, unpricedNodes }: CostAnswer): Audit['cost'] {
  return { hourlyCost, monthlyCost, idleHourlyCost, currency, unpricedNodes: unpricedNodes.length };
}

/** A question that is refused takes none of the others with it. */
function orError(part: () => Audit): Audit {
  try {
    return part();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error: { code: error.code, message: error.message } };
  }
}

export const audit = snapshotTask<null, Audit>(import.meta.url, 'audit', (_, { cluster, host }) => ({
  ...orError(() => ({ agreement: ask(cluster, 'agreement', agreementRequest.parse({}), host).checks })),
  ...orError(() => ({ findings: countsOf(ask(cluster, 'findings', findingsRequest.parse({}), host).findings) })),
  ...orError(() => ({ cost: costOf(ask(cluster, 'cost', costRequest.parse({ groupBy: 'cluster' }), host)) })),
}));
