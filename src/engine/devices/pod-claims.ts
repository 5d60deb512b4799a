// Mirrors pkg/controller/resourceclaim/controller.go.
import type { PodResourceClaim } from '../kubernetes/index.js';
import { DeviceClaim, type OwnClaims } from '../model/device-claim.js';
import type { ObjectReader } from '../model/object-store.js';
import type { DeviceCluster } from './features.js';
import { namedClaim } from './ledger.js';

/** The key, among a pod's own claims, of the one that the scheduler makes for its extended resources. */
export const EXTENDED_RESOURCES = 'extended resources';

export interface ClaimCluster extends DeviceCluster {
  readonly leftOut: ReadonlySet<string>;
  readonly objects: ObjectReader<'DeviceClass' | 'ResourceSlice' | 'ResourceClaim' | 'ResourceClaimTemplate'>;
}

export interface Claimant {
  readonly namespace: string;
  readonly resourceClaims: readonly PodResourceClaim[] | undefined;
  readonly ownClaims?: { readonly pod: string; readonly claims: OwnClaims | null };
}

/** The entry's claim, or why the pod waits for it. One that is yet to be made from its template is made up. */
export function claimFor(cluster: ClaimCluster, pod: Claimant, entry: PodResourceClaim): DeviceClaim | string {
  const { namespace, ownClaims } = pod;
  const { name, resourceClaimName, resourceClaimTemplateName = '' } = entry;
  if (resourceClaimName !== undefined) {
    const claim = namedClaim(cluster, namespace, resourceClaimName);
    if (claim === undefined) return `could not find ResourceClaim "${namespace}/${resourceClaimName}"`;
    return claim.isDeleting ? `resourceclaim "${resourceClaimName}" is being deleted` : claim;
  }
  const own = ownClaims?.claims?.get(name);
  if (own !== undefined) return own;
  const template = cluster.objects.get('ResourceClaimTemplate', resourceClaimTemplateName, namespace);
  if (template) return new DeviceClaim(namespace, `${ownClaims?.pod ?? ''}-${name}`, template.spec?.spec ?? {});
  const quoted = `"${resourceClaimTemplateName}"`;
  return `PodResourceClaim ${name}: resource claim template ${quoted}: resourceclaimtemplate.resource.k8s.io ${quoted} not found`;
}

/** By the name of their entries. Two entries that name one claim count once. */
export function claimsFor(cluster: ClaimCluster, pod: Claimant): Map<string, DeviceClaim | string> {
  const entries = (pod.resourceClaims ?? []).filter(
    ({ resourceClaimName: name }, i, all) => !name || all.findIndex((it) => it.resourceClaimName === name) === i,
  );
  return new Map(entries.map((entry) => [entry.name, claimFor(cluster, pod, entry)]));
}

/** What the snapshot lacks for the pod's claims to be checked; null if nothing. */
export function blindSpotOf(cluster: ClaimCluster, { namespace, resourceClaims = [] }: Claimant): string | null {
  const { leftOut, objects, rules } = cluster;
  if (leftOut.has('ResourceSlice')) return 'the snapshot does not list resourceslices';
  if (leftOut.has('DeviceClass')) return 'the snapshot does not list deviceclasses';
  if (leftOut.has('ResourceClaim')) return 'the snapshot does not list resourceclaims';
  if (!rules.hasResourceClaims && !objects.has('ResourceSlice'))
    return 'this version of Kubernetes has them off by default, and the snapshot shows no devices';
  const lacksTemplate = resourceClaims.some(
    ({ resourceClaimTemplateName: name }) => name && !objects.get('ResourceClaimTemplate', name, namespace),
  );
  return lacksTemplate && leftOut.has('ResourceClaimTemplate')
    ? 'the snapshot does not list resourceclaimtemplates'
    : null;
}
