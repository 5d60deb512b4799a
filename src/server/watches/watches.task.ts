import { headroomRequest } from '../../engine/contract/headroom.js';
import { ask } from '../../engine/index.js';
import { InputError } from '../../engine/base/input-error.js';
import type { Task } from '../platform/workers/task.js';
import { type StripOptions, stripRequest } from '../answers/strip-request.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';
import type { WatchOutcome, WatchRequest } from './watches.schemas.js';

/** Checks a request's manifests, and gives it as JSON without their secret fields. */
export const stripWatch: Task<{ request: WatchRequest } & Omit<StripOptions, 'salt'>, string> = {
  module: import.meta.url,
  name: 'stripWatch',
  // No digest is kept, so any salt will do.
  run: ({ request, ...options }) =>
    JSON.stringify(stripRequest(headroomRequest, request, { ...options, salt: 'unused' })),
};

export const answerWatch = snapshotTask<WatchRequest, WatchOutcome>(
  import.meta.url,
  'answerWatch',
  (request, { cluster, host }) => {
    try {
      const { workloads, warnings } = ask(cluster, 'headroom', request, host);
      // Placements would make each result as large as the cluster.
      const kept = workloads.map(({ placements: _placements, injectedContainers: _sidecars, ...workload }) => workload);
      return { workloads: kept, warnings, error: null };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { workloads: [], warnings: [], error: { code: error.code, message: error.message } };
    }
  },
);
