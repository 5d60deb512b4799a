import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { clusterPath, rest } from '../../api/client.js';
import { useAction } from '../../api/use-action.js';
import { MayAdminister } from '../../shell/access.js';
import { linkTo } from '../../shell/route.js';
import { ErrorNotice } from '../../ui/states.js';
import { useUploads } from '../upload/use-uploads.js';

interface Props {
  cluster: string;
  id: string;
  /** The view to show afterwards. */
  then: string;
}

export function DeleteUpload({ cluster, id, then }: Props): JSX.Element {
  const isAllowed = useContext(MayAdminister);
  const { onChanged } = useUploads();
  const [isAsking, setIsAsking] = useState(false);
  const { run, running, error } = useAction();
  if (!isAsking) {
    const title = isAllowed ? undefined : 'Deleting needs a token with the ADMIN role.';
    return (
      <button disabled={!isAllowed} title={title} onClick={() => setIsAsking(true)}>
        Delete this upload
      </button>
    );
  }
  const remove = async (): Promise<void> => {
    await rest(clusterPath(cluster, `snapshots/${id}?withHistory=true`), { method: 'DELETE' });
    location.assign(linkTo(then, { cluster }));
    onChanged();
  };
  return (
    <div class="stack tight">
      <div class="row" role="group" aria-label="Confirm">
        <span>It leaves the history too, and cannot be brought back.</span>
        <button class="bad" disabled={running} onClick={() => run(remove)}>
          Delete for good
        </button>
        <button onClick={() => setIsAsking(false)}>Keep it</button>
      </div>
      {error && <ErrorNotice error={error} />}
    </div>
  );
}
