import type { JSX } from 'preact';
import type { FindingsAnswer } from '../../../../src/engine/contract/findings.js';
import { headlineOf } from '../../../../src/engine/headline/index.js';
import { type Answered, useQuestion } from '../../api/use-question.js';
import { secondsSince } from '../../lib/format.js';
import { AwaitAnswer } from '../../ui/answer.js';
import { Card, SeverityBadge, ShortList, WarningList } from '../../ui/parts.js';
import { SAFETY_TONES } from '../../ui/verdict.js';

function Summary({ answer, request }: Answered<'findings'>): JSX.Element {
  const ageSeconds = secondsSince(answer.snapshot.takenAt);
  const { severity, text } = headlineOf('findings', answer, { request, ageSeconds });
  return (
    <p role="status">
      <span class={`dot ${SAFETY_TONES[severity]}`} />
      {text}.
    </p>
  );
}

function FindingList({ findings }: Pick<FindingsAnswer, 'findings'>): JSX.Element {
  return (
    <ShortList items={findings}>
      {({ severity, subject, message, fix }) => (
        <>
          <SeverityBadge severity={severity} />
          <div>
            <strong>{subject}</strong>
            <p class="muted">{message}</p>
            {fix && <p class="fix">{fix.description}</p>}
          </div>
        </>
      )}
    </ShortList>
  );
}

function Details({ findings, warnings }: FindingsAnswer): JSX.Element {
  return (
    <>
      {findings.length > 0 && <FindingList findings={findings} />}
      {warnings.length > 0 && (
        <details>
          <summary class="muted">What the audit could not take into account</summary>
          <WarningList warnings={warnings} />
        </details>
      )}
    </>
  );
}

export function FindingsResult({ answer }: { answer: FindingsAnswer }): JSX.Element | null {
  if (answer.findings.length + answer.warnings.length === 0) return null;
  return (
    <Card title="Findings">
      <Details {...answer} />
    </Card>
  );
}

export function Findings(): JSX.Element {
  const question = useQuestion('findings', {});
  return (
    <Card title="Findings">
      <AwaitAnswer question={question} top={(answered) => <Summary {...answered} />}>
        {(answer) => <Details {...answer} />}
      </AwaitAnswer>
    </Card>
  );
}
