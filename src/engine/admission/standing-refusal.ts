import type { Cluster } from '../model/cluster.js';
import type { StoredKind, StoredObject } from '../model/object-store.js';
import { changedFields } from '../model/template-diff.js';
import { type Controller, describeWorkload, templateOf, type Workload } from '../model/workload.js';
import { derived } from '../model/derived.js';
import { KINDS, type PodTemplate } from '../kubernetes/index.js';
import { canonical } from './learned/canonical.js';
import { enforcedLevel } from './pod-security/pod-security.js';
import { type AdmissionContext, type AdmissionStep, forbidden } from './step.js';

/** A controller's ReplicaFailure condition. */
interface StandingRefusal {
  readonly template: PodTemplate;
  readonly cause: string;
  /** What the objects behind the cause say. A question that changes one may have lifted it. */
  readonly grounds: string;
}

/** Causes that Stowage works out itself where the kind is listed. A status lags behind those by minutes. */
const WORKED_OUT: readonly (readonly [RegExp, StoredKind])[] = [
  [/^(exceeded|failed) quota/, 'ResourceQuota'],
  [/^no PriorityClass/, 'PriorityClass'],
  [/^RuntimeClass/, 'RuntimeClass'],
  [/ per (Container|Pod)$/, 'LimitRange'],
];

const GROUNDS: readonly (readonly [RegExp, StoredKind])[] = [
  ...WORKED_OUT,
  [/^insufficient quota/, 'ResourceQuota'],
  [/^(violates PodSecurity|pod node label selector)/, 'Namespace'],
  [/^ValidatingAdmissionPolicy/, 'ValidatingAdmissionPolicy'],
  [/^ValidatingAdmissionPolicy/, 'ValidatingAdmissionPolicyBinding'],
];

const refusalsOf = derived(() => new Map<Workload, StandingRefusal>());
/** By namespace: a refusal that has little to do with the pod, and that no modelled step repeats for others. */
const spreadingIn = derived(() => new Map<string, string>());

const marksIn = ({ metadata: { labels = {}, annotations = {} } }: StoredObject): object => ({ labels, annotations });

function groundsOf({ objects }: Cluster, cause: string, namespace: string): string {
  const behind = GROUNDS.filter(([pattern]) => pattern.test(cause)).flatMap(([, kind]): StoredObject[] => {
    const listed = objects.list(kind, KINDS[kind].namespaced ? namespace : undefined);
    return kind === 'Namespace' ? listed.filter(({ metadata }) => metadata.name === namespace) : listed;
  });
  return canonical(
    behind.map((it) =>
      it.kind === 'Namespace' ? marksIn(it) : { ...it, metadata: it.metadata.name, status: undefined },
    ),
  );
}

/**
 * To be called while the cluster is as the snapshot has it. A Deployment's condition stands in for its ReplicaSet's.
 */
export function noteStandingRefusal(cluster: Cluster, { object, workload, replicas, activePods }: Controller): void {
  const reporter = object ?? workload.object;
  const status = reporter && 'status' in reporter ? reporter.status : undefined;
  if (!reporter || !status || !('conditions' in status) || (object && activePods >= replicas)) return;
  const failure = status.conditions?.find(({ type, reason }) => type === 'ReplicaFailure' && reason !== 'FailedDelete');
  if (failure === undefined) return;
  const { message: cause = 'the API server refuses it' } = failure;
  if (WORKED_OUT.some(([pattern, kind]) => pattern.test(cause) && cluster.lists(kind))) return;
  const grounds = groundsOf(cluster, cause, workload.ref.namespace);
  refusalsOf(cluster).set(workload, { template: templateOf(reporter), cause, grounds });

  const { namespace } = workload.ref;
  const isDefaultLevel = cause.startsWith('violates') && !enforcedLevel(cluster.objects.namespaceLabels(namespace));
  if (isDefaultLevel || cause.startsWith('failed calling webhook')) {
    spreadingIn(cluster).set(namespace, `${describeWorkload(workload.ref)} cannot create pods: ${cause}.`);
  }
}

function warnOfNeighbours({ cluster, namespace, warnings }: AdmissionContext): void {
  const news = spreadingIn(cluster).get(namespace);
  if (news === undefined) return;
  const message = `${news} Other pods of the namespace are taken to be admitted, and may not be.`;
  warnings.add('CREATION_MAY_STILL_FAIL', `Namespace ${namespace}`, message);
}

/**
 * What refuses a controller's pods now will refuse its next one. It reads what
 * pkg/controller/replicaset/replica_set_utils.go writes.
 */
export const checkStandingRefusal: AdmissionStep = (pod, context) => {
  const { cluster, workload, namespace, written, warnings } = context;
  const standing = refusalsOf(cluster).get(workload);
  if (standing === undefined) {
    warnOfNeighbours(context);
    return pod;
  }
  const { template, cause, grounds } = standing;
  const isSamePod = written === null || changedFields(template, written).length === 0;
  const isSameRule = groundsOf(cluster, cause, namespace) === grounds;
  if (isSamePod && isSameRule) return forbidden(`${cause} (as its controller's status says)`);
  const change = isSamePod ? 'the change to that rule' : 'the new template';
  const message = `Its status says that it cannot create pods: ${cause}. That is taken to end with ${change}.`;
  warnings.add('CREATION_MAY_STILL_FAIL', describeWorkload(workload.ref), message);
  return pod;
};
