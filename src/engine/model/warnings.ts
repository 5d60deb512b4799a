import type { Severity, Warning } from '../contract/common.js';
import type { WarningCode } from '../contract/warning-codes.js';
import { type Kind, KINDS } from '../kubernetes/index.js';
import type { Cluster } from './cluster.js';
import { compareText } from '../base/collections.js';

/** Collects a question's warnings, one for each code and subject. */
export class Warnings {
  private readonly found = new Map<string, Warning>();

  add(code: WarningCode, subject: string | null, message: string, severity: Severity = 'WARNING'): void {
    const key = `${code} ${subject ?? message}`;
    if (!this.found.has(key)) this.found.set(key, { code, severity, subject, message });
  }

  addAll(warnings: readonly Warning[]): void {
    for (const warning of warnings)
      this.found.set(`${warning.code} ${warning.subject ?? ''} ${warning.message}`, warning);
  }

  /** Takes over the warnings of a trial that the answer rests on. */
  merge(warnings: readonly Warning[]): void {
    for (const { code, subject, message, severity } of warnings) this.add(code, subject, message, severity);
  }

  has(code: WarningCode): boolean {
    return [...this.found.values()].some((warning) => warning.code === code);
  }

  list(): Warning[] {
    return [...this.found].sort(([a], [b]) => compareText(a, b)).map(([, warning]) => warning);
  }
}

/** Warns, if the snapshot does not list a kind, of what was assumed instead. */
export function warnIfUnknown(
  { cluster, warnings }: { readonly cluster: Cluster; readonly warnings: Warnings },
  kind: Kind,
  assumption: string,
  severity: Severity = 'WARNING',
): void {
  if (cluster.lists(kind)) return;
  warnings.add('KIND_UNKNOWN', kind, `The snapshot does not list ${KINDS[kind].plural}; ${assumption}.`, severity);
}
