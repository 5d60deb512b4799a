import type { Severity, Warning } from '../contract/common.js';
import { compareText } from './collections.js';

/** Collects a question's warnings, one for each code and subject. */
export class Warnings {
  private readonly found = new Map<string, Warning>();

  add(code: string, subject: string | null, message: string, severity: Severity = 'WARNING'): void {
    const key = `${code} ${subject ?? message}`;
    if (!this.found.has(key)) this.found.set(key, { code, severity, subject, message });
  }

  addAll(warnings: readonly Warning[]): void {
    for (const warning of warnings) this.found.set(`${warning.code} ${warning.subject ?? ''} ${warning.message}`, warning);
  }

  has(code: string): boolean {
    return [...this.found.values()].some((warning) => warning.code === code);
  }

  list(): Warning[] {
    return [...this.found].sort(([a], [b]) => compareText(a, b)).map(([, warning]) => warning);
  }
}
