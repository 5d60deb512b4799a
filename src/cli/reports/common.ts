import { groupBy } from '../../engine/base/collections.js';
import type { Bill } from '../../engine/contract/bill.js';
import type { Fix, Hint, Severity, SnapshotRef, Warning } from '../../engine/contract/common.js';
import type { Placement } from '../../engine/contract/fit.js';
import { billInWords, withoutPreemptionClause } from '../../engine/headline/index.js';
import { faint, items, section, type Block, type Row, type Tone } from '../output/report.js';
import { listed, moment, number } from '../output/words.js';

export const SEVERITY_TONES: Readonly<Record<Severity, Tone>> = { ERROR: 'bad', WARNING: 'doubt', INFO: 'faint' };

/** How many of something to show. `-o wide` shows all. */
export function upTo(most: number, isWide: boolean): number {
  return isWide ? Infinity : most;
}

export function brief(message: string, isWide: boolean): string {
  return isWide ? message : withoutPreemptionClause(message);
}

/** What ends every answer. */
export function closingBlocks(
  { warnings, snapshot, bill }: { warnings: readonly Warning[]; snapshot: SnapshotRef; bill?: Bill | null },
  link: string | undefined,
  isWide: boolean,
): Block[] {
  const origin =
    snapshot.id === 'local' ? snapshot.cluster : `the snapshot of ${snapshot.cluster} at ${moment(snapshot.takenAt)}`;
  const lines = [`Simulated from ${origin}. Nothing was changed in any cluster.`, ...(bill ? [billInWords(bill)] : [])];
  return [...warningsSection(warnings, isWide), { type: 'footer', lines, link }];
}

export function warningsSection(warnings: readonly Warning[], isWide: boolean): Block[] {
  const groups = groupBy(warnings, ({ code, severity, message }) => `${code} ${severity} ${message}`);
  const all = [...groups.values()].flatMap(([first, ...others]) => {
    if (first === undefined) return [];
    const { code, severity, message } = first;
    const names = [first, ...others].flatMap(unnamedObject);
    const text = names.length === 0 ? message : `${listed(names, upTo(3, isWide))}: ${message}`;
    return { text: isWide ? `${text} [${code}]` : text, tone: SEVERITY_TONES[severity] };
  });
  return section('Warnings', items(all, upTo(10, isWide)));
}

/** A warning's subject, if it is an object that the message speaks of as "it". Others are kinds, versions or flags. */
function unnamedObject({ subject, message }: Warning): string[] {
  const name = /^(?:[A-Z][\w.]* (\S+)|([a-z\d-]+\/\S+))$/.exec(subject ?? '');
  return name === null || message.includes(name[1] ?? name[0]) ? [] : [name[0]];
}

export function hintsSection(hints: readonly Hint[], isWide: boolean): Block[] {
  return section('Hints', items(hints.map(({ message, fix }) => ({ text: message, details: fixRows(fix, isWide) }))));
}

export function fixRows(fix: Fix | null, isWide: boolean): Row[] {
  if (fix === null) return [];
  const row: Row = [{ text: 'Fix:', tone: 'good' }, fix.description];
  return isWide ? [row, tryRow(fix.request)] : [row];
}

/** The flag that adds fields to a question, quoted for a shell. With no space in it, no line break splits it. */
export function tryRow(fields: object): Row {
  const json = JSON.stringify(fields).replaceAll("'", '\\u0027').replaceAll(' ', '\\u0020');
  return [faint('Try:'), `--with='${json}'`];
}

export function placementsInWords(placements: readonly Placement[], isWide: boolean): string {
  const places = placements.map(({ node, replicas }) => (replicas === 1 ? node : `${node} ×${number(replicas)}`));
  return listed(places, upTo(6, isWide));
}
