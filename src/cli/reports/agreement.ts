import { inWords } from '../../engine/base/words.js';
import type { AgreementAnswer } from '../../engine/contract/agreement.js';
import { items, section, type Report } from '../output/report.js';
import { counted, number } from '../output/words.js';
import { upTo } from './common.js';

export function agreementReport({ checks, disagreements }: AgreementAnswer, isWide: boolean): Report {
  const checked = checks.reduce((sum, check) => sum + check.checked, 0);
  const agreed = checks.reduce((sum, check) => sum + check.agreed, 0);
  const rows = checks.map((check) => [inWords(check.code), number(check.checked), number(check.agreed)]);
  const list = disagreements.map(({ subject, message }) => ({ text: subject, details: [[message]] }));
  return [
    {
      type: 'verdict',
      tone: checked > 0 && agreed === checked ? 'good' : 'doubt',
      text: `The model agrees with ${number(agreed)} of ${counted(checked, 'fact')} in the snapshot`,
    },
    { type: 'table', columns: ['Check', 'Checked', 'Agreed'], rows },
    ...section('Disagreements', items(list, upTo(10, isWide))),
  ];
}
