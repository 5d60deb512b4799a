import type { PersistentVolume, PersistentVolumeClaim } from '../../kubernetes/index.js';
import { labelOf, ZONE } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodView } from '../../model/pod-inputs.js';
import { claimsOf, volumeOf } from '../../model/volumes.js';
import { localFilter } from '../framework/define.js';
import type { ClusterView } from '../framework/inputs.js';
import { PASS, SKIP, UNRESOLVABLE, PodRejection } from '../framework/plugin.js';

const REGION = 'topology.kubernetes.io/region';

/** Each label that a volume may carry, and the node label to fall back to. */
const ZONE_LABELS: readonly (readonly [key: string, fallback: string])[] = [
  ['failure-domain.beta.kubernetes.io/zone', ZONE],
  ['failure-domain.beta.kubernetes.io/region', REGION],
  [ZONE, ZONE],
  [REGION, REGION],
];

interface Restriction {
  readonly key: string;
  readonly fallback: string;
  readonly values: readonly string[];
}

function restrictionsOf(volume: PersistentVolume | undefined): Restriction[] {
  if (volume?.metadata.labels === undefined) return [];
  return ZONE_LABELS.flatMap(([key, fallback]) => {
    const values = labelOf(volume.metadata.labels, key)?.split('__');
    return values && !values.includes('') ? { key, fallback, values } : [];
  });
}

const valueOn = ({ labels }: ClusterNode, { key, fallback }: Restriction): string | undefined =>
  labelOf(labels, key) ?? labelOf(labels, fallback);

const breaks = (node: ClusterNode, restriction: Restriction): boolean =>
  !restriction.values.includes(valueOn(node, restriction) ?? '') &&
  ZONE_LABELS.some(([key]) => labelOf(node.labels, key) !== undefined);

/** The plugin passes over the claims of ephemeral volumes. */
function claimsWithVolumes(
  cluster: ClusterView<never, 'PersistentVolumeClaim'>,
  pod: PodView<'namespace' | 'claims' | 'ephemeralClaims'>,
): PersistentVolumeClaim[] {
  return claimsOf(cluster, pod).filter(
    ({ metadata, spec }) => spec.volumeName && !pod.ephemeralClaims.includes(metadata.name),
  );
}

/**
 * A bound volume's zone and region labels must match the node's. A node with no such label passes.
 * Mirrors pkg/scheduler/framework/plugins/volumezone/volume_zone.go.
 */
export const volumeZone = localFilter({
  name: 'VolumeZone',
  reads: {
    pod: ['namespace', 'claims', 'ephemeralClaims'],
    cluster: ['leftOut'],
    kinds: ['PersistentVolumeClaim', 'PersistentVolume'],
  },
  preFilter(pod, cluster) {
    const claims = claimsWithVolumes(cluster, pod);
    const lost = claims.find((claim) => volumeOf(cluster, claim) === undefined);
    if (lost && !cluster.leftOut.has('PersistentVolume')) {
      const { metadata, spec } = lost;
      return new PodRejection(
        `persistentvolume "${spec.volumeName ?? ''}" not found`,
        `claim ${metadata.name} names it`,
      );
    }
    const restrictions = claims.flatMap((claim) => restrictionsOf(volumeOf(cluster, claim)));
    return restrictions.length === 0 ? SKIP : restrictions;
  },
  filter: (restrictions, cluster) => ({
    status: (node) => (restrictions.some((restriction) => breaks(node, restriction)) ? UNRESOLVABLE : PASS),
    messages: () => ['node(s) had no available volume zone'],
    detail: (node, _message, pod) =>
      claimsWithVolumes(cluster, pod)
        .flatMap((claim) =>
          restrictionsOf(volumeOf(cluster, claim))
            .filter((restriction) => breaks(node, restriction))
            .map((it) => {
              const zones = it.values.join(' or ');
              return `volume ${claim.spec.volumeName ?? ''} is in ${zones}, the node in ${valueOn(node, it) ?? 'none'}`;
            }),
        )
        .join('; '),
  }),
});
