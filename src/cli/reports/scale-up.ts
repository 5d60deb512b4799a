import type { RejectedCandidate, ScaleUpAnswer } from '../../engine/contract/scale-up.js';
import { faint, items, section, table, type Report, type Row } from '../output/report.js';
import { number } from '../output/words.js';
import { brief, tryRow, upTo } from './common.js';
import { timeOrDash } from './drain.js';

export function scaleUpReport({ needed, options, rejected, message }: ScaleUpAnswer, isWide: boolean): Report {
  if (!needed) return [{ type: 'verdict', tone: 'good', text: 'No node needs to be added' }];
  const [best] = options;
  const rows = options.map((option): Row => [
    number(option.nodes),
    option.hourlyPrice === null ? '-' : number(option.hourlyPrice),
    timeOrDash(option.provisionSeconds),
    option.description,
  ]);
  const useless = rejected.map((candidate) => ({
    text: nameOf(candidate),
    details: [[faint(brief(candidate.message, isWide))]],
  }));
  const tries = options.map(({ description, changes }) => ({ text: description, details: [tryRow({ changes })] }));
  return [
    best === undefined
      ? { type: 'verdict', tone: 'bad', text: 'No number of nodes would help', detail: brief(message ?? '', isWide) }
      : { type: 'verdict', tone: 'good', text: best.description },
    ...section('Options', table(['Nodes', 'Per hour', 'Ready in', 'What'], rows, upTo(10, isWide))),
    ...(isWide ? section('To try them in another question', items(tries)) : []),
    ...section('Of no help', items(useless, upTo(5, isWide))),
  ];
}

function nameOf({ pool, instanceType, like }: RejectedCandidate): string {
  return pool === null ? (instanceType ?? `Nodes like ${like ?? ''}`) : `The pool ${pool}`;
}
