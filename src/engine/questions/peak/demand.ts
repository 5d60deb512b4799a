import { InputError } from '../../base/input-error.js';
import type { PeakScenario, WorkloadPeak } from '../../contract/peak.js';
import { boundsOf, isScaledBy } from '../../model/replica-bounds.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { describeWorkload, type Workload } from '../../model/workload.js';
import { replicasOf } from '../../simulation/apply-workload.js';
import type { Session } from '../../simulation/session.js';
import { canScale } from '../changes.js';

export type Demand = Pick<WorkloadPeak, 'basis' | 'current' | 'wanted'>;

/** What runs here serves the cluster, and does not grow with its users' load. */
const SYSTEM_NAMESPACE = 'kube-system';

/** The replicas that each workload of the peak wants. */
export function demandsOf(session: Session, scenario: PeakScenario): Map<Workload, Demand> {
  const { cluster, warnings } = session;
  warnIfUnknown(session, 'HorizontalPodAutoscaler', 'no workload is taken to have one');
  const demands = new Map<Workload, Demand>();
  for (const workload of workloadsIn(session, scenario).filter(canScale)) {
    const demand = demandOf(session, workload, scenario);
    if (demand) demands.set(workload, demand);
  }
  for (const [i, { workload: target, replicas }] of (scenario.overrides ?? []).entries()) {
    const path = `overrides[${i}].workload`;
    const workload = cluster.workloads.require(target, path);
    if (!canScale(workload)) {
      throw InputError.at('INVALID_REQUEST', path, `${describeWorkload(workload.ref)} cannot be scaled`);
    }
    session.checkReplicas(replicas, `overrides[${i}].replicas`);
    demands.set(workload, { basis: 'OVERRIDE', current: replicasOf(workload), wanted: replicas });
  }

  const added = [...demands.values()].reduce((sum, { current, wanted }) => sum + Math.max(0, wanted - current), 0);
  session.checkReplicas(added, scenario.multiplier === undefined ? 'namespaces' : 'multiplier');
  warnOfUnseenTargets(session, scenario);
  if (demands.size === 0) {
    const hint = scenario.multiplier === undefined ? ' None has an autoscaler: give a multiplier or overrides.' : '';
    warnings.add('NOTHING_GROWS', null, `No workload grows at this peak.${hint}`);
  }
  return demands;
}

function workloadsIn({ cluster }: Session, { namespaces }: PeakScenario): Workload[] {
  if (namespaces === undefined) return cluster.workloads.all;
  return namespaces.flatMap((namespace, i) => {
    const workloads = cluster.workloads.inNamespace(namespace);
    if (workloads.length > 0) return workloads;
    const message = `The snapshot has no workload in the namespace "${namespace}"`;
    throw InputError.at('WORKLOAD_NOT_FOUND', `namespaces[${i}]`, message);
  });
}

function demandOf(session: Session, workload: Workload, { multiplier, namespaces }: PeakScenario): Demand | null {
  const { ref, type } = workload;
  const [bounds, current] = [boundsOf(session.cluster, ref), replicasOf(workload)];
  if (current === 0 && bounds?.wakes !== true) return null;
  if (multiplier === undefined) return bounds && { basis: 'MAXIMUM', current, wanted: bounds.maximum };

  // 1.1 × 50 is a little over 55 in floating point.
  const wanted = Math.ceil(Number((current * multiplier).toPrecision(12)));
  if (bounds === null) {
    const followsLoad = type.hasReplicaSets && (namespaces !== undefined || ref.namespace !== SYSTEM_NAMESPACE);
    return followsLoad ? { basis: 'MULTIPLIER', current, wanted } : null;
  }
  if (wanted <= bounds.maximum) return { basis: 'MULTIPLIER', current, wanted };
  const message = `The multiplier asks ${describeWorkload(ref)} for ${wanted} replicas, and the ${bounds.kind} ${bounds.name} stops at ${bounds.maximum}.`;
  session.warnings.add('PEAK_ABOVE_MAXIMUM', describeWorkload(ref), message);
  return { basis: 'MAXIMUM', current, wanted: bounds.maximum };
}

/** An operator's workload is known only by its pods, so one that is scaled to zero cannot be made to grow. */
function warnOfUnseenTargets({ cluster, warnings }: Session, { namespaces }: PeakScenario): void {
  const { objects, workloads } = cluster;
  for (const scaler of [
    ...objects.listEverywhere('HorizontalPodAutoscaler'),
    ...objects.listEverywhere('ScaledObject.keda.sh'),
  ]) {
    const { namespace = '', name } = scaler.metadata;
    if (namespaces?.includes(namespace) === false) continue;
    if (workloads.inNamespace(namespace).some((it) => isScaledBy(scaler, it.ref) && canScale(it))) continue;
    const message = `${namespace}/${name} scales ${scaler.spec.scaleTargetRef.name}, whose pods the snapshot does not show, so it is left out.`;
    warnings.add('SCALE_TARGET_UNKNOWN', `${namespace}/${name}`, message);
  }
}
