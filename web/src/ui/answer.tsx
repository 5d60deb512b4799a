import type { ComponentChildren, JSX } from 'preact';
import type { Answered, AnswerOf, InputOf, Question, QuestionName } from '../api/use-question.js';
import { percent } from '../lib/format.js';
import { SavePlan } from './save-plan.js';
import { ErrorNotice } from './states.js';
import { AnswerVerdict } from './verdict.js';

interface Props<Name extends QuestionName> {
  question: Question<Name>;
  /** Shown until something is asked. */
  invitation?: JSX.Element;
  children: (answer: AnswerOf<Name>, request: InputOf<Name>) => ComponentChildren;
}

const JOB_WORDS: Readonly<Record<string, string>> = {
  QUEUED: 'Waiting for a worker',
  CANCELLED: 'Stopping, with the best plan so far',
};

function Working<Name extends QuestionName>({ job, cancel }: Question<Name>): JSX.Element {
  const share = job?.progress === 0 ? undefined : job?.progress;
  const words = JOB_WORDS[job?.state ?? ''] ?? 'Working it out';
  return (
    <div class="working">
      <span>{share === undefined ? words : `${words}: ${percent(share)}`}</span>
      <progress key={share === undefined} aria-label="Progress" value={share} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

function Paused({ onAsk, children }: { onAsk: () => void; children: string }): JSX.Element {
  return (
    <div class="notice plain" role="status">
      <p>{children}</p>
      <button type="button" onClick={onAsk}>
        Ask again
      </button>
    </div>
  );
}

/** An answer, or its progress, or why there is none. `top` is drawn only for an answer to what is on screen. */
export function AwaitAnswer<Name extends QuestionName>(
  props: Props<Name> & { top?: (answered: Answered<Name>) => JSX.Element },
): JSX.Element | null {
  const { question, invitation, top, children } = props;
  const { data, error, loading, isIdle, isEdited, isCancelled, reload } = question;
  if (isIdle) return invitation ?? null;
  if (isCancelled) return <Paused onAsk={reload}>The question was cancelled.</Paused>;
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  return (
    <div class="stack answer">
      {isEdited ? (
        <Paused onAsk={reload}>The question has changed since it was asked.</Paused>
      ) : loading ? (
        <Working {...question} />
      ) : (
        data && top?.(data)
      )}
      {data && (
        <div class={isEdited ? 'stack result outdated' : 'stack result'} aria-busy={loading}>
          {children(data.answer, data.request)}
        </div>
      )}
    </div>
  );
}

/** As `AwaitAnswer`, under the answer's verdict, from which it can be saved. */
export function Answer<Name extends QuestionName>(props: Props<Name>): JSX.Element {
  return (
    <AwaitAnswer {...props} top={(answered) => <AnswerVerdict {...answered} tools={<SavePlan {...answered} />} />} />
  );
}
