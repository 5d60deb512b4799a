import type { RejectedCandidate, ScaleUpAnswer } from '../../engine/contract/scale-up.js';
import { scaleUpOutcome } from '../../engine/headline/index.js';
import { faint, items, section, table, type Report, type Row } from '../output/report.js';
import { number } from '../output/words.js';
import { brief, tryRow, upTo } from './common.js';
import { timeOrDash } from './drain.js';
import { verdictBlock } from './headline.js';
import { priceSourcesSection } from './prices.js';

export function scaleUpReport(answer: ScaleUpAnswer, isWide: boolean): Report {
  const { needed, options, rejected, priceSources } = answer;
  const { detail, ...outcome } = scaleUpOutcome(answer);
  const verdict = verdictBlock({ ...outcome, detail: detail && brief(detail, isWide) });
  if (!needed) return [verdict];
  const rows = options.map((option): Row => [
    number(option.nodes),
    option.hourlyPrice === null ? '-' : number(option.hourlyPrice),
    timeOrDash(option.provisionSeconds),
    option.doubt === null ? option.description : { text: `${option.description}. ${option.doubt}`, tone: 'doubt' },
  ]);
  const useless = rejected.map((candidate) => ({
    text: nameOf(candidate),
    details: [[faint(brief(candidate.message, isWide))]],
  }));
  const tries = options.map(({ description, changes }) => ({ text: description, details: [tryRow({ changes })] }));
  return [
    verdict,
    ...section('Options', table(['Nodes', 'Per hour', 'Ready in', 'What'], rows, upTo(10, isWide))),
    ...priceSourcesSection(priceSources),
    ...(isWide ? section('To try them in another question', items(tries)) : []),
    ...section('Of no help', items(useless, upTo(5, isWide))),
  ];
}

function nameOf({ pool, instanceType, like }: RejectedCandidate): string {
  if (pool === null) return instanceType ?? `Nodes like ${like ?? ''}`;
  return instanceType === null ? `The pool ${pool}` : `The pool ${pool}, with ${instanceType}`;
}
