import type { ExplainRequest, WorkloadFit } from '../../contract/fit.js';
import { byWorkload, templateOf, workloadKey } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import type { Standing, Standings } from '../hints/mender.js';
import { type Uncreated, uncreatedPods } from '../uncreated.js';
import { neverCreated } from './refused.js';
import { podObject } from './simulate-explanation.js';

/** A question about one pod is not about those that do not exist. */
export function uncreatedFor(session: Session, { pod }: ExplainRequest): Uncreated[] {
  return pod === undefined ? uncreatedPods(session, session.cluster.workloads.all) : [];
}

/** A workload that also has a Pending pod keeps that pod's message. */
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
    byKey.set(key, { ...report, requested: report.requested + count, message: report.message ?? cause });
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
