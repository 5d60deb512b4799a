import type { Labels } from '../../kubernetes/index.js';
import { REVISION_HASH } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import { isControllerObject } from '../../model/workload-kinds/index.js';
import {
  type Controller,
  type ControllerObject,
  selectorOf,
  wantedReplicas,
  withLabels,
  type Workload,
  type WorkloadObject,
} from '../../model/workload.js';

/** For a workload that owns its pods itself. */
export function ownController({ workloads }: Cluster, workload: Workload): Controller {
  return workload.current ?? workloads.addController(workload, workload.type, workload.ref.name);
}

/** Stores the object. `newLabels` are what the controller adds to the pods of a new version; null keeps the version. */
export function writeObject(
  { journal }: Cluster,
  controller: Controller,
  object: ControllerObject,
  newLabels: Labels | null,
): Controller {
  const status = newLabels ? undefined : controller.object?.status;
  journal.set(controller, 'replicas', wantedReplicas({ ...object, status } as ControllerObject));
  journal.set(controller, 'object', object);
  journal.set(controller, 'selector', selectorOf(object));
  journal.set(controller, 'exists', true);
  if (newLabels) {
    journal.set(controller, 'previousTemplate', controller.previousTemplate ?? controller.template);
    journal.set(controller, 'template', withLabels(object.spec.template, newLabels));
  } else if (controller.template === null) journal.set(controller, 'template', object.spec.template);
  return controller;
}

/** For a controller that leaves its pods as they are when its template changes. */
export function writePlainly(
  cluster: Cluster,
  workload: Workload,
  object: WorkloadObject,
  isNewVersion: boolean,
): Controller {
  const controller = ownController(cluster, workload);
  return isControllerObject(object) ? writeObject(cluster, controller, object, isNewVersion ? {} : null) : controller;
}

/** For a controller that replaces its own pods when its template changes. */
export function writeRevision(
  cluster: Cluster,
  workload: Workload,
  object: ControllerObject,
  isNewVersion: boolean,
): Controller {
  const controller = ownController(cluster, workload);
  if (!isNewVersion) return writeObject(cluster, controller, object, null);
  for (const pod of controller.pods) cluster.journal.set(pod, 'outdated', true);
  return writeObject(cluster, controller, object, { [REVISION_HASH]: `next-${cluster.nextSerial()}` });
}

/** Sets the replicas, as `kubectl scale` does. */
export function writeScale({ journal }: Cluster, workload: Workload, replicas: number): void {
  const { hasReplicaSets } = workload.type;
  journal.set(workload, 'unseenReplicas', 0);
  if (hasReplicaSets) journal.set(workload, 'replicas', replicas);
  // A Deployment with one ReplicaSet in use scales that one first, also when a rollout is about to replace it.
  const inUse = workload.controllers.filter((set) => set.replicas > 0);
  const target = hasReplicaSets && inUse.length > 0 ? (inUse.length === 1 ? inUse[0] : null) : workload.current;
  if (target) journal.set(target, 'replicas', replicas);
  else if (workload.object === null && workload.current) {
    // With no strategy to share the change out by, the newest version takes all of it.
    const older = inUse.reduce((sum, set) => sum + (set === workload.current ? 0 : set.replicas), 0);
    journal.set(workload.current, 'replicas', Math.max(0, replicas - older));
  }
}
