const rounded = (value: number, digits: number, roundingMode: 'floor' | 'halfExpand' = 'halfExpand'): string =>
  value.toLocaleString('en', { maximumSignificantDigits: digits, roundingMode });

export const duration = (ms: number): string => (ms < 1000 ? `${rounded(ms, 2)} ms` : `${rounded(ms / 1000, 2)} s`);
export const megabytes = (bytes: number): string => `${rounded(bytes / 1e6, 3)} MB`;
export const counted = (count: number): string => count.toLocaleString('en');
export const times = (ratio: number): string => `${rounded(ratio, 2)}×`;
/** Of two programs that were timed minutes apart: one digit is all that repeats, and it is rounded down. */
export const speedUp = (ratio: number): string => `${rounded(ratio, 1, 'floor')}×`;

/** A target, and whether the measurement meets it. */
export const target = (wording: string, isMet: boolean): string => `${wording}: ${isMet ? 'met' : '**missed**'}`;

/** A row's target. The measurement decides it; without one it is missed. */
export interface Row {
  readonly name: string;
  readonly target?: string;
  /** `isMet` is left out where the run cannot tell, as without kube-scheduler. */
  measure(): Promise<{ cells: readonly string[]; isMet?: boolean }>;
}

function printLine(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printTable(title: string, [header = [], ...rows]: readonly (readonly string[])[]): void {
  console.log(`\n## ${title}\n`);
  for (const cells of [header, header.map(() => '---'), ...rows]) printLine(cells);
}

/** Notes a failure, which ends nothing but shows in the exit code, and words it for a table. */
export function failure(error: unknown): string {
  process.exitCode = 1;
  return `Failed: ${(error instanceof Error ? error.message : String(error)).replace(/[\s|]+/g, ' ').slice(0, 200)}`;
}

/** Measures the rows in turn, and prints each as it comes. `columns` are those between the name and the target. */
export async function measureTable(title: string, columns: readonly string[], rows: readonly Row[]): Promise<void> {
  printTable(title, [['Measure', ...columns, 'Target']]);
  for (const row of rows) {
    const { cells, isMet } = await row.measure().catch((error: unknown) => ({ cells: [failure(error)], isMet: false }));
    const verdict = row.target && (isMet === undefined ? `${row.target}: not judged` : target(row.target, isMet));
    printLine([row.name, ...columns.map((_, index) => cells[index] ?? ''), verdict ?? '']);
  }
}
