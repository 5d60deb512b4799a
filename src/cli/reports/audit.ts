import { groupBy } from '../../engine/base/collections.js';
import type { FindingsAnswer } from '../../engine/contract/findings.js';
import { findingsOutcome } from '../../engine/headline/index.js';
import { items, section, type Report } from '../output/report.js';
import { brief, fixRows, SEVERITY_TONES, upTo } from './common.js';
import { verdictBlock } from './headline.js';

export function auditReport(answer: FindingsAnswer, isWide: boolean): Report {
  const { findings } = answer;
  return [
    verdictBlock(findingsOutcome(answer)),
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
