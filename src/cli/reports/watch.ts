import type { Watch, WatchResult } from '../../server/watches/watches.schemas.js';
import { type Block, type Cell, faint, items, type Report, type Row, section, table } from '../output/report.js';
import { inWords, moment, number, workloadName } from '../output/words.js';
import { brief, warningsSection } from './common.js';

/** A watch of headroom has no verdict, and passes as `stowage headroom` does. */
export function passes({ error, passed, workloads }: WatchResult): boolean {
  return error === null && (passed ?? (workloads.length > 0 && workloads.every((it) => it.additionalReplicas > 0)));
}

function stateOf(result: WatchResult): Exclude<Cell, string> {
  const { error, verdict, workloads } = result;
  const tone = passes(result) ? 'good' : 'bad';
  if (error) return { tone, text: `error: ${error.code}` };
  if (verdict) return { tone, text: inWords(verdict) };
  const room = Math.min(...workloads.map((it) => it.additionalReplicas));
  return { tone, text: workloads.length === 0 ? 'no workload' : `room for ${number(room)} more` };
}

export function watchesReport(watches: readonly Watch[]): Report {
  if (watches.length === 0) return [{ type: 'text', text: 'There are no watches.' }];
  const rows = watches.map(({ name, question, latest }): Row => [
    name,
    question,
    ...(latest ? [stateOf(latest), moment(latest.snapshot.takenAt)] : [faint('not answered yet'), '']),
  ]);
  return [table(['Name', 'Question', 'Result', 'Snapshot'], rows)];
}

export function watchReport({ name, question, revision, latest }: Watch, isWide: boolean): Report {
  const detail = `It watches ${question}, in revision ${number(revision)}.`;
  if (latest === null) return [{ type: 'verdict', tone: 'doubt', text: `${name}: not answered yet`, detail }];
  const { tone, text } = stateOf(latest);
  const reasons = latest.error ? [latest.error.message] : latest.reasons;
  return [
    { type: 'verdict', tone, text: `${name}: ${text}`, detail },
    ...section('Why', items(reasons.map((reason) => ({ text: brief(reason, isWide) })))),
    ...section('Headroom', headroomTable(latest)),
    ...warningsSection(latest.warnings, isWide),
    {
      type: 'footer',
      lines: [`From the snapshot of ${latest.snapshot.cluster} at ${moment(latest.snapshot.takenAt)}.`],
    },
  ];
}

function headroomTable({ workloads }: WatchResult): Block {
  const rows = workloads.map((it) => [
    workloadName(it),
    number(it.currentReplicas),
    number(it.additionalReplicas),
    it.limitedBy[0]?.message ?? '',
  ]);
  return table(['Workload', 'Now', 'More', 'Limited by'], rows);
}
