import type { AnswerOf, QuestionName, RequestOf } from '../contract/catalog.js';
import type { QuestionOptions } from '../contract/question.js';
import { InputError } from '../base/input-error.js';
import type { Host, Manifest } from '../inputs.js';
import type { Cluster } from '../model/cluster.js';
import { getOrCreate } from '../base/collections.js';
import { parseQuantity } from '../base/quantity.js';
import { Session, type SessionOptions } from '../simulation/session.js';
import { warnAboutUnusedTiming } from '../simulation/timing.js';
import { capacity } from './capacity.js';
import { applyChanges, warnOfStrandedPods } from './changes.js';
import { drain } from './drain/drain.js';
import { drainability } from './drain/drainability.js';
import { findings } from './findings/findings.js';
import { explain } from './fit/explain.js';
import { fit } from './fit/fit.js';
import { headroom } from './headroom/headroom.js';
import { podLimits } from './pod-limits.js';
import type { Question } from './question.js';
import { drainWithAutoscaler, explainWithAutoscaler, fitWithAutoscaler } from './scale-up/autoscaler.js';
import { scaleUp } from './scale-up/scale-up.js';
import { resilience } from './resilience/resilience.js';
import { upgrade } from './upgrade/upgrade.js';

const RUNNERS: { readonly [Name in QuestionName]: Question<RequestOf<Name>, AnswerOf<Name>> } = {
  fit: fitWithAutoscaler(fit),
  explain: explainWithAutoscaler(explain),
  drain: drainWithAutoscaler(drain),
  drainability,
  upgrade,
  resilience,
  capacity,
  headroom,
  scaleUp,
  findings,
  podLimits,
};

/** Answers one question, and leaves the cluster as it was, also when it throws. */
export function ask<Name extends QuestionName>(
  cluster: Cluster,
  name: Name,
  request: RequestOf<Name>,
  host: Host,
  { plain }: Pick<SessionOptions, 'plain'> = {},
): AnswerOf<Name> {
  const options: QuestionOptions = request;
  checkSidecars(options);
  return cluster.fork(() => {
    const session = new Session(cluster, readingOnce(host), {
      timing: options.timing,
      sidecars: options.sidecars,
      plain,
    });
    session.warnings.addAll(cluster.warnings);
    applyChanges(session, options.changes);
    // A manifest can bring workloads that the snapshot lacks.
    if (!('manifest' in request)) warnAboutUnusedTiming(session);
    if (options.changes?.length) warnOfStrandedPods(session);
    const body = RUNNERS[name](session, request);
    const { id, cluster: clusterName, takenAt } = cluster.facts;
    const snapshot = { id, cluster: clusterName, takenAt };
    return { ...body, snapshot, planId: null, warnings: session.warnings.list() } as AnswerOf<Name>;
  });
}

/** Trials ask the same question many times, and parsing can cost more than answering. */
function readingOnce(host: Host): Host {
  const manifests = new Map<string, Manifest>();
  return {
    readManifest: (text, path) => getOrCreate(manifests, text, () => host.readManifest(text, path)),
    validateObject: (object, path) => host.validateObject(object, path),
    checkpoint: () => host.checkpoint(),
    maxReplicas: host.maxReplicas,
  };
}

function checkSidecars({ sidecars = [] }: QuestionOptions): void {
  const problems = sidecars.flatMap(({ containers }, i) =>
    containers.flatMap((container, j) =>
      (['requests', 'limits'] as const).flatMap((side) =>
        Object.entries(container[side] ?? {})
          .filter(([, text]) => (parseQuantity(text) ?? -1n) < 0n)
          .map(([name, text]) => ({
            path: `sidecars[${i}].containers[${j}].${side}.${name}`,
            message: `"${text}" is not a quantity`,
          })),
      ),
    ),
  );
  if (problems.length > 0) throw new InputError('INVALID_REQUEST', problems);
}
