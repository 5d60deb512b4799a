import { HOSTNAME } from '../../kubernetes/labels.js';
import type { Fix, Hint } from '../../contract/common.js';
import type { DrainAnswer, DrainRequest } from '../../contract/drain.js';
import type { ExplainRequest, FitAnswer, FitRequest } from '../../contract/fit.js';
import type { Cluster } from '../../model/cluster.js';
import { KARPENTER_POOL_LABEL } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import type { Body, Question } from '../question.js';
import { Candidates } from './candidates.js';
import { drainGoal, fitGoal, type Goal, pendingGoal, wantsRoom } from './goals.js';
import { plansFor } from './plans.js';
import { attempt } from './search.js';

/** A managed autoscaler has no pod in the cluster, and shows only in what it leaves on nodes. */
function autoscalerIn({ nodes, workloads }: Cluster): string | null {
  // This runs for every failed fit, so a workload's pods are listed only once its name has matched.
  const named = workloads.all.filter(({ ref }) => /karpenter|cluster-autoscaler/.test(ref.name));
  const runs = (pattern: RegExp): boolean =>
    named.some(({ ref, pods }) => pattern.test(ref.name) && pods.some((pod) => pod.active));
  if (nodes.all.some(({ labels }) => KARPENTER_POOL_LABEL in labels) || runs(/(^|-)karpenter$/)) return 'Karpenter';
  const isMarked = nodes.all.some(({ taints }) => taints.some(({ key }) => key.endsWith('ClusterAutoscaler')));
  return isMarked || runs(/(^|-)cluster-autoscaler(-|$)/) ? 'cluster-autoscaler' : null;
}

/** What a node autoscaler would make of a failure. The cluster must be as it was before the question ran. */
function autoscalerHint(session: Session, goalIn: (trial: Session) => Goal): Hint | null {
  const { cluster } = session;
  // One that is simulated has had its say in the answer itself.
  if (session.autoscaler) return null;
  const autoscaler = autoscalerIn(cluster);
  const bounded = new Set(
    cluster.settings.nodePools?.flatMap(({ name, maxNodes }) => (maxNodes === undefined ? [] : name)),
  );
  if (autoscaler === null && bounded.size === 0) return null;

  return session.trial((trial): Hint | null => {
    const goal = goalIn(trial);
    const baseline = attempt(trial, goal, []);
    if (baseline.failure?.isPending !== true) return null;
    const pools = new Candidates(trial).pools();
    const known = pools.filter(({ names }) => bounded.has(names.pool ?? ''));
    const { options, message } = plansFor(trial, goal, known, baseline);
    const [best] = options;
    if (best !== undefined) {
      const wait = best.provisionSeconds === null ? '' : `, which takes about ${best.provisionSeconds} s`;
      return {
        code: 'FITS_AFTER_SCALE_UP',
        message: `It fits after ${autoscaler ?? 'a scale-up'} adds ${best.description.replace('Add ', '')}${wait}.`,
        fix: { description: best.description, request: { changes: best.changes } },
      };
    }
    if (known.length > 0 && (autoscaler === null || known.length === pools.length)) {
      return {
        code: 'SCALE_UP_WOULD_NOT_HELP',
        message: `Scaling up the pools does not mend this. ${message ?? ''}`,
        fix: null,
      };
    }
    if (autoscaler === null) return null;
    const advice = "Ask scale-up, or give each pool's maxNodes in the cluster's settings";
    return {
      code: 'AUTOSCALER_MAY_ADD_NODES',
      message: `This cluster runs ${autoscaler}, which may add nodes for the Pending pods; the answer is for the present nodes. ${advice}.`,
      fix: null,
    };
  });
}

function hinted(answer: Body<FitAnswer>, hint: Hint | null): Body<FitAnswer> {
  if (hint === null) return answer;
  const workloads = answer.workloads.map((workload) => {
    const hasFailed = workload.placed < workload.requested || workload.rollout?.outcome === 'STUCK';
    return hasFailed ? { ...workload, hints: [...workload.hints, hint] } : workload;
  });
  return { ...answer, workloads };
}

export function fitWithAutoscaler(fit: Question<FitRequest, FitAnswer>): Question<FitRequest, FitAnswer> {
  return (session, request) => {
    const answer = session.cluster.fork(() => fit(session, request));
    return answer.verdict === 'DOES_NOT_FIT'
      ? hinted(
          answer,
          autoscalerHint(session, () => fitGoal(request)),
        )
      : answer;
  };
}

export function explainWithAutoscaler(
  explain: Question<ExplainRequest, FitAnswer>,
): Question<ExplainRequest, FitAnswer> {
  return (session, request) => {
    const answer = session.cluster.fork(() => explain(session, request));
    if (answer.verdict !== 'DOES_NOT_FIT' || request.patches?.length) return answer;
    const asked = request.pod === undefined ? undefined : answer.workloads[0]?.pod;
    const goalIn = (trial: Session): Goal =>
      pendingGoal([...trial.cluster.pending].filter((pod) => wantsRoom(trial, pod) && (asked ?? pod.id) === pod.id));
    return hinted(answer, autoscalerHint(session, goalIn));
  };
}

export function drainWithAutoscaler(drain: Question<DrainRequest, DrainAnswer>): Question<DrainRequest, DrainAnswer> {
  return (session, request) => {
    const answer = session.cluster.fork(() => drain(session, request));
    if (answer.outcome === 'COMPLETED' && answer.recovered) return answer;
    const hint = autoscalerHint(session, (trial) => drainGoal(trial, request));
    if (hint === null) return answer;
    const fix = hint.fix && sparingNewNodes(session.cluster, request, hint.fix);
    return { ...answer, hints: [...answer.hints, { ...hint, fix }] };
  };
}

/** Asked again as it is, a drain's selector might match the new nodes too. */
function sparingNewNodes({ nodes }: Cluster, { selector }: DrainRequest, fix: Fix): Fix {
  if (selector === undefined) return fix;
  const hostnames = nodes.select(selector, 'selector').map(({ labels }) => labels[HOSTNAME]);
  const present = hostnames.includes(undefined) ? '' : `,${HOSTNAME} in (${hostnames.join()})`;
  return { ...fix, request: { ...fix.request, selector: selector + present } };
}
