import type { ExplainRequest, WorkloadFit } from '../../contract/fit.js';
import { byWorkload, templateOf, workloadKey } from '../../model/workload.js';
import { warnIfReplicasAreMissing } from '../../simulation/controllers/copying.js';
import { nextOrder } from '../../simulation/controllers/index.js';
import { shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import type { Standing, Standings } from '../hints/mender.js';
import { type Uncreated, uncreatedPods } from '../uncreated.js';
import { neverCreated } from './refused.js';
import { type Explanation, podObject, scopeOf } from './simulate-explanation.js';

/** A pod that runs is judged as if it had been evicted, so what would be refused then is its replacement. */
export function uncreatedFor({ simulation: { session }, groups }: Explanation, request: ExplainRequest): Uncreated[] {
  if (request.pod === undefined) {
    const all = session.cluster.workloads.all.filter(scopeOf(session.cluster, request));
    for (const workload of all) warnIfReplicasAreMissing(session, workload);
    return uncreatedPods(session, all);
  }
  return groups.flatMap(({ workload, original: { controller, phase } }) => {
    const order = phase === 'Running' && controller.replacesPods ? nextOrder(session.cluster, controller) : null;
    const cause = order && shapeFor(session, order);
    return typeof cause === 'string' ? { workload, cause, count: 0 } : [];
  });
}

/** A Pending pod's message comes first. With a count of zero, the pod that is reported is the one refused. */
export function reportsWith(
  session: Session,
  reports: readonly WorkloadFit[],
  uncreated: readonly Uncreated[],
  verdicts: boolean,
): WorkloadFit[] {
  const byKey = new Map(reports.map((report) => [workloadKey(report), report]));
  for (const { workload, count, cause } of uncreated) {
    const key = workloadKey(workload.ref);
    const report = byKey.get(key) ?? {
      ...workload.ref,
      operation: 'UNCHANGED' as const,
      requested: 0,
      ...neverCreated(session, cause, verdicts),
    };
    const change =
      count === 0
        ? { ...neverCreated(session, cause, verdicts), pod: report.pod }
        : { message: report.message ?? cause };
    byKey.set(key, { ...report, ...change, requested: report.requested + count });
  }
  return [...byKey.values()].sort(byWorkload);
}

export function standingsWith(session: Session, standings: Standings, uncreated: readonly Uncreated[]): Standings {
  const all = new Map<string, Standing>(standings);
  for (const { workload, count, refused = null } of uncreated) {
    const { ref, current } = workload;
    const object = workload.object ?? (current?.sample && podObject(current.sample));
    if (!object || all.get(workloadKey(ref))?.fits === false) continue;
    const failure = { pods: [], survey: null, refused };
    // An explanation's patches edit pods, and these have none, so no hint may be about their spec.
    const spec = { ...templateOf(object).spec, containers: [], initContainers: [] };
    all.set(workloadKey(ref), {
      fits: false,
      subject: () => ({ session, ref, object, spec, requested: count, failure }),
    });
  }
  return all;
}
