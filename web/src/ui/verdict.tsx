import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SnapshotRef, Warning } from '../../../src/engine/contract/common.js';
import { type Concern, type Headline, headlineOf, type Safety } from '../../../src/engine/headline/index.js';
import type { Answered, QuestionName } from '../api/ask.js';
import { age, date, plural, secondsSince } from '../lib/format.js';
import { ShortList, type Tone } from './parts.js';

export const SAFETY_TONES: Readonly<Record<Safety, Tone>> = { SAFE: 'good', CAUTION: 'warn', DANGER: 'bad' };

const FIRST_CONCERNS = 3;

function Concerns({ concerns }: { concerns: readonly Concern[] }): JSX.Element {
  return (
    <div class="concerns">
      <ShortList items={concerns} first={FIRST_CONCERNS}>
        {({ severity, message }) => (
          <div>
            <span class={`dot ${SAFETY_TONES[severity]}`} />
            {message}
          </div>
        )}
      </ShortList>
    </div>
  );
}

interface Sourced {
  snapshot: SnapshotRef;
  warnings: readonly Warning[];
}

function Standing({ snapshot: { takenAt }, warnings }: Sourced): JSX.Element {
  return (
    <p class="muted small">
      <span title={date(takenAt)}>Snapshot taken {age(takenAt)}</span> ·{' '}
      {warnings.length === 0 ? 'No warnings' : plural(warnings.length, 'warning')}
    </p>
  );
}

interface HeadlineProps {
  headline: Headline;
  /** Absent where the headline is about several snapshots. */
  answer?: Sourced;
  tools?: ComponentChildren;
}

export function HeadlineCard({ headline, answer, tools }: HeadlineProps): JSX.Element {
  const { severity, text, detail, concerns } = headline;
  return (
    <section class={`card verdict ${SAFETY_TONES[severity]}`} aria-label="Verdict">
      <span class="verdict-mark" />
      <div role="status">
        <h1>{text}</h1>
        {detail && <p class="muted">{detail}</p>}
        {answer && <Standing {...answer} />}
      </div>
      {tools}
      {concerns.length > 0 && <Concerns concerns={concerns} />}
    </section>
  );
}

type Props<Name extends QuestionName> = Answered<Name> & {
  /** When it was asked, if not just now. */
  askedAt?: string;
  tools?: ComponentChildren;
};

/** The engine's headline, as the command line and the list of plans show it too. */
export function AnswerVerdict<Name extends QuestionName>(props: Props<Name>): JSX.Element {
  const { name, request, answer, askedAt, tools } = props;
  const { takenAt } = answer.snapshot;
  const headline = useMemo(
    () => headlineOf(name, answer, { request, ageSeconds: secondsSince(takenAt, askedAt) }),
    [name, answer, request, takenAt, askedAt],
  );
  return <HeadlineCard headline={headline} answer={answer} tools={tools} />;
}
