import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { type Answered, ask, type QuestionName } from '../api/ask.js';
import { useAction } from '../api/use-action.js';
import { MayStore } from '../shell/access.js';
import { linkTo } from '../shell/route.js';
import { ErrorNotice } from './states.js';

/** Saves the question on show, and opens the plan, whose address is the link to share. */
export function SavePlan<Name extends QuestionName>({ name, request, answer }: Answered<Name>): JSX.Element {
  const mayStore = useContext(MayStore);
  const { run, running, error } = useAction();
  const saveAndOpen = async (): Promise<void> => {
    const { cluster, id } = answer.snapshot;
    const { planId } = await ask(cluster, name, { ...request, snapshot: id, save: true });
    location.assign(linkTo(`plans/${planId ?? ''}`, { cluster }));
  };
  return (
    <>
      <button
        disabled={running || !mayStore}
        title={mayStore ? undefined : 'Saving needs a token with the UPLOAD role'}
        onClick={() => run(saveAndOpen)}
      >
        Save and share
      </button>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
