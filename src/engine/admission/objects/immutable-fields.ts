import { milli } from '../../base/quantity.js';
import type {
  ClaimTemplate,
  Job,
  Kind,
  KubeObject,
  LabelSelector,
  ObjectOf,
  PodObject,
  PriorityClass,
  StatefulSet,
  StorageClass,
} from '../../kubernetes/index.js';
import { hasLabels } from '../../kubernetes/labels.js';
import { allContainers } from '../../model/requests.js';
import { changedFields } from '../../model/template-diff.js';
import { canonical } from '../learned/canonical.js';
import { aggregate, type Refusal } from '../step.js';

type UpdateRule<Object> = (live: Object, next: Object) => string[];

const differs = (a: unknown, b: unknown): boolean => a !== b && canonical({ it: a }) !== canonical({ it: b });
const immutable = (path: string, value: string): string => `${path}: Invalid value: ${value}: field is immutable`;

interface Selecting {
  readonly spec: { readonly selector?: LabelSelector };
}

/** Mirrors pkg/apis/apps/validation/validation.go. */
const selectorRule: UpdateRule<Selecting> = (live, { spec: { selector } }) =>
  differs(live.spec.selector, selector) ? [immutable('spec.selector', JSON.stringify(selector))] : [];

const FIXED_IN_SETS = ['selector', 'serviceName', 'podManagementPolicy', 'volumeClaimTemplates'] as const;

function fixedPartOf(spec: Pick<StatefulSet['spec'], (typeof FIXED_IN_SETS)[number]>): object {
  const { selector, serviceName, podManagementPolicy = 'OrderedReady', volumeClaimTemplates } = spec;
  const claimOf = ({ metadata: { name, labels = {} }, spec: claim }: ClaimTemplate): object => ({
    name,
    labels,
    ...claim,
    volumeMode: claim.volumeMode ?? 'Filesystem',
    // An empty class is not an absent one.
    storageClassName: JSON.stringify(claim.storageClassName),
    resources: String(milli(claim.resources?.requests?.storage)),
  });
  return { selector, serviceName, podManagementPolicy, claims: volumeClaimTemplates?.map(claimOf) };
}

/** Mirrors ValidateStatefulSetUpdate in pkg/apis/apps/validation/validation.go. */
const statefulSetRule: UpdateRule<StatefulSet> = (live, next) => {
  const open = "'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', ";
  const fields = `${open}'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds'`;
  const isPlainlySame = FIXED_IN_SETS.every((field) => live.spec[field] === next.spec[field]);
  return !isPlainlySame && differs(fixedPartOf(live.spec), fixedPartOf(next.spec))
    ? [`spec: Forbidden: updates to statefulset spec for fields other than ${fields} are forbidden`]
    : [];
};

/** What may change in the template of a Job that is suspended and has never started. */
const PLACEMENT = /^(metadata\b|spec\.(nodeSelector|tolerations|schedulingGates|affinity(\.nodeAffinity|$)))/;

/** Mirrors ValidateJobSpecUpdate in pkg/apis/batch/validation/validation.go. */
const jobRule: UpdateRule<Job> = (live, { spec }) => {
  const isHeld = live.spec.suspend === true && live.status?.startTime === undefined;
  const changed = changedFields(live.spec.template, spec.template).filter((path) => !(isHeld && PLACEMENT.test(path)));
  const { completions = live.spec.completions, completionMode = 'NonIndexed' } = spec;
  return [
    completionMode !== 'Indexed' &&
      completions !== live.spec.completions &&
      immutable('spec.completions', `${completions ?? 0}`),
    changed.length > 0 && immutable('spec.template', `{${changed.join(', ')}}`),
    completionMode !== (live.spec.completionMode ?? 'NonIndexed') &&
      immutable('spec.completionMode', `"${completionMode}"`),
  ].filter((fault) => fault !== false);
};

/**
 * Admission has added to the live pod, so only what the manifest states and the pod contradicts is a change.
 * Mirrors ValidatePodUpdate in pkg/apis/core/validation/validation.go.
 */
const podRule: UpdateRule<PodObject> = ({ spec: live }, { spec }) => {
  const keepsContainers = allContainers(spec).every(({ name, resources }) => {
    const own = allContainers(live).find((container) => container.name === name);
    const keeps = (side: 'requests' | 'limits'): boolean =>
      Object.entries(resources?.[side] ?? {}).every(
        ([key, value]) => milli(own?.resources?.[side]?.[key]) === milli(value),
      );
    return own !== undefined && keeps('requests') && keeps('limits');
  });
  if (keepsContainers && hasLabels(live.nodeSelector ?? {}, spec.nodeSelector)) return [];
  const open = [
    '`spec.containers[*].image`',
    '`spec.initContainers[*].image`',
    '`spec.activeDeadlineSeconds`',
    '`spec.tolerations` (only additions to existing tolerations)',
    '`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)',
  ];
  return [`spec: Forbidden: pod updates may not change fields other than ${open.join()}`];
};

/** Mirrors pkg/apis/scheduling/validation/validation.go. */
const priorityClassRule: UpdateRule<PriorityClass> = (live, { value = 0 }) =>
  value === (live.value ?? 0) ? [] : ['value: Forbidden: may not be changed in an update.'];

/** Mirrors ValidateStorageClassUpdate in pkg/apis/storage/validation/validation.go. */
const storageClassRule: UpdateRule<StorageClass> = (live, { provisioner, volumeBindingMode = 'Immediate' }) =>
  [
    provisioner !== live.provisioner && 'provisioner: Forbidden: updates to provisioner are forbidden.',
    volumeBindingMode !== (live.volumeBindingMode ?? 'Immediate') &&
      immutable('volumeBindingMode', `"${volumeBindingMode}"`),
  ].filter((fault) => fault !== false);

const RULES: { readonly [K in Kind]?: UpdateRule<ObjectOf<K>> } = {
  Deployment: selectorRule,
  ReplicaSet: selectorRule,
  DaemonSet: selectorRule,
  StatefulSet: statefulSetRule,
  Job: jobRule,
  Pod: podRule,
  PriorityClass: priorityClassRule,
  StorageClass: storageClassRule,
};

/** The two are of one kind. */
export function checkImmutableFields(live: KubeObject, next: KubeObject): Refusal | null {
  const faults = (RULES[next.kind] as UpdateRule<KubeObject> | undefined)?.(live, next) ?? [];
  return faults.length > 0 ? { verdict: 'invalid', reason: aggregate(faults) } : null;
}
