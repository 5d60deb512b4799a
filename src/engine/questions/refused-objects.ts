import { admitObject } from '../admission/objects/apply.js';
import type { KubeObject } from '../kubernetes/index.js';
import type { WorkloadObject } from '../model/workload.js';
import type { Session } from '../simulation/session.js';

export interface RefusedWorkload {
  readonly object: WorkloadObject;
  readonly message: string;
}

/** The API server's refusal of an object that is about to be applied. The answer warns of it, whatever it is about. */
export function refusalToApply(session: Session, object: KubeObject, restart = false): string | null {
  const refusal = admitObject(session, object, restart);
  const { namespace, name } = object.metadata;
  const subject = `${object.kind} ${namespace === undefined ? name : `${namespace}/${name}`}`;
  if (refusal !== null) session.warnings.add('OBJECT_REFUSED', subject, refusal, 'ERROR');
  return refusal;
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
