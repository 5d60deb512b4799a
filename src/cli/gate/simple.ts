// `--fail-on` for what is read from a server's history, and so has no findings or downtime.
import type { Command } from 'commander';
import type { Warning } from '../../engine/contract/common.js';
import { enumValue, offering, spelled } from '../flags.js';
import { EXIT, type Session } from '../session.js';

export interface SimpleGateFlags {
  readonly failOn?: readonly string[];
}

export function addSimpleGate(command: Command, own: readonly string[] = []): Command {
  const conditions = [...own, 'WARNINGS'];
  const parse = (text: string, earlier: readonly string[] = []): string[] => [
    ...earlier,
    ...text.split(',').map((word) => enumValue(conditions)(word.trim())),
  ];
  return command.option('--fail-on <list>', `exit with 1 for ${spelled(conditions)}`, offering(conditions, parse));
}

/** `own` tells which of the command's own conditions hold. */
export function applySimpleGate(
  { warnings }: { readonly warnings: readonly Warning[] },
  { failOn = [] }: SimpleGateFlags,
  session: Session,
  own: Readonly<Record<string, boolean>> = {},
): void {
  const holding: typeof own = { ...own, WARNINGS: warnings.some(({ severity }) => severity !== 'INFO') };
  const failed = failOn.filter((condition) => holding[condition]);
  if (failed.length === 0) return;
  session.note(...failed.map((condition) => `The gate fails on ${spelled([condition])}.`));
  if (session.exitCode === EXIT.yes) session.exitCode = EXIT.no;
}
