// Mirrors extendeddynamicresources.go in pkg/scheduler/framework/plugins/dynamicresources.
import { byName, compareText } from '../base/collections.js';
import type { ResourceClaimSpec } from '../kubernetes/index.js';
import { derived } from '../model/derived.js';
import type { ObjectReader } from '../model/object-store.js';
import type { Demand } from '../model/pod-shape.js';
import { type DeviceCluster, hasFeature } from './features.js';

type ClassCluster = Pick<DeviceCluster, 'derived' | 'rules' | 'devices'> & {
  readonly objects: ObjectReader<'DeviceClass'>;
};

const IMPLICIT_PREFIX = 'deviceclass.resource.kubernetes.io/';

/** A container's plain request, such as `nvidia.com/gpu`, that devices of a class can meet. */
export interface DeviceDemand extends Demand {
  readonly className: string;
}

/** Of several classes with one name, the newest wins, and then the first by name. */
const classesByResource = derived(
  ({ objects }: ClassCluster) => {
    const winnersLast = objects
      .list('DeviceClass')
      .sort(
        ({ metadata: a }, { metadata: b }) =>
          compareText(a.creationTimestamp ?? '~', b.creationTimestamp ?? '~') || byName(b, a),
      );
    return new Map(
      winnersLast.flatMap(({ metadata: { name }, spec }) =>
        [IMPLICIT_PREFIX + name, spec?.extendedResourceName ?? []].flat().map((resource) => [resource, name] as const),
      ),
    );
  },
  ({ objects }) => objects.versionOf('DeviceClass'),
);

const NONE: readonly DeviceDemand[] = [];

export function deviceDemandsOf(cluster: ClassCluster, demands: readonly Demand[]): readonly DeviceDemand[] {
  if (!cluster.objects.has('DeviceClass') || !hasFeature(cluster, 'devicesMeetExtendedResources')) return NONE;
  return demands.flatMap((demand) => {
    const className = classesByResource(cluster).get(demand.name);
    return className === undefined ? [] : { ...demand, className };
  });
}

/** The names under which containers can ask for the class. */
export function resourceNamesOf(cluster: ClassCluster, className: string): string[] {
  if (!hasFeature(cluster, 'devicesMeetExtendedResources')) return [];
  return [...classesByResource(cluster)].flatMap(([resource, name]) => (name === className ? resource : []));
}

/** Kubernetes has a request for each container, and init containers reuse devices, which comes to the pod's total. */
export function claimSpecFor(demands: readonly DeviceDemand[]): ResourceClaimSpec {
  const requests = demands.map(({ name, amount, className }) => ({
    name,
    exactly: { deviceClassName: className, count: amount },
  }));
  return { devices: { requests } };
}
