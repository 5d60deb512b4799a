import type { JSX } from 'preact';
import { HOSTNAME, ZONE } from '../../../../src/engine/kubernetes/labels.js';
import { useQuestion } from '../../api/use-question.js';
import { useDraft } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { Checkbox, Segmented } from '../../ui/form.js';
import { DrainabilityResult, ResilienceResult } from './scenarios.js';

const EVENTS = { node: 'A node fails', zone: 'A zone fails', drain: 'A node is drained' };

function Losses({ by }: { by: string }): JSX.Element {
  return (
    <Answer question={useQuestion('resilience', { by })}>{(answer) => <ResilienceResult answer={answer} />}</Answer>
  );
}

function Drains(flags: { deleteEmptyDirData: boolean; force: boolean }): JSX.Element {
  const question = useQuestion('drainability', { ignoreDaemonSets: true, ...flags });
  return <Answer question={question}>{(answer) => <DrainabilityResult answer={answer} />}</Answer>;
}

export function ResilienceView(): JSX.Element {
  const [event, setEvent] = useDraft<keyof typeof EVENTS>('resilience', 'node');
  const [flags, setFlags] = useDraft('drainability', { deleteEmptyDirData: true, force: false });
  return (
    <div class="stack">
      <div class="card row">
        <Segmented label="What happens" value={event} onChange={setEvent} options={EVENTS} />
        {event === 'drain' && (
          <>
            <Checkbox
              label="--delete-emptydir-data"
              value={flags.deleteEmptyDirData}
              onChange={(deleteEmptyDirData) => setFlags({ ...flags, deleteEmptyDirData })}
            />
            <Checkbox label="--force" value={flags.force} onChange={(force) => setFlags({ ...flags, force })} />
          </>
        )}
      </div>
      {event === 'drain' ? <Drains {...flags} /> : <Losses by={event === 'node' ? HOSTNAME : ZONE} />}
    </div>
  );
}
