import { InputError } from '../../engine/base/input-error.js';
import { headroomRequest } from '../../engine/contract/headroom.js';
import { ask } from '../../engine/index.js';
import { drainGist, fitGist, type Gist, peakGist, resilienceGist } from '../answers/gist.js';
import { type StripOptions, stripRequest } from '../answers/strip-request.js';
import type { Task } from '../platform/workers/task.js';
import { type SnapshotContext, snapshotTask } from '../snapshots/loaded-snapshots.task.js';
import { questionIn, type WatchRequest, watchRequest } from './watched-questions.js';
import type { WatchOutcome } from './watches.schemas.js';

/** Checks a request's manifests, and gives it as JSON without their secret fields. */
export const stripWatch: Task<{ request: WatchRequest } & Omit<StripOptions, 'salt'>, string> = {
  module: import.meta.url,
  name: 'stripWatch',
  run({ request, ...options }) {
    // The schema orders the fields, and a watch of release 0.1.0 keeps its revision only while its text is the same.
    const schema = questionIn(request) === 'headroom' ? headroomRequest : watchRequest;
    // No digest is kept, so any salt will do.
    return JSON.stringify(stripRequest(schema, request, { ...options, salt: 'unused' }));
  },
};

function judged<Answer extends Pick<WatchOutcome, 'warnings'>>(
  answer: Answer,
  gistOf: (answer: Answer) => Gist,
): Omit<WatchOutcome, 'error'> {
  return { ...gistOf(answer), workloads: [], warnings: answer.warnings };
}

function answerOf(request: WatchRequest, { cluster, host }: SnapshotContext): Omit<WatchOutcome, 'error'> {
  const { fit, drain, resilience, peak } = request;
  if (fit)
    return judged(ask(cluster, 'fit', { ...fit, verdicts: false }, host), (it) => fitGist(it, fit.allowPreemption));
  if (drain) return judged(ask(cluster, 'drain', drain, host), drainGist);
  if (resilience) return judged(ask(cluster, 'resilience', resilience, host), resilienceGist);
  if (peak) return judged(ask(cluster, 'peak', peak, host), (it) => peakGist(it, peak.allowPreemption));
  const { workloads, warnings } = ask(cluster, 'headroom', request, host);
  // Placements would make each result as large as the cluster.
  const kept = workloads.map(({ placements: _placements, injectedContainers: _sidecars, ...workload }) => workload);
  return { workloads: kept, warnings };
}

export const answerWatch = snapshotTask<WatchRequest, WatchOutcome>(
  import.meta.url,
  'answerWatch',
  (request, context) => {
    try {
      return { ...answerOf(request, context), error: null };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { workloads: [], warnings: [], error: { code: error.code, message: error.message } };
    }
  },
);
