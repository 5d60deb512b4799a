// Mirrors pkg/registry/resource/utils.go and pkg/apis/resource/validation/validation.go.
import { formsOf, requestsIn, wantedCount } from '../../devices/requests.js';
import type { KubeObject, ResourceClaimSpec } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { Refusal } from '../step.js';

const ADMIN_LABEL = 'resource.kubernetes.io/admin-access';

function specOf(object: KubeObject | null): ResourceClaimSpec | undefined {
  if (object?.kind === 'ResourceClaim') return object.spec;
  return object?.kind === 'ResourceClaimTemplate' ? object.spec?.spec : undefined;
}

/** What a claim asks for, whether or not the API server has filled in its defaults. */
function askedFor(spec: ResourceClaimSpec): string {
  const forms = requestsIn(spec).flatMap(formsOf);
  return JSON.stringify([
    forms.map((form) => [form.name, form.deviceClassName, wantedCount(form), form.selectors ?? [], !form.adminAccess]),
    (spec.devices?.constraints ?? []).map(({ requests = [], matchAttribute }) => [requests, matchAttribute]),
  ]);
}

/** Neither a claim nor a template can be changed, and admin access needs the consent of the namespace. */
export function checkDeviceClaim({ objects }: Cluster, object: KubeObject, live: KubeObject | null): Refusal | null {
  const [spec, before] = [specOf(object), specOf(live)];
  if (spec === undefined) return null;
  if (before !== undefined)
    return askedFor(spec) === askedFor(before) ? null : { verdict: 'invalid', reason: 'spec: field is immutable' };
  const namespace = objects.get('Namespace', object.metadata.namespace ?? '');
  const index = requestsIn(spec).findIndex((request) => formsOf(request).some(({ adminAccess }) => adminAccess));
  if (index < 0 || namespace === undefined || namespace.metadata.labels?.[ADMIN_LABEL] === 'true') return null;
  const rule = `admin access to devices requires the \`${ADMIN_LABEL}: true\` label on the containing namespace`;
  return { verdict: 'invalid', reason: `spec.devices.requests[${index}].adminAccess: Forbidden: ${rule}` };
}
