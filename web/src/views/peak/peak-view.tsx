import type { JSX } from 'preact';
import { useFormQuestion } from '../../api/use-question.js';
import { useDraft } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { Form } from '../../ui/form.js';
import { Empty } from '../../ui/states.js';
import { BLANK, PeakFields, requestOf } from './peak-form.js';
import { PeakResult } from './peak-result.js';

export function PeakView({ cluster }: { cluster: string }): JSX.Element {
  const [draft, setDraft] = useDraft(`peak/${cluster}`, BLANK);
  const request = requestOf(draft);
  const question = useFormQuestion('peak', request);
  const invitation = (
    <Empty title="Would the peak fit?">
      See what starts if the workloads all scale up in the same second, what stops the rest, and who has to make room.
    </Empty>
  );
  return (
    <div class="split">
      <Form class="card stack peak-form" asks onSubmit={() => request && question.submit()}>
        <PeakFields value={draft} onChange={setDraft} />
        {request === null && <p class="muted small">A factor, a name or a number of replicas is still missing.</p>}
        <button class="primary" disabled={request === null}>
          Check the peak
        </button>
      </Form>
      <Answer question={question} invitation={invitation}>
        {(answer) => <PeakResult answer={answer} />}
      </Answer>
    </div>
  );
}
