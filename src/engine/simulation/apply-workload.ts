import { refundWorkload } from '../admission/resource-quota.js';
import type { WorkloadFit } from '../contract/fit.js';
import type { PodTemplate } from '../kubernetes/index.js';
import { ShapeInterner } from '../loading/shape-interner.js';
import { withForeignAnnotations } from '../model/foreign-annotations.js';
import { changedPlacement } from '../model/placement-diff.js';
import { byPodId, type Pod } from '../model/pod.js';
import { changedFields, TEMPLATE_SECRETS } from '../model/template-diff.js';
import { updateRulesOf } from '../model/workload-kinds/index.js';
import {
  type Controller,
  describeWorkload,
  refOf,
  templateOf,
  type Workload,
  type WorkloadObject,
} from '../model/workload.js';
import type { ControlPlane } from './control-plane.js';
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
  const doomed = live && isNewVersion && (workload.type.isImmutable || object.origin?.recreates) ? live.pods : [];
  if (doomed.length > 0 && workload.type.isImmutable) {
    const message = `A ${object.kind} cannot be changed in place; it is taken to be deleted and created again.`;
    session.warnings.add('RECREATION_ASSUMED', describeWorkload(workload.ref), message);
  }
  cluster.journal.set(workload, 'object', object);
  cluster.journal.set(workload, 'unseenReplicas', 0);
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

/** Deletes the workload, and its pods with no grace period. */
export function deleteWorkload({ cluster, api }: ControlPlane, workload: Workload): void {
  refundWorkload(cluster, workload);
  cluster.journal.set(workload, 'deleted', true);
  for (const controller of workload.controllers) cluster.journal.set(controller, 'exists', false);
  for (const pod of workload.pods.sort(byPodId)) api.deletePod(pod, 'CONTROLLER', 0);
}

function changesTo({ warnings }: Session, { ref }: Workload, live: PodTemplate, next: PodTemplate): string[] {
  const { template, presumed } = withForeignAnnotations(live, next);
  const fields = changedFields(live, template);
  if (fields.length === 0 && presumed > 0) {
    const message = `The live template has ${presumed} annotation(s) that the manifest lacks. They are taken to be another tool's, and to stay. If the manifest once had them, it starts a rollout; set "restart" to see that.`;
    warnings.add('ANNOTATIONS_KEPT', describeWorkload(ref), message, 'INFO');
  }
  const isUnsure = (field: string): boolean =>
    field === TEMPLATE_SECRETS
      ? live.secretsDigest !== undefined && live.secretParts === undefined
      : live.appliedAnnotations === undefined && isDroppedAnnotation(field, next);
  if (fields.length > 0 && fields.every(isUnsure)) {
    const message = `The template differs only in ${fields.join(', ')}, so a rollout is assumed. If that is an annotation which another tool left on the live template, none starts.`;
    warnings.add('ROLLOUT_ASSUMED', describeWorkload(ref), message);
  }
  return fields;
}

function isDroppedAnnotation(field: string, { metadata }: PodTemplate): boolean {
  return (
    field.startsWith('metadata.annotations') &&
    !Object.keys(metadata?.annotations ?? {}).some((key) => field.includes(key))
  );
}

/** For a custom resource whose live form is not at hand. A rollout that needs room beside the old pods is worth a warning. */
function foreseenChanges({ warnings }: Session, live: PodTemplate, object: WorkloadObject): string[] {
  const fields = changedPlacement(live, templateOf(object));
  if (fields.length > 0) return fields;
  const needsRoom = object.origin?.stages !== undefined || updateRulesOf(object)?.stopsOldPodsFirst === false;
  const message =
    'Its sizes, versions and rules for placing are those of the live pods, so no rollout is assumed. Other changes cannot be seen; set "restart" if there are any.';
  warnings.add('ROLLOUT_NOT_ASSUMED', describeWorkload(refOf(object)), message, needsRoom ? 'WARNING' : 'INFO');
  return [];
}

/** Where only a pod shows the live version, admission has been at it, and the comparison errs towards a rollout. */
function differences(session: Session, live: Workload, object: WorkloadObject): string[] {
  const template = templateOf(object);
  const known = live.object && live.type.replacesPods ? templateOf(live.object) : live.current?.template;
  const sample = live.current?.sample?.shape;
  const shown = known ?? sample?.template;
  if (object.origin && shown && !(known && object.origin.isVerbatim)) return foreseenChanges(session, shown, object);
  if (known) return changesTo(session, live, known, template);
  if (sample === undefined) return ['spec'];
  const admitted = live.type.replacesPods ? null : session.admission.admit(template, live);
  const interner = new ShapeInterner();
  if (admitted && 'shape' in admitted && interner.specKey(admitted.shape.spec) === interner.specKey(sample.spec))
    return [];
  const fields = changedFields(sample.template, template);
  return fields.length > 0 ? fields : ['spec'];
}
