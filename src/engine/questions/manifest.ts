import type { Patch } from '../contract/fit.js';
import { InputError } from '../base/input-error.js';
import type { CustomResource } from '../inputs.js';
import { KINDS, type KubeObject, type PersistentVolumeClaim } from '../kubernetes/index.js';
import { groupBy } from '../base/collections.js';
import type { StoredObject } from '../model/object-store.js';
import { isTarget } from '../model/workload-table.js';
import {
  describeWorkload,
  isWorkloadObject,
  refOf,
  wantedReplicas,
  workloadKey,
  type WorkloadObject,
} from '../model/workload.js';
import { ensureClaim } from '../simulation/claims.js';
import type { Session } from '../simulation/session.js';
import { adapted, isPatchFor, patchedResource } from './custom-resources.js';
import { withoutSpentHooks } from './hooks.js';
import { applyPatch } from './json-patch.js';
import { refusalToApply, warnOfCountedObjects } from './refused-objects.js';
import { asItWouldRun, rescaledWorkloads, withLastingReplicas } from './replica-count.js';

export interface ManifestRequest {
  readonly manifest: string;
  readonly namespace?: string;
  readonly patches?: readonly Patch[];
  readonly replicas?: number;
  /** For a manifest that only changes the cluster, and is not what is asked about. */
  readonly keepsSuspended?: boolean;
}

export interface PreparedManifest {
  /** Each has its namespace and, if it can be scaled, its replicas. */
  readonly workloads: readonly WorkloadObject[];
  readonly hasUnmodelledPods: boolean;
}

/** Reads a manifest, applies what is not a workload, and returns the workloads. `path` names the request field. */
export function prepareManifest(session: Session, request: ManifestRequest, path = 'manifest'): PreparedManifest {
  const manifest = session.host.readManifest(request.manifest, path, session.cluster.settings.workloadKinds);
  const { objects, warnings, hasUnmodelledPods, counted = [], resources = [] } = manifest;
  const { patches = [] } = request;
  session.warnings.addAll(warnings);
  const placed = objects.map((object) =>
    inNamespace(session, object, request.namespace, KINDS[object.kind].namespaced),
  );
  applySupportingObjects(session, placed);
  warnOfCountedObjects(session, counted, request.namespace ?? 'default');

  const listed = lastOfEach(session, placed.filter(isWorkloadObject));
  const custom = resources.map((it) => patchedResource(session, inNamespace(session, it, request.namespace), patches));
  const rescaled = rescaledWorkloads(session, placed, listed);
  const own = patched(session, [...withoutSpentHooks(session, listed), ...rescaled], patches, custom);
  const { standIns, hasGaps } = adapted(session, custom, own);
  // A Deployment that only lends its template to a Rollout is not what `replicas` is about.
  const lenders = new Set(standIns.map(({ origin }) => origin?.source.object));
  const asked = [...own.slice(0, own.length - rescaled.length).filter((it) => !lenders.has(it)), ...standIns];
  if (request.replicas !== undefined && asked.length !== 1) {
    throw InputError.at(
      'INVALID_REQUEST',
      'replicas',
      `Needs a manifest with one workload, and this one has ${asked.length}`,
    );
  }
  const workloads = lastOfEach(session, [...own, ...standIns]).map((object) => {
    const lasting = withLastingReplicas(session, object, object === asked[0] ? request.replicas : undefined);
    return request.keepsSuspended ? lasting : asItWouldRun(session, lasting);
  });
  session.checkReplicas(
    workloads.reduce((sum, object) => sum + wantedReplicas(object), 0),
    request.replicas === undefined ? path : 'replicas',
  );
  for (const { metadata } of workloads) warnIfNamespaceIsMissing(session, metadata.namespace ?? '');
  return { workloads, hasUnmodelledPods: hasUnmodelledPods || hasGaps };
}

function inNamespace<O extends KubeObject | CustomResource>(
  { warnings }: Session,
  object: O,
  given: string | undefined,
  namespaced = true,
): O {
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

/** `kubectl apply` leaves the labels that others gave a namespace, and admission goes by those. */
function merged({ cluster }: Session, object: StoredObject): StoredObject {
  const { name, labels, annotations } = object.metadata;
  const live = object.kind === 'Namespace' ? cluster.objects.get('Namespace', name)?.metadata : undefined;
  if (live === undefined) return object;
  const metadata = {
    ...live,
    labels: { ...live.labels, ...labels },
    annotations: { ...live.annotations, ...annotations },
  };
  return { ...object, metadata };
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
    else if (object.kind === 'PersistentVolume' && cluster.objects.get(object.kind, object.metadata.name)) continue;
    else if (refusalToApply(session, object) === null) cluster.objects.put(merged(session, object));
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
  resources: readonly CustomResource[],
): readonly WorkloadObject[] {
  const edited: unknown[] = [...objects];
  for (const [i, patch] of patches.entries()) {
    if (resources.some((resource) => isPatchFor(resource, patch))) continue;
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
