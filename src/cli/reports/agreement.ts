import { inWords } from '../../engine/base/words.js';
import type { AgreementAnswer } from '../../engine/contract/agreement.js';
import { agreementOutcome } from '../../engine/headline/index.js';
import { items, section, type Report } from '../output/report.js';
import { number } from '../output/words.js';
import { upTo } from './common.js';
import { verdictBlock } from './headline.js';

export function agreementReport(answer: AgreementAnswer, isWide: boolean): Report {
  const { checks, disagreements } = answer;
  const rows = checks.map((check) => [inWords(check.code), number(check.checked), number(check.agreed)]);
  const list = disagreements.map(({ subject, message }) => ({ text: subject, details: [[message]] }));
  return [
    verdictBlock(agreementOutcome(answer)),
    { type: 'table', columns: ['Check', 'Checked', 'Agreed'], rows },
    ...section('Disagreements', items(list, upTo(10, isWide))),
  ];
}
