import { agreementOf, warnOfDisagreements, withFewDisagreements } from '../agreement/index.js';
import { autoscalerIn } from '../autoscalers/index.js';
import type { AnswerOf, QuestionName, RequestOf } from '../contract/catalog.js';
import type { QuestionOptions } from '../contract/question.js';
import { BillDraft } from '../cost/index.js';
import { InputError } from '../base/input-error.js';
import type { Host, Manifest } from '../inputs.js';
import type { Cluster } from '../model/cluster.js';
import { getOrCreate } from '../base/collections.js';
import { parseQuantity } from '../base/quantity.js';
import type { SchedulerOptions } from '../scheduler/scheduler.js';
import { Session, type SessionOptions } from '../simulation/session.js';
import { warnAboutUnusedTiming } from '../simulation/timing.js';
import { billOf } from './bill.js';
import { capacity } from './capacity.js';
import { applyChanges, warnOfStrandedPods } from './changes.js';
import { consolidate } from './consolidate/consolidate.js';
import { cost } from './cost.js';
import { drain } from './drain/drain.js';
import { drainability } from './drain/drainability.js';
import { findings } from './findings/findings.js';
import { explain } from './fit/explain.js';
import { fit } from './fit/fit.js';
import { headroom } from './headroom/headroom.js';
import { migrate } from './migrate/migrate.js';
import { peak } from './peak/peak.js';
import { podLimits } from './pod-limits.js';
import type { Question } from './question.js';
import { scaleDown } from './scale-down/scale-down.js';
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
  cost,
  headroom,
  peak,
  migrate,
  scaleUp,
  scaleDown,
  consolidate,
  findings,
  podLimits,
  agreement: ({ cluster }) => agreementOf(cluster),
};

/** Answers one question, and leaves the cluster as it was, also when it throws. */
export function ask<Name extends QuestionName>(
  cluster: Cluster,
  name: Name,
  request: RequestOf<Name>,
  host: Host,
  scheduling: SchedulerOptions & Pick<SessionOptions, 'part'> = {},
): AnswerOf<Name> {
  const options: QuestionOptions = request;
  if ((options.kubernetesVersion ?? null) !== cluster.askedVersion) {
    throw new Error('The cluster was not loaded for the version that the question names');
  }
  checkSidecars(options);
  const draft = new BillDraft(cluster);
  const { body, warnings, touched } = cluster.fork(() => {
    const session = new Session(cluster, readingOnce(host), {
      timing: options.timing,
      sidecars: options.sidecars,
      ...scheduling,
      autoscalerIn: autoscalerFinder(name, options),
    });
    session.warnings.addAll(cluster.warnings);
    applyChanges(session, options.changes);
    // A manifest can bring workloads that the snapshot lacks.
    if (!('manifest' in request)) warnAboutUnusedTiming(session);
    if (options.changes?.length) {
      warnOfStrandedPods(session);
      draft.enterChanges();
    }
    warnAboutAutoscaler(session, options.autoscale ?? name === 'scaleDown');
    return { body: RUNNERS[name](session, request), warnings: session.warnings, touched: session.touched };
  });
  warnOfDisagreements(cluster, touched, warnings);
  const { id, cluster: clusterName, takenAt } = cluster.facts;
  const snapshot = { id, cluster: clusterName, takenAt };
  const bill = billOf(draft, name, options, body);
  // A part keeps all its warnings until it is joined.
  const listed = scheduling.part ? warnings.list() : withFewDisagreements(warnings.list());
  return { ...body, bill, snapshot, planId: null, warnings: listed } as AnswerOf<Name>;
}

/** `scaleUp` asks which nodes a person should add, so there the autoscaler acts only if it is asked to. */
function autoscalerFinder(name: QuestionName, { autoscale }: QuestionOptions): SessionOptions['autoscalerIn'] {
  if (!(autoscale ?? name !== 'scaleUp')) return undefined;
  return (cluster) => autoscalerIn(cluster, autoscale ?? name === 'scaleDown');
}

function warnAboutAutoscaler({ autoscaler, warnings }: Session, isExpected: boolean): void {
  if (autoscaler) warnings.merge(autoscaler.warnings);
  else if (isExpected) {
    const message = 'Neither the snapshot nor the settings show a node autoscaler, so no node comes or goes.';
    warnings.add('NO_AUTOSCALER', null, message);
  }
}

/** Trials ask the same question many times, and parsing can cost more than answering. */
function readingOnce(host: Host): Host {
  const manifests = new Map<string, Manifest>();
  return {
    ...host,
    readManifest: (text, path, kinds) => getOrCreate(manifests, text, () => host.readManifest(text, path, kinds)),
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
