import { groupBy } from '../../engine/base/collections.js';
import { severity } from '../../engine/contract/common.js';
import type { FindingsAnswer } from '../../engine/contract/findings.js';
import { items, section, type Report } from '../output/report.js';
import { counted, listed } from '../output/words.js';
import { brief, fixRows, SEVERITY_TONES, upTo } from './common.js';

const NOUNS = { ERROR: 'error', WARNING: 'warning', INFO: 'note' } as const;

export function auditReport({ findings }: FindingsAnswer, isWide: boolean): Report {
  const [worst] = findings;
  if (worst === undefined) return [{ type: 'verdict', tone: 'good', text: 'No findings' }];
  const totals = severity.options.toReversed().flatMap((level) => {
    const count = findings.filter((finding) => finding.severity === level).length;
    return count === 0 ? [] : counted(count, NOUNS[level]);
  });
  const tone = worst.severity === 'INFO' ? 'good' : SEVERITY_TONES[worst.severity];
  return [
    { type: 'verdict', tone, text: `Found ${listed(totals, Infinity)}` },
    ...[...groupBy(findings, ({ code }) => code)].flatMap(([code, group]) => {
      const list = group.map(({ severity: level, subject, message, fix }) => ({
        tone: SEVERITY_TONES[level],
        text: subject,
        details: [[brief(message, isWide)], ...fixRows(fix, isWide)],
      }));
      return section(code, items(list, upTo(5, isWide)));
    }),
  ];
}
