import type { ScaleUpAnswer, ScaleUpOption, ScaleUpRequest } from '../../contract/scale-up.js';
import { InputError } from '../../base/input-error.js';
import { describeWorkload } from '../../model/workload.js';
import { warnAboutPlacing } from '../../simulation/caveats.js';
import { inQueueOrder } from '../../scheduler/queue-order.js';
import type { Session } from '../../simulation/session.js';
import { UNCOUNTED } from '../custom-resources.js';
import type { Question } from '../question.js';
import { Candidates } from './candidates.js';
import { drainGoal, fitGoal, type Goal, pendingGoal, wantsRoom } from './goals.js';
import { plansFor } from './plans.js';
import { attempt } from './search.js';

const NO_NODES: ScaleUpOption = {
  description: 'Add no nodes: it succeeds as the cluster is',
  pool: null,
  instanceType: null,
  like: null,
  nodes: 0,
  hourlyPrice: 0,
  provisionSeconds: 0,
  doubt: null,
  changes: [],
};

/** Which nodes, and how few or how cheap, make a manifest, the Pending pods or a drain succeed? */
export const scaleUp: Question<ScaleUpRequest, ScaleUpAnswer> = (session, request) => {
  const goal = goalOf(session, request);
  const source = new Candidates(session);
  // A misspelt candidate is an error even where no node turns out to be needed.
  source.check(request.candidates ?? []);
  const baseline = attempt(session, goal, []);
  session.warnings.merge(baseline.warnings);
  const uncounted = session.warnings.list().find(({ code }) => code === UNCOUNTED)?.message ?? null;
  const doubted = (option: ScaleUpOption): ScaleUpOption => ({ ...option, doubt: option.doubt ?? uncounted });
  if (baseline.failure === null)
    return { needed: false, options: [doubted(NO_NODES)], priceSources: [], rejected: [], message: null };

  const { waiting } = baseline;
  const candidates = request.candidates ? source.given(request.candidates, waiting) : source.defaults(waiting);
  const plans = plansFor(session, goal, candidates, baseline);
  return {
    needed: true,
    ...plans,
    options: plans.options.map(doubted),
    rejected: [...plans.rejected, ...source.unusable],
  };
};

function goalOf(session: Session, request: ScaleUpRequest): Goal {
  const { manifest, drain } = request;
  if (manifest !== undefined && drain !== undefined) {
    throw InputError.at('INVALID_REQUEST', 'drain', 'Give "manifest" or "drain", not both');
  }
  if (manifest !== undefined)
    return fitGoal({ ...request, manifest, restart: false, preemption: false, verdicts: false });
  const stray = (['namespace', 'replicas', 'patches'] as const).find((field) => request[field] !== undefined);
  if (stray !== undefined) throw InputError.at('INVALID_REQUEST', stray, 'Needs a manifest');
  if (drain === undefined) return goalOfPendingPods(session);

  if (drain.selector !== undefined) {
    const message = 'Only the present nodes are drained. If the new ones match the selector too, drain by name.';
    session.warnings.add('SELECTOR_RESOLVED_FIRST', drain.selector, message, 'INFO');
  }
  try {
    return drainGoal(session, drain);
  } catch (error) {
    throw error instanceof InputError ? error.under('drain') : error;
  }
}

function goalOfPendingPods(session: Session): Goal {
  const pending = [...session.cluster.pending].sort(inQueueOrder);
  for (const pod of pending) {
    warnAboutPlacing(session, pod);
    if (wantsRoom(session, pod)) continue;
    const message = `${pod.id} is left out: it waits for one particular node, a scheduling gate or another scheduler.`;
    session.warnings.add('PENDING_POD_LEFT_OUT', describeWorkload(pod.workload.ref), message);
  }
  return pendingGoal(pending.filter((pod) => wantsRoom(session, pod)));
}
