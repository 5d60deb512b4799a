import { InputError } from '../base/input-error.js';
import type { WorkloadRef } from '../contract/common.js';
import type { KubeObject } from '../kubernetes/index.js';
import { boundsOf, heldReplicas, isPodAutoscaler, isScaledBy, type ReplicaBounds } from '../model/replica-bounds.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { describeWorkload, refOf, workloadKey, type WorkloadObject } from '../model/workload.js';
import { replicasOf } from '../simulation/apply-workload.js';
import type { Session } from '../simulation/session.js';

const describeBounds = ({ kind, name, minimum, maximum }: ReplicaBounds): string =>
  `the ${kind} ${name} keeps it ${minimum === maximum ? `at ${minimum}` : `between ${minimum} and ${maximum}`}`;

/** The object with the replicas that will hold. `asked` is the request's own number, which is answered as it is. */
export function withLastingReplicas(
  session: Session,
  object: WorkloadObject,
  asked: number | undefined,
): WorkloadObject {
  const kind = kindOf(object);
  if (kind.withReplicas === undefined) {
    if (asked === undefined) return object;
    throw InputError.at('INVALID_REQUEST', 'replicas', `A ${object.kind} has no replicas`);
  }
  const ref = refOf(object);
  if (asked !== undefined) {
    warnIfOutOfBounds(session, ref, asked);
    return kind.withReplicas(object, asked);
  }
  if (!kind.hasScale) return object;
  const given = kind.givenReplicas?.(object);
  return kind.withReplicas(
    object,
    given === undefined ? impliedReplicas(session, ref) : corrected(session, ref, given),
  );
}

/** What comes of scaling. More than the maximum is taken as it is, since that asks what a higher maximum would need. */
export function scaledReplicas(session: Session, ref: WorkloadRef, asked: number): number {
  const bounds = boundsOf(session.cluster, ref);
  if (bounds === null || asked < bounds.minimum) return corrected(session, ref, asked);
  warnIfOutOfBounds(session, ref, asked);
  return asked;
}

/** The live workloads that the manifest leaves out, and whose replicas its autoscalers change all the same. */
export function rescaledWorkloads(
  { cluster }: Session,
  objects: readonly KubeObject[],
  listed: readonly WorkloadObject[],
): WorkloadObject[] {
  const keys = new Set(listed.map((object) => workloadKey(refOf(object))));
  const targets = objects
    .filter(isPodAutoscaler)
    .flatMap((it) =>
      cluster.workloads.inNamespace(it.metadata.namespace ?? '').filter(({ ref }) => isScaledBy(it, ref)),
    );
  return [...new Set(targets)].flatMap((workload) => {
    const { object, ref, type } = workload;
    const [bounds, replicas] = [boundsOf(cluster, ref), replicasOf(workload)];
    if (object === null || bounds === null || !type.hasScale || keys.has(workloadKey(ref))) return [];
    return heldReplicas(bounds, replicas) === replicas ? [] : (kindOf(object).withReplicas?.(object, replicas) ?? []);
  });
}

/** A suspended Job has no pods, and "none of none fit" would answer nothing. */
export function asItWouldRun({ warnings }: Session, object: WorkloadObject): WorkloadObject {
  const resumed = kindOf(object).resumed?.(object);
  if (resumed === undefined) return object;
  const message = 'It is suspended, and is asked about as it would run once it is resumed.';
  warnings.add('JOB_SUSPENDED', describeWorkload(refOf(object)), message, 'INFO');
  return resumed;
}

function corrected({ cluster, warnings }: Session, ref: WorkloadRef, written: number): number {
  const bounds = boundsOf(cluster, ref);
  const replicas = bounds ? heldReplicas(bounds, written) : written;
  if (bounds && replicas !== written) {
    const message = `It is given ${written} replica(s), but ${describeBounds(bounds)}, so ${replicas} are counted.`;
    warnings.add('REPLICAS_FROM_AUTOSCALER', describeWorkload(ref), message, 'INFO');
  }
  return replicas;
}

function warnIfOutOfBounds({ cluster, warnings }: Session, ref: WorkloadRef, asked: number): void {
  const bounds = boundsOf(cluster, ref);
  if (bounds === null || heldReplicas(bounds, asked) === asked) return;
  const message = `The answer is for ${asked} replica(s), which would not last: ${describeBounds(bounds)}.`;
  warnings.add('REPLICAS_WOULD_NOT_HOLD', describeWorkload(ref), message);
}

/** For a manifest with no `replicas`: the live number, within its autoscaler's bounds. */
function impliedReplicas({ cluster, warnings }: Session, ref: WorkloadRef): number {
  const [live, bounds] = [cluster.workloads.find(ref), boundsOf(cluster, ref)];
  const present = live ? replicasOf(live) : 1;
  // One that an autoscaler has put to sleep is asked about as it would wake.
  const replicas = bounds ? heldReplicas(bounds, Math.max(1, present)) : present;
  if (live && replicas === present && replicas !== 1) {
    const message = `The manifest has no replicas, so ${replicas} are kept. If that field was applied before, kubectl apply resets it to 1.`;
    warnings.add('REPLICAS_KEPT', describeWorkload(ref), message);
  } else if (bounds && (!live || replicas !== present)) {
    const message = `The manifest has no replicas, and ${describeBounds(bounds)}, so ${replicas} are counted.`;
    warnings.add('REPLICAS_FROM_AUTOSCALER', describeWorkload(ref), message, 'INFO');
  }
  return replicas;
}
