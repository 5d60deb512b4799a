import { countedNodes } from '../../engine/views/totals.js';
import { drainabilityRequest, type DrainOutcome } from '../../engine/contract/drain.js';
import { ask } from '../../engine/index.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

export interface DrainCheck {
  readonly outcomes: Partial<Record<DrainOutcome, number>>;
  readonly unrecovered: number;
}

/** The flags of a routine drain. Without them nearly every node is refused, and `force` would lose pods. */
const REQUEST = drainabilityRequest.parse({ ignoreDaemonSets: true, deleteEmptyDirData: true });

export const checkDrains = snapshotTask<null, DrainCheck>(import.meta.url, 'checkDrains', (_, { cluster, host }) => {
  const counted = new Set(countedNodes(cluster).map(({ name }) => name));
  const nodes = ask(cluster, 'drainability', REQUEST, host).nodes.filter(({ name }) => counted.has(name));
  const outcomes: DrainCheck['outcomes'] = {};
  for (const { outcome } of nodes) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  return {
    outcomes,
    unrecovered: nodes.filter(({ outcome, recovered }) => outcome === 'COMPLETED' && !recovered).length,
  };
});
