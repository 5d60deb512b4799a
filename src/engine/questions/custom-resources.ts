import { InputError } from '../base/input-error.js';
import { groupBy } from '../base/collections.js';
import type { WorkloadRef } from '../contract/common.js';
import type { Patch } from '../contract/fit.js';
import type { CustomResource } from '../inputs.js';
import { matchesSelector } from '../kubernetes/selectors.js';
import { changedPlacement } from '../model/placement-diff.js';
import { changedFields } from '../model/template-diff.js';
import { DEPLOYMENT } from '../model/workload-kinds/deployment.js';
import { ROLLOUT } from '../model/workload-kinds/operators.js';
import { asKind } from '../model/workload-kinds/workload-kind.js';
import { isTarget } from '../model/workload-table.js';
import { describeWorkload, refOf, workloadKey, type WorkloadObject } from '../model/workload.js';
import type { PodGroup, Surroundings } from '../operators/adapter.js';
import { adapterFor } from '../operators/index.js';
import { resourceRefOf, standInFor } from '../operators/stand-ins.js';
import type { Session } from '../simulation/session.js';
import { applyPatch } from './json-patch.js';

/** The code of a warning that some pods of a manifest are not counted. */
export const UNCOUNTED = 'CUSTOM_RESOURCE';

const STORAGE = ['StorageClass', 'PersistentVolume'] as const;

export const isPatchFor = (resource: CustomResource, { workload }: Patch): boolean =>
  isTarget(workload, resourceRefOf(resource));

/** A patched resource is read again, so that it passes the same checks and keeps no more. */
export function patchedResource(
  { host, cluster }: Session,
  resource: CustomResource,
  patches: readonly Patch[],
): CustomResource {
  const edited = patches.reduce<unknown>(
    (document, patch, i) =>
      isPatchFor(resource, patch) ? applyPatch(document, patch, `patches[${i}].path`) : document,
    resource,
  );
  if (edited === resource) return resource;
  const [read] = host.readManifest(JSON.stringify(edited), 'patches', cluster.settings.workloadKinds).resources ?? [];
  if (read && workloadKey(resourceRefOf(read)) === workloadKey(resourceRefOf(resource))) return read;
  throw InputError.at('INVALID_PATCH', 'patches', 'A patch cannot change the kind, name or namespace');
}

/** The workloads that operators would make of a manifest's resources. `listed` are the manifest's own. */
export function adapted(
  session: Session,
  resources: readonly CustomResource[],
  listed: readonly WorkloadObject[],
): { standIns: WorkloadObject[]; hasGaps: boolean } {
  const { cluster, warnings } = session;
  const distinct = [...new Map(resources.map((it) => [workloadKey(resourceRefOf(it)), it])).values()];
  const byNamespace = groupBy(distinct, (it) => resourceRefOf(it).namespace);
  const results = distinct.map((resource) => {
    const ref = resourceRefOf(resource);
    const surroundings: Surroundings = {
      resources: byNamespace.get(ref.namespace) ?? [],
      deployment(name) {
        const wanted = { group: DEPLOYMENT.group, kind: DEPLOYMENT.kind, namespace: ref.namespace, name };
        const written = listed.find((object) => isTarget(wanted, refOf(object)));
        return asKind(written ?? cluster.workloads.find(wanted)?.object ?? null, DEPLOYMENT);
      },
    };
    const found = adapterFor(ref, cluster.settings.workloadKinds)?.podsOf(resource, surroundings) ?? [
      'no adapter knows its kind',
    ];
    const gaps = found.filter((it) => typeof it === 'string');
    if (gaps.length > 0) {
      const subject = describeWorkload(ref);
      warnings.add(UNCOUNTED, subject, `Some pods of ${subject} are not counted: ${gaps.join('; ')}.`);
    }
    const groups = found.filter((it) => typeof it !== 'string');
    return {
      standIns: groups.map((group) => standInFor(cluster, resource, withKnownDisks(session, ref, group))),
      hasGaps: gaps.length > 0,
    };
  });
  const standIns = results.flatMap((it) => it.standIns);
  for (const standIn of standIns) sayWhatIsAssumed(session, standIn);
  const lent = listed.filter((object) => changesAbsentRollout(session, object, standIns));
  return { standIns, hasGaps: lent.length > 0 || results.some((it) => it.hasGaps) };
}

/** A Deployment of no replicas whose labels are a live Rollout's lends it its template, and a change rolls that out. */
function changesAbsentRollout(
  { cluster, warnings }: Session,
  object: WorkloadObject,
  standIns: readonly WorkloadObject[],
): boolean {
  const { replicas, template, selector } = asKind(object, DEPLOYMENT)?.spec ?? {};
  if (template === undefined || replicas !== 0) return false;
  const rollout = cluster.workloads.inNamespace(refOf(object).namespace).find(({ type, current, ref }) => {
    const live = type === ROLLOUT ? (current?.template ?? current?.sample?.shape.template) : undefined;
    if (live === undefined || !matchesSelector(selector, live.metadata?.labels ?? {})) return false;
    const changed = current?.template ? changedFields(live, template) : changedPlacement(live, template);
    return changed.length > 0 && !standIns.some((it) => isTarget(ref, refOf(it)));
  });
  if (rollout === undefined) return false;
  const subject = describeWorkload(rollout.ref);
  const message =
    `${subject} seems to take its template from ${describeWorkload(refOf(object))}, and its new pods are not counted. ` +
    'Add the Rollout to the manifest.';
  warnings.add(UNCOUNTED, subject, message);
  return true;
}

/** Nobody runs such an operator without storage, so a snapshot that lists none is only silent about it. */
function withKnownDisks({ cluster, warnings }: Session, ref: WorkloadRef, group: PodGroup): PodGroup {
  const showsStorage = STORAGE.some((kind) => cluster.lists(kind) || cluster.objects.has(kind));
  if (showsStorage || group.kind !== 'StatefulSet' || !group.spec.volumeClaimTemplates?.length) return group;
  const message = 'The snapshot lists neither StorageClasses nor volumes, so its claims are taken to be met anywhere.';
  warnings.add('OPERATOR_DISKS_LEFT_OUT', describeWorkload(ref), message);
  return { ...group, spec: { ...group.spec, volumeClaimTemplates: [] } };
}

function sayWhatIsAssumed({ warnings }: Session, { origin }: WorkloadObject): void {
  if (origin === undefined || origin.isVerbatim) return;
  const message = `Its pods are those that an operator with default settings makes of ${describeWorkload(origin.source.ref)}.`;
  warnings.add('OPERATOR_DEFAULTS_ASSUMED', describeWorkload(origin.workload), message, 'INFO');
}
