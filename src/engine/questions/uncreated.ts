import { admitObject } from '../admission/objects/apply.js';
import { chargePod } from '../admission/resource-quota.js';
import { refusalMessage } from '../admission/step.js';
import type { PodShape } from '../model/pod-shape.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { byWorkload, type Controller, type Workload } from '../model/workload.js';
import { replicasOf } from '../simulation/apply-workload.js';
import { controllerFor, nextOrder } from '../simulation/controllers/index.js';
import { shapeFor } from '../simulation/pod-factory.js';
import type { Session } from '../simulation/session.js';

export interface NextRefusal {
  readonly cause: string;
  /** The pod, where it passes admission and only a quota keeps it out. */
  readonly refused?: PodShape;
}

/** Pods that a workload wants, and that the API server does not let it create. */
export interface Uncreated extends NextRefusal {
  readonly workload: Workload;
  readonly count: number;
}

/** The API server's answer to the controller's next pod, which it may have been getting since before the snapshot. */
export function nextRefusal(session: Session, controller: Controller): NextRefusal | null {
  const { cluster } = session;
  const order = nextOrder(cluster, controller);
  if (order === null) return null;
  const shape = shapeFor(session, order);
  if (typeof shape === 'string') return { cause: shape };
  const refusal = cluster.fork(() => chargePod(cluster, shape));
  const cause = controller.refusal ?? (refusal && refusalMessage(refusal, order.name));
  return cause === null ? null : { cause, refused: shape };
}

function missingPods({ cluster }: Session, controller: Controller): number {
  const { type, object, workload, activePods, replicas, replacesPods, refusal } = controller;
  if (!replacesPods && refusal === null) return 0;
  const wanted = controllerFor(type).wantedPods?.(cluster, controller) ?? replicas;
  // A pod that the controller counts exists, even if the snapshot lacks it.
  const existing = Math.max(activePods, object && refusal === null ? kindOf(object).countedPods(object) : 0);
  // A rollout that is refused its first pod will want all the others too.
  return wanted > existing ? Math.max(wanted, replicasOf(workload)) - existing : 0;
}

function uncreatedOf(session: Session, workload: Workload): Uncreated[] {
  const { current, object, replicas } = workload;
  if (current === null) {
    // A quota can keep a Deployment from having any ReplicaSet.
    const isBare =
      object !== null && replicas > 0 && workload.type.hasReplicaSets && session.cluster.lists('ReplicaSet');
    const cause = isBare ? session.cluster.fork(() => admitObject(session, object, true)) : null;
    return cause === null ? [] : [{ workload, cause, count: replicas }];
  }
  const count = missingPods(session, current);
  const refusal = count > 0 ? nextRefusal(session, current) : null;
  return refusal ? [{ ...refusal, workload, count }] : [];
}

/** In the workloads' order. */
export function uncreatedPods(session: Session, workloads: readonly Workload[]): Uncreated[] {
  return workloads
    .flatMap((workload) => uncreatedOf(session, workload))
    .sort((a, b) => byWorkload(a.workload.ref, b.workload.ref));
}
