import type { WorkloadFit } from '../contract/fit.js';
import type { Job, Labels, ObjectOf, PodTemplate } from '../kubernetes/index.js';
import { ShapeInterner } from '../loading/shape-interner.js';
import { countOf } from '../base/collections.js';
import { REVISION_HASH, TEMPLATE_HASH } from '../kubernetes/labels.js';
import type { Pod } from '../model/pod.js';
import { changedFields } from '../model/template-diff.js';
import {
  type Controller,
  type ControllerObject,
  describeWorkload,
  refOf,
  selectorOf,
  templateOf,
  wantedReplicas,
  withLabels,
  type Workload,
  type WorkloadObject,
} from '../model/workload.js';
import { shouldRunOn } from './controllers/daemon-pods.js';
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
  return workload.isDeployment ? workload.replicas : (workload.current?.replicas ?? 0);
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
  const doomed = live && isNewVersion && (object.kind === 'Pod' || object.kind === 'Job') ? live.pods : [];
  if (doomed.length > 0) {
    const message = `A ${object.kind} cannot be changed in place; it is taken to be deleted and created again.`;
    session.warnings.add('RECREATION_ASSUMED', describeWorkload(workload.ref), message);
  }
  cluster.journal.set(workload, 'object', object);
  const controller = writeController(session, workload, object, isNewVersion);
  const requested =
    object.kind === 'DaemonSet'
      ? countOf(cluster.nodes.all, (node) => shouldRunOn(controller, node))
      : replicasOf(workload);

  const isScaled =
    before !== requested && ['Deployment', 'ReplicaSet', 'ReplicationController', 'StatefulSet'].includes(object.kind);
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

export function scaleWorkload({ cluster: { journal } }: Session, workload: Workload, replicas: number): void {
  if (workload.isDeployment) journal.set(workload, 'replicas', replicas);
  // A Deployment with one ReplicaSet in use scales that one first, also when a rollout is about to replace it.
  const inUse = workload.controllers.filter((set) => set.replicas > 0);
  const target = workload.isDeployment && inUse.length > 0 ? (inUse.length === 1 ? inUse[0] : null) : workload.current;
  if (target) journal.set(target, 'replicas', replicas);
}

/** Where only a pod shows the live version, admission has been at it, and the comparison errs towards a rollout. */
function differences(session: Session, live: Workload, object: WorkloadObject): string[] {
  const template = templateOf(object);
  const known = live.object && live.object.kind !== 'Pod' ? templateOf(live.object) : live.current?.template;
  if (known) return changedFields(known, template);
  const sample = live.current?.sample?.shape;
  if (sample === undefined) return ['spec'];
  const admitted = object.kind === 'Pod' ? session.admission.admit(template, live) : null;
  const interner = new ShapeInterner();
  if (admitted && 'shape' in admitted && interner.specKey(admitted.shape.spec) === interner.specKey(sample.spec))
    return [];
  const fields = changedFields(sample.template, template);
  return fields.length > 0 ? fields : ['spec'];
}

function writeController(
  session: Session,
  workload: Workload,
  object: WorkloadObject,
  isNewVersion: boolean,
): Controller {
  const { workloads, journal } = session.cluster;
  const { name } = object.metadata;
  if (object.kind === 'Deployment') return writeDeployment(session, workload, object, isNewVersion);
  if (object.kind === 'CronJob') {
    const run: Job = { ...object, kind: 'Job', spec: object.spec.jobTemplate.spec };
    return write(session, workloads.addController(workload, 'Job', `${name}-next`), run, true);
  }
  const controller =
    workload.current ?? workloads.addController(workload, object.kind === 'Pod' ? 'None' : object.kind, name);
  if (object.kind !== 'Pod') return write(session, controller, object, isNewVersion);
  journal.set(controller, 'replicas', 1);
  if (isNewVersion) {
    journal.set(controller, 'template', templateOf(object));
    journal.set(controller, 'exists', true);
  }
  return controller;
}

function write(
  { cluster }: Session,
  controller: Controller,
  object: ControllerObject,
  isNewVersion: boolean,
): Controller {
  const { journal } = cluster;
  const status = isNewVersion ? undefined : controller.object?.status;
  journal.set(controller, 'replicas', wantedReplicas({ ...object, status } as ControllerObject));
  journal.set(controller, 'object', object);
  journal.set(controller, 'selector', selectorOf(object));
  journal.set(controller, 'exists', true);
  if (!isNewVersion) return controller;

  const rolls = object.kind === 'StatefulSet' || object.kind === 'DaemonSet';
  if (rolls) for (const pod of controller.pods) journal.set(pod, 'outdated', true);
  const jobLabels = { 'job-name': controller.name, 'batch.kubernetes.io/job-name': controller.name };
  const labels: Labels = rolls
    ? { [REVISION_HASH]: `next-${cluster.nextSerial()}` }
    : object.kind === 'Job'
      ? jobLabels
      : {};
  journal.set(controller, 'previousTemplate', controller.previousTemplate ?? controller.template);
  journal.set(controller, 'template', withLabels(object.spec.template, labels));
  return controller;
}

function writeDeployment(
  session: Session,
  workload: Workload,
  object: ObjectOf<'Deployment'>,
  isNewVersion: boolean,
): Controller {
  const { cluster } = session;
  const { template, selector } = object.spec;
  if (workload.controllers.some((set) => set.replicas > 0)) scaleWorkload(session, workload, wantedReplicas(object));
  cluster.journal.set(workload, 'replicas', wantedReplicas(object));
  if (!isNewVersion && workload.current?.exists) return workload.current;

  const isSame = (other: PodTemplate | null): boolean => other !== null && changedFields(other, template).length === 0;
  const earlier = workload.controllers.find(
    (set) => set !== workload.current && set.replicas === 0 && set.exists && isSame(set.template),
  );
  if (earlier && !isSame(workload.current?.template ?? null)) {
    cluster.journal.set(workload, 'current', earlier);
    return earlier;
  }
  const hash = { [TEMPLATE_HASH]: `next-${cluster.nextSerial()}` };
  const set = cluster.workloads.addController(workload, 'ReplicaSet', `${workload.ref.name}-next`);
  set.template = withLabels(template, hash);
  set.selector = { ...selector, matchLabels: { ...selector?.matchLabels, ...hash } };
  return set;
}
