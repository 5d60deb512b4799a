import { InputError } from '../base/input-error.js';
import { groupBy } from '../base/collections.js';
import type { Patch } from '../contract/fit.js';
import type { CustomResource } from '../inputs.js';
import { DEPLOYMENT } from '../model/workload-kinds/deployment.js';
import { asKind } from '../model/workload-kinds/workload-kind.js';
import { isTarget } from '../model/workload-table.js';
import { describeWorkload, refOf, workloadKey, type WorkloadObject } from '../model/workload.js';
import type { Surroundings } from '../operators/adapter.js';
import { adapterFor } from '../operators/index.js';
import { resourceRefOf, standInFor } from '../operators/stand-ins.js';
import type { Session } from '../simulation/session.js';
import { applyPatch } from './json-patch.js';

/** The code of a warning that some pods of a manifest are not counted. */
export const UNCOUNTED = 'CUSTOM_RESOURCE';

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
    return { standIns: groups.map((group) => standInFor(cluster, resource, group)), hasGaps: gaps.length > 0 };
  });
  const standIns = results.flatMap((it) => it.standIns);
  for (const standIn of standIns) sayWhatIsAssumed(session, standIn);
  return { standIns, hasGaps: results.some((it) => it.hasGaps) };
}

function sayWhatIsAssumed({ warnings }: Session, { origin }: WorkloadObject): void {
  if (origin === undefined || origin.isVerbatim) return;
  const message = `Its pods are those that the operator makes of ${describeWorkload(origin.source.ref)}, with the operator's default settings.`;
  warnings.add('OPERATOR_DEFAULTS_ASSUMED', describeWorkload(origin.workload), message, 'INFO');
}
