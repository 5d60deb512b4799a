import type { Cluster } from '../model/cluster.js';
import type { PodShape } from '../model/pod-shape.js';
import { claimSpecFor, deviceDemandsOf } from './extended-resources.js';
import type { DeviceCluster } from './features.js';
import { inventoryOf } from './inventory.js';
import { blindSpotOf, claimsFor } from './pod-claims.js';
import { MOST_DEVICES_IN_A_CLAIM, type Wish, wishOf } from './requests.js';
import { failuresOf } from './selectors.js';

/** False where allocating the claim is sure to raise no error on any node, so that none need be searched for one. */
export function mayRaiseError(cluster: DeviceCluster, { requests, constraints }: Wish): boolean {
  const inventory = inventoryOf(cluster);
  const options = requests.flat();
  const most = options.reduce((sum, { count }) => sum + (count ?? inventory.mostOnOneNode), 0);
  return (
    (inventory.hasInvalidPool && !cluster.rules.skipsUnsoundPools) ||
    most > MOST_DEVICES_IN_A_CLAIM ||
    ((constraints.length > 0 || !inventory.isTidy) && options.some(({ count }) => count === null)) ||
    options.some(({ selectors }) => failuresOf(cluster, inventory, selectors).ERROR !== undefined)
  );
}

/** Why it is not known whether such a pod gets its devices; null if it is. */
export function doubtAboutDevices(cluster: Cluster, { namespace, spec, demands }: PodShape): string | null {
  const { resourceClaims = [], nodeName } = spec;
  const deviceDemands = deviceDemandsOf(cluster, demands);
  if (resourceClaims.length === 0 && deviceDemands.length === 0) return null;
  const blindSpot = blindSpotOf(cluster, { namespace, resourceClaims });
  if (blindSpot !== null) return blindSpot;

  const specs = [...claimsFor(cluster, { namespace, resourceClaims }).values()].flatMap((claim) =>
    typeof claim === 'string' || claim.allocation ? [] : claim.spec,
  );
  if (nodeName && specs.length > 0)
    return 'it names its node, so the scheduler allocates nothing and it may never start';
  const options = [...specs, claimSpecFor(deviceDemands)].flatMap((it) => wishOf(cluster, '', it).requests.flat());
  const [unknown] = options.flatMap(
    ({ selectors }) => failuresOf(cluster, inventoryOf(cluster), selectors).UNKNOWN ?? [],
  );
  return unknown ? `the selector ${unknown.expression} is taken to be true, since ${unknown.reason}` : null;
}
