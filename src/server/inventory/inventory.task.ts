import { type Collection, type Found, type Lookup, lookUp, type Views } from '../../engine/views/look-up.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

export const lookUpAll = snapshotTask<readonly Lookup[], Found<Views[Collection]>[]>(
  import.meta.url,
  'lookUpAll',
  (lookups, { cluster, checkpoint }) =>
    lookups.map((lookup) => {
      checkpoint();
      return lookUp(cluster, lookup);
    }),
);
