import { compareText, groupBy } from '../base/collections.js';
import { counted, number } from '../base/words.js';
import type { ForecastAnswer, ForecastRow } from '../contract/forecast.js';
import type { Outcome } from './outcomes.js';

/** The rows that have a forecast. */
export function soonestFirst(rows: readonly ForecastRow[]): ForecastRow[] {
  const order = (a: string | null, b: string | null): number => compareText(a ?? 'never', b ?? 'never');
  return rows
    .filter(({ reason }) => reason === null)
    .sort((a, b) => order(a.expectedDate, b.expectedDate) || order(a.earliestDate, b.earliestDate));
}

export function scopeInWords({ scope, name, workload }: ForecastRow): string {
  if (scope === 'CLUSTER') return 'the cluster';
  if (scope === 'ADDRESS_RANGE') return 'the address ranges';
  if (scope === 'WATCH') return `watch ${name ?? ''} (${workload ?? ''})`;
  return `pool ${name ?? '(none)'}${scope === 'POOL_MAXIMUM' ? ' at its maximum' : ''}`;
}

export function forecastOutcome({ reason, rows, horizonDate }: ForecastAnswer): Outcome {
  if (reason !== null) return { severity: 'CAUTION', text: 'No forecast', detail: reason };
  const known = soonestFirst(rows);
  const [first] = known;
  const unknown = rows.length - known.length;
  const detail =
    unknown > 0 ? `${counted(unknown, 'limit has', 'limits have')} too little history to tell.` : undefined;
  if (!first?.earliestDate) {
    return { severity: unknown > 0 ? 'CAUTION' : 'SAFE', text: `Nothing runs out by ${horizonDate}`, detail };
  }
  const what = `${first.resource} in ${scopeInWords(first)}`;
  if (first.status === 'EXHAUSTED') return { severity: 'DANGER', text: `Run out already: ${what}`, detail };
  const when = first.expectedDate === null ? `perhaps from ${first.earliestDate}` : `around ${first.expectedDate}`;
  return { severity: 'CAUTION', text: `First to run out: ${what}, ${when}`, detail };
}

/** A pool needs the most nodes that any of its resources asks for, by the earliest of their dates. */
export function ordersInWords(rows: readonly ForecastRow[]): string[] {
  const wanting = soonestFirst(rows).filter(({ nodesToOrderAtMost }) => (nodesToOrderAtMost ?? 0) > 0);
  return [...groupBy(wanting, scopeInWords)].map(([pool, resources]) => {
    const most = (field: 'nodesToOrder' | 'nodesToOrderAtMost'): number =>
      Math.max(...resources.map((row) => row[field] ?? 0));
    const [nodes, atMost] = [most('nodesToOrder'), most('nodesToOrderAtMost')];
    const [date = ''] = resources.flatMap(({ orderByDate }) => orderByDate ?? []).sort();
    const range = atMost > nodes ? ` (up to ${number(atMost)})` : '';
    return `${pool}: ${counted(nodes, 'node')}${range}, the first by ${date}`;
  });
}
