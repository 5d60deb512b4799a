import { type Collection, type Found, type Lookup, lookUp, type Views } from '../../engine/views/look-up.js';
import { deliberateRefusal, type Refusal } from '../platform/errors/api-error.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

export const lookUpAll = snapshotTask<readonly Lookup[], (Found<Views[Collection]> | Refusal)[]>(
  import.meta.url,
  'lookUpAll',
  (lookups, { cluster, checkpoint }) =>
    lookups.map((lookup) => {
      checkpoint();
      try {
        return lookUp(cluster, lookup);
      } catch (error) {
        // One field's fault is not that of the others in its batch.
        const refusal = deliberateRefusal(error);
        if (!refusal) throw error;
        return refusal;
      }
    }),
);
