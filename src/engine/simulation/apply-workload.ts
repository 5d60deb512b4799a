import type { WorkloadFit } from '../contract/fit.js';
import { ShapeInterner } from '../loading/shape-interner.js';
import type { Pod } from '../model/pod.js';
import { changedFields } from '../model/template-diff.js';
import {
  type Controller,
  describeWorkload,
  refOf,
  templateOf,
  type Workload,
  type WorkloadObject,
} from '../model/workload.js';
import { controllerFor } from './controllers/index.js';
import { writePlainly } from './controllers/writing.js';
import type { Session } from './session.js';
import type { Simulation } from './simulation.js';

export interface AppliedWorkload {
  readonly workload: Workload;
  /** The controller that makes the pods of the manifest's version. */
  readonly controller: Controller;
  readonly operation: WorkloadFit['operation'];
  readonly requested: number;
  readonly changedFields: readonly string[];
  /** Pods that cannot be updated in place, and that `startApplied` deletes. */
  readonly doomed: readonly Pod[];
}

const RESTARTED_AT = 'metadata.annotations[kubectl.kubernetes.io/restartedAt]';

/** The replicas that the workload wants now. */
export function replicasOf(workload: Workload): number {
  return workload.type.hasReplicaSets ? workload.replicas : (workload.current?.replicas ?? 0);
}

/** Writes the object, as `kubectl apply` does. No controller acts on it before `startApplied`. */
export function applyWorkload(session: Session, object: WorkloadObject, restart: boolean): AppliedWorkload {
  const { cluster } = session;
  const live = cluster.workloads.find(refOf(object));
  const before = live && replicasOf(live);
  const changed = live ? differences(session, live, object) : [];
  if (live && restart && changed.length === 0) changed.push(RESTARTED_AT);

  const workload = cluster.workloads.findOrAdd(refOf(object));
  const isNewVersion = live === undefined || changed.length > 0;
  const doomed = live && isNewVersion && workload.type.isImmutable ? live.pods : [];
  if (doomed.length > 0) {
    const message = `A ${object.kind} cannot be changed in place; it is taken to be deleted and created again.`;
    session.warnings.add('RECREATION_ASSUMED', describeWorkload(workload.ref), message);
  }
  cluster.journal.set(workload, 'object', object);
  const manager = controllerFor(workload.type);
  const controller =
    manager.write?.(cluster, workload, object, isNewVersion) ?? writePlainly(cluster, workload, object, isNewVersion);
  const requested = manager.wantedPods?.(cluster, controller) ?? replicasOf(workload);

  const isScaled = workload.type.hasScale && before !== requested;
  const operation = live === undefined ? 'CREATE' : isNewVersion || isScaled ? 'UPDATE' : 'UNCHANGED';
  return { workload, controller, operation, requested, changedFields: changed, doomed };
}

/** Lets the controllers see what `applyWorkload` wrote. */
export function startApplied(simulation: Simulation, { workload, doomed }: AppliedWorkload): void {
  simulation.kubelets.resumeTerminations(workload.pods);
  simulation.kubelets.resumeStarts(simulation.cluster.starting.filter((pod) => pod.workload === workload));
  for (const pod of doomed) simulation.api.deletePod(pod, 'CONTROLLER');
  simulation.events.workloadChanged.emit(workload);
}

/** Where only a pod shows the live version, admission has been at it, and the comparison errs towards a rollout. */
function differences(session: Session, live: Workload, object: WorkloadObject): string[] {
  const template = templateOf(object);
  const known = live.object && live.type.replacesPods ? templateOf(live.object) : live.current?.template;
  if (known) return changedFields(known, template);
  const sample = live.current?.sample?.shape;
  if (sample === undefined) return ['spec'];
  const admitted = live.type.replacesPods ? null : session.admission.admit(template, live);
  const interner = new ShapeInterner();
  if (admitted && 'shape' in admitted && interner.specKey(admitted.shape.spec) === interner.specKey(sample.spec))
    return [];
  const fields = changedFields(sample.template, template);
  return fields.length > 0 ? fields : ['spec'];
}
