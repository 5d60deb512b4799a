import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { useAction } from '../../api/use-action.js';
import { MayStore } from '../../shell/access.js';
import { linkTo } from '../../shell/route.js';
import { ErrorNotice } from '../../ui/states.js';

interface Props {
  cluster: string;
  save: () => Promise<{ planId: string | null }>;
}

/** Saves the question on show, and opens the plan, whose address is the link to share. */
export function SavePlan({ cluster, save }: Props): JSX.Element {
  const mayStore = useContext(MayStore);
  const { run, running, error } = useAction();
  const saveAndOpen = async (): Promise<void> => {
    const { planId } = await save();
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
