import type { KubeObject } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import type { Amounts } from '../../model/requests.js';
import { changedFields } from '../../model/template-diff.js';
import { kindOf, updateRulesOf } from '../../model/workload-kinds/index.js';
import { isWorkloadObject, refOf, templateOf, type WorkloadObject } from '../../model/workload.js';
import { deviceClaimUsage } from '../device-usage.js';
import { countUsageOf, objectUsage, resourceOf } from '../object-counts.js';
import { checkPolicies } from '../policies/validating-policies.js';
import { chargeObject } from '../resource-quota.js';
import { type AdmissionContext, type Refusal, refusalMessage } from '../step.js';
import { checkDeviceClaim } from './device-claims.js';
import { checkImmutableFields } from './immutable-fields.js';

type Context = Pick<AdmissionContext, 'cluster' | 'warnings'>;

interface Write {
  readonly object: KubeObject;
  /** Null where it is created. */
  readonly live: KubeObject | null;
  readonly namespace: string;
}

/** Helm and Argo CD delete a hook before they create it again. */
const HOOKS = ['helm.sh/hook', 'argocd.argoproj.io/hook'];
const isHook = ({ metadata }: KubeObject): boolean => HOOKS.some((key) => labelOf(metadata.annotations, key));

function growth(after: Amounts, before: Amounts | undefined): Amounts {
  return new Map([...after].map(([key, amount]) => [key, amount - (before?.get(key) ?? 0n)]));
}

/** What the API server does to any object but a new pod, in order. Each names its upstream file. */
const STEPS: readonly ((write: Write, context: Context) => Refusal | null)[] = [
  ({ object, live }) => (live && !isHook(object) ? checkImmutableFields(live, object) : null),
  ({ object, live, namespace }, context) => {
    const { kind, metadata } = object;
    if (kind === 'Pod' || !isWorkloadObject(object)) return null;
    return checkPolicies({ kind, namespace, name: metadata.name, object, oldObject: live }, context);
  },
  ({ object, live }, { cluster }) => checkDeviceClaim(cluster, object, isHook(object) ? null : live),
  ({ object, live, namespace }, { cluster }) => {
    const usageOf = (it: KubeObject): Amounts =>
      it.kind === 'ResourceClaim' ? deviceClaimUsage(cluster, it.spec) : objectUsage(it);
    return chargeObject(cluster, namespace, growth(usageOf(object), live ? usageOf(live) : undefined));
  },
];

/** Undefined where it exists, but the snapshot does not hold it. */
function liveObject({ objects, workloads }: Cluster, object: KubeObject): KubeObject | null | undefined {
  const { name, namespace } = object.metadata;
  if (object.kind === 'Node') return null;
  if (!isWorkloadObject(object)) return objects.get(object.kind, name, namespace) ?? null;
  const workload = workloads.find(refOf(object));
  if (workload === undefined) return null;
  const [pod] = object.kind === 'Pod' ? workload.pods : [];
  if (object.kind === 'Pod') return pod ? { ...object, spec: pod.shape.spec } : null;
  return workload.object ?? undefined;
}

/**
 * The object that the workload's controller must create before any pod of this version: a ReplicaSet, a Job or a
 * revision.
 */
function neededPart({ workloads }: Cluster, object: WorkloadObject, restart: boolean): string | null {
  const { makes } = kindOf(object);
  const rules = updateRulesOf(object);
  const part = makes?.listedAs ? resourceOf(makes.listedAs) : 'controllerrevisions.apps';
  if (rules === undefined) return makes ? part : null;
  const live = workloads.find(refOf(object));
  const known = [live?.object && templateOf(live.object), ...(live?.controllers.map(({ template }) => template) ?? [])];
  const isKnown = known.some((template) => template && changedFields(template, templateOf(object)).length === 0);
  return rules.paused || (live && isKnown && !restart) ? null : part;
}

/**
 * Charges the quotas for an object that is about to be applied. Gives the API server's refusal instead, if there is
 * one.
 */
export function admitObject(context: Context, object: KubeObject, restart = false): string | null {
  const { cluster } = context;
  const { name, namespace = '' } = object.metadata;
  const live = liveObject(cluster, object);
  if (live === undefined) return null;
  for (const step of STEPS) {
    const refusal = step({ object, live, namespace }, context);
    if (refusal) return refusalMessage(refusal, name, object.kind);
  }
  if (!isWorkloadObject(object) || !cluster.objects.has('ResourceQuota', namespace)) return null;
  const part = neededPart(cluster, object, restart);
  const refusal = part === null ? null : chargeObject(cluster, namespace, countUsageOf(part));
  return refusal && `${part ?? ''} "${name}-next" is forbidden: ${refusal.reason}`;
}
