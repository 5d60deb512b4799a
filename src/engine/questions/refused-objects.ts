import { countUsageOf } from '../admission/object-counts.js';
import { admitObject } from '../admission/objects/apply.js';
import { chargeObject } from '../admission/resource-quota.js';
import type { CountedObject } from '../inputs.js';
import type { KubeObject } from '../kubernetes/index.js';
import type { WorkloadObject } from '../model/workload.js';
import type { Session } from '../simulation/session.js';

export interface RefusedWorkload {
  readonly object: WorkloadObject;
  readonly message: string;
}

/** The API server's refusal of an object that is about to be applied. The answer warns of it, whatever it is about. */
export function refusalToApply(session: Session, object: KubeObject, restart = false): string | null {
  // What is applied is a custom resource, and its operator finds a way round immutable fields.
  if ('origin' in object) return null;
  const refusal = admitObject(session, object, restart);
  const { namespace, name } = object.metadata;
  const subject = `${object.kind} ${namespace === undefined ? name : `${namespace}/${name}`}`;
  if (refusal !== null) session.warnings.add('OBJECT_REFUSED', subject, refusal, 'ERROR');
  return refusal;
}

/** No snapshot says which of these exist already, so a full quota is only warned of. */
export function warnOfCountedObjects(
  { cluster, warnings }: Session,
  objects: readonly CountedObject[],
  fallback: string,
): void {
  for (const { kind, metadata } of objects) {
    const { name = '', namespace = fallback } = metadata;
    const refusal = chargeObject(cluster, namespace, countUsageOf(`${kind.toLowerCase()}s`));
    if (refusal === null) continue;
    const message = `Unless it exists already, it is refused, and pods that need it do not start: ${refusal.reason}`;
    warnings.add('OBJECT_MAY_BE_REFUSED', `${kind} ${namespace}/${name}`, message);
  }
}

/** Puts a manifest's workloads to the API server, in order. */
export function admitWorkloads(
  session: Session,
  objects: readonly WorkloadObject[],
  restart: boolean,
): { admitted: WorkloadObject[]; refused: RefusedWorkload[] } {
  const results = objects.map((object) => ({ object, message: refusalToApply(session, object, restart) }));
  return {
    admitted: results.flatMap(({ object, message }) => (message === null ? object : [])),
    refused: results.flatMap(({ object, message }) => (message === null ? [] : { object, message })),
  };
}
