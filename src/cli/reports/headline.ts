import { type Concern, type Outcome, qualified, type Safety } from '../../engine/headline/index.js';
import { type Check, sentenceOf } from '../gate/checks.js';
import { items, section, type Block, type Item, type Report, type Tone } from '../output/report.js';
import { brief, upTo } from './common.js';

export const TONES: Readonly<Record<Safety, Tone>> = { SAFE: 'good', CAUTION: 'doubt', DANGER: 'bad' };
const SAFETIES: Readonly<Record<Tone, Safety>> = { good: 'SAFE', faint: 'SAFE', doubt: 'CAUTION', bad: 'DANGER' };

export function verdictBlock({ severity, text, detail }: Outcome): Block & { type: 'verdict' } {
  return { type: 'verdict', tone: TONES[severity], text, detail };
}

/** A report whose verdict says what speaks against it, and what the gate makes of that. */
export function withHeadline(
  report: Report,
  concerns: readonly Concern[],
  checks: readonly Check[],
  isWide: boolean,
): Report {
  const [first, ...rest] = report;
  const most = upTo(5, isWide);
  const failed = checks.filter(({ fails }) => fails);
  const accepted = checks.filter(({ reason }) => reason !== undefined);
  const itemOf = (check: Check, tone: Tone): Item => ({
    tone,
    text: `${brief(sentenceOf(check), isWide)} [${check.code}]`,
    details: check.reason === undefined ? [] : [['Reason:', check.reason]],
  });
  const listing = (heading: string, some: readonly Check[], tone: Tone): Block[] =>
    section(
      heading,
      items(
        some.map((check) => itemOf(check, tone)),
        upTo(10, isWide),
      ),
    );
  const gate = [...listing('What fails the gate', failed, 'bad'), ...listing('Suppressed', accepted, 'faint')];
  if (first?.type !== 'verdict') return [...report, ...gate];

  const headline = qualified({ ...first, severity: SAFETIES[first.tone] }, concerns);
  const verdict = verdictBlock(
    failed.length === 0 ? headline : { ...headline, severity: 'DANGER', text: `${headline.text}; the gate fails` },
  );
  const told = new Set([...failed, ...accepted].map(({ message }) => message));
  // Preemptions have a table of their own.
  const others = concerns.filter(({ kind, message }) => kind !== 'PREEMPTION' && !told.has(message));
  const lines = others.map(({ severity, message }) => ({ tone: TONES[severity], text: brief(message, isWide) }));
  return [verdict, items(lines, most), ...gate, ...rest];
}
