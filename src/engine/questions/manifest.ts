import type { WorkloadRef } from '../contract/common.js';
import type { Patch } from '../contract/fit.js';
import { InputError } from '../base/input-error.js';
import {
  type HorizontalPodAutoscaler,
  KINDS,
  type KubeObject,
  type PersistentVolumeClaim,
} from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { groupBy } from '../base/collections.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { isTarget } from '../model/workload-table.js';
import {
  describeWorkload,
  isWorkloadObject,
  refOf,
  wantedReplicas,
  workloadKey,
  type WorkloadObject,
} from '../model/workload.js';
import { replicasOf } from '../simulation/apply-workload.js';
import { ensureClaim } from '../simulation/claims.js';
import type { Session } from '../simulation/session.js';
import { applyPatch } from './json-patch.js';

export interface ManifestRequest {
  readonly manifest: string;
  readonly namespace?: string;
  readonly patches?: readonly Patch[];
  readonly replicas?: number;
}

export interface PreparedManifest {
  /** Each has its namespace and, if it can be scaled, its replicas. */
  readonly workloads: readonly WorkloadObject[];
  readonly hasUnmodelledPods: boolean;
}

/** Reads a manifest, applies what is not a workload, and returns the workloads. `path` names the request field. */
export function prepareManifest(session: Session, request: ManifestRequest, path = 'manifest'): PreparedManifest {
  const { objects, warnings, hasUnmodelledPods } = session.host.readManifest(request.manifest, path);
  session.warnings.addAll(warnings);
  const placed = objects.map((object) => inNamespace(session, object, request.namespace));
  applySupportingObjects(session, placed);

  const listed = lastOfEach(session, placed.filter(isWorkloadObject));
  if (request.replicas !== undefined && listed.length !== 1) {
    throw InputError.at(
      'INVALID_REQUEST',
      'replicas',
      `Needs a manifest with one workload, and this one has ${listed.length}`,
    );
  }
  const workloads = patched(session, listed, request.patches ?? []).map((object) =>
    withReplicas(session, object, request.replicas),
  );
  session.checkReplicas(
    workloads.reduce((sum, object) => sum + wantedReplicas(object), 0),
    request.replicas === undefined ? path : 'replicas',
  );
  for (const { metadata } of workloads) warnIfNamespaceIsMissing(session, metadata.namespace ?? '');
  return { workloads, hasUnmodelledPods };
}

function inNamespace({ warnings }: Session, object: KubeObject, given: string | undefined): KubeObject {
  const { namespaced } = KINDS[object.kind];
  if (namespaced && object.metadata.namespace) return object;
  if (namespaced && given === undefined) {
    const message = 'Objects that name no namespace are taken to be in "default". Set "namespace" to choose another.';
    warnings.add('NAMESPACE_ASSUMED', 'default', message, 'INFO');
  }
  return { ...object, metadata: { ...object.metadata, namespace: namespaced ? (given ?? 'default') : undefined } };
}

/** `kubectl apply` writes a repeated workload again, so the last one stands. */
function lastOfEach({ warnings }: Session, objects: readonly WorkloadObject[]): WorkloadObject[] {
  return [...groupBy(objects, (object) => workloadKey(refOf(object))).values()].flatMap((versions) => {
    const message = 'The manifest has this workload more than once. The last one is used.';
    if (versions[1]) warnings.add('DUPLICATE_WORKLOAD', describeWorkload(refOf(versions[1])), message);
    return versions.slice(-1);
  });
}

function warnIfNamespaceIsMissing({ cluster, warnings }: Session, namespace: string): void {
  if (!cluster.lists('Namespace') || cluster.objects.get('Namespace', namespace)) return;
  warnings.add(
    'NAMESPACE_MISSING',
    namespace,
    `The namespace "${namespace}" does not exist; it is taken to be created first.`,
  );
}

function applySupportingObjects(session: Session, objects: readonly KubeObject[]): void {
  const { cluster, warnings } = session;
  const claims: PersistentVolumeClaim[] = [];
  for (const object of objects) {
    if (isWorkloadObject(object)) continue;
    if (object.kind === 'PersistentVolumeClaim') claims.push(object);
    else if (object.kind === 'Node')
      warnings.add('NODE_IN_MANIFEST', object.metadata.name, 'A manifest adds no nodes; use "addNodes".');
    // Applying a volume again does not unbind it.
    else if (object.kind !== 'PersistentVolume' || !cluster.objects.get(object.kind, object.metadata.name))
      cluster.objects.put(object);
  }
  for (const claim of claims) {
    const { namespace = '', name } = claim.metadata;
    const refusal = ensureClaim(session, namespace, claim);
    if (refusal !== null) warnings.add('CLAIM_REFUSED', `${namespace}/${name}`, refusal, 'ERROR');
  }
}

function patched(
  { host }: Session,
  objects: readonly WorkloadObject[],
  patches: readonly Patch[],
): readonly WorkloadObject[] {
  const edited: unknown[] = [...objects];
  for (const [i, patch] of patches.entries()) {
    const index = objects.findIndex((object) => isTarget(patch.workload, refOf(object)));
    if (index < 0) throw InputError.at('INVALID_PATCH', `patches[${i}].workload`, 'The manifest has no such workload');
    edited[index] = applyPatch(edited[index], patch, `patches[${i}].path`);
  }
  return objects.map((object, i) => {
    const checked = edited[i] === object ? object : host.validateObject(edited[i], 'patches');
    const isSame = isWorkloadObject(checked) && checked.metadata.namespace === object.metadata.namespace;
    if (isSame && workloadKey(refOf(checked)) === workloadKey(refOf(object))) return checked;
    throw InputError.at('INVALID_PATCH', 'patches', 'A patch cannot change the kind, name or namespace');
  });
}

function withReplicas(session: Session, object: WorkloadObject, override: number | undefined): WorkloadObject {
  const kind = kindOf(object);
  if (kind.withReplicas === undefined) {
    if (override === undefined) return object;
    throw InputError.at('INVALID_REQUEST', 'replicas', `A ${object.kind} has no replicas`);
  }
  if (override !== undefined) return kind.withReplicas(object, override);
  if (!kind.hasScale) return object;
  return kind.withReplicas(object, kind.givenReplicas?.(object) ?? impliedReplicas(session, object));
}

/** For a manifest with no `replicas`: the live number, and at least its autoscaler's minimum. */
function impliedReplicas({ cluster, warnings }: Session, object: WorkloadObject): number {
  const ref = refOf(object);
  const live = cluster.workloads.find(ref);
  const autoscaler = autoscalerOf(cluster, ref);
  const minimum = autoscaler ? (autoscaler.spec.minReplicas ?? 1) : 0;
  const replicas = Math.max(live ? replicasOf(live) : 1, minimum);
  if (live && replicas !== 1) {
    const message = `The manifest has no replicas, so ${replicas} are kept. If that field was applied before, kubectl apply resets it to 1.`;
    warnings.add('REPLICAS_KEPT', describeWorkload(ref), message);
  } else if (!live && autoscaler) {
    const message = `The manifest has no replicas, so it starts from its autoscaler's minReplicas of ${replicas}.`;
    warnings.add('REPLICAS_FROM_AUTOSCALER', describeWorkload(ref), message, 'INFO');
  }
  return replicas;
}

export function autoscalerOf({ objects }: Cluster, ref: WorkloadRef): HorizontalPodAutoscaler | undefined {
  return objects
    .list('HorizontalPodAutoscaler', ref.namespace)
    .find(({ spec: { scaleTargetRef } }) => scaleTargetRef.kind === ref.kind && scaleTargetRef.name === ref.name);
}
