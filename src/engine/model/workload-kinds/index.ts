import type { ObjectOf } from '../../kubernetes/index.js';
import { BARE_POD } from './bare-pod.js';
import { DAEMON_SET, ON_EACH_NODE } from './daemon-set.js';
import { DEPLOYMENT } from './deployment.js';
import { CRON_JOB, JOB } from './job.js';
import { OPERATOR_KINDS } from './operators.js';
import { REPLICA_SET, REPLICATION_CONTROLLER } from './replica-set.js';
import { STATEFUL_SET } from './stateful-set.js';
import {
  type BuiltInKind,
  type ControllerObject,
  type GroupKind,
  PLAIN,
  type UpdateRules,
  type WorkloadKind,
  type WorkloadObject,
} from './workload-kind.js';

const BUILT_IN: { readonly [O in WorkloadObject as O['kind']]: BuiltInKind<O> } = {
  Deployment: DEPLOYMENT,
  ReplicaSet: REPLICA_SET,
  ReplicationController: REPLICATION_CONTROLLER,
  StatefulSet: STATEFUL_SET,
  DaemonSet: DAEMON_SET,
  Job: JOB,
  CronJob: CRON_JOB,
  Pod: BARE_POD,
};

/** An operator's kind needs a line here only where its traits are not the plain ones. */
const WORKLOAD_KINDS: readonly WorkloadKind[] = [...Object.values(BUILT_IN), ...OPERATOR_KINDS];

export function isSameKind(a: GroupKind, b: GroupKind): boolean {
  return a.kind === b.kind && a.group === b.group;
}

export function isWorkloadObject(object: { readonly kind: string }): object is ObjectOf<WorkloadObject['kind']> {
  return Object.hasOwn(BUILT_IN, object.kind);
}

export function kindOf({ kind }: WorkloadObject): BuiltInKind {
  return BUILT_IN[kind];
}

function unknownKind({ group, kind }: GroupKind): WorkloadKind {
  // OpenKruise's DaemonSet and Datadog's ExtendedDaemonSetReplicaSet say by their names what they do.
  const traits = kind.includes('DaemonSet') ? ON_EACH_NODE : { shrinksByPlace: true };
  return { ...PLAIN, group, kind, listedAs: null, scalesByHand: false, ...traits };
}

/** One that is not known is taken to keep its pods alive as a ReplicaSet does. */
export function kindFor(wanted: GroupKind): WorkloadKind {
  return WORKLOAD_KINDS.find((known) => isSameKind(known, wanted)) ?? unknownKind(wanted);
}

/** For a pod's owner. Kubernetes makes no pod for a Pod, say, so there some other program does, such as Spark's driver. */
export function ownerKindFor(owner: GroupKind): WorkloadKind {
  const known = kindFor(owner);
  return known.replacesPods && known.makes === null ? known : unknownKind({ group: '', kind: 'owner' });
}

/** Whether the object owns pods itself, as a ReplicaSet does and a Deployment does not. */
export function isControllerObject(object: WorkloadObject): object is ControllerObject {
  const { makes, replacesPods } = kindOf(object);
  return replacesPods && makes === null;
}

/** Undefined for a kind that does not roll out. */
export function updateRulesOf(object: WorkloadObject): UpdateRules | undefined {
  return kindOf(object).updateRules?.(object);
}
