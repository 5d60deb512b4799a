import { labelOf, ZONE } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import { claimsOf, isEphemeralClaim, volumeOf } from '../../model/volumes.js';
import { type Filter, PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

const REGION = 'topology.kubernetes.io/region';

/** Each label that a volume may carry, and the node label to fall back to. */
const ZONE_LABELS: readonly (readonly [key: string, fallback: string])[] = [
  ['failure-domain.beta.kubernetes.io/zone', ZONE],
  ['failure-domain.beta.kubernetes.io/region', REGION],
  [ZONE, ZONE],
  [REGION, REGION],
];

interface Restriction {
  readonly volume: string;
  readonly key: string;
  readonly fallback: string;
  readonly values: readonly string[];
}

/** A bound volume's zone and region labels must match the node's. A node with no such label passes. */
export const volumeZone: Filter = {
  name: 'VolumeZone',
  perPod: true,
  prepare(pod, cluster) {
    const restrictions: Restriction[] = [];
    for (const claim of claimsOf(cluster, pod)) {
      const { volumeName } = claim.spec;
      if (!volumeName || isEphemeralClaim(pod, claim.metadata.name)) continue;
      const volume = volumeOf(cluster, claim);
      if (volume === undefined && !cluster.leftOut.has('PersistentVolume')) {
        return {
          rejection: `persistentvolume "${volumeName}" not found`,
          detail: `claim ${claim.metadata.name} names it`,
        };
      }
      for (const [key, fallback] of ZONE_LABELS) {
        const values = labelOf(volume?.metadata.labels, key)?.split('__');
        if (values && !values.includes('')) restrictions.push({ volume: volumeName, key, fallback, values });
      }
    }
    if (restrictions.length === 0) return SKIP;

    const valueOn = (node: ClusterNode, { key, fallback }: Restriction): string | undefined =>
      labelOf(node.labels, key) ?? labelOf(node.labels, fallback);
    const broken = (node: ClusterNode): Restriction[] =>
      ZONE_LABELS.some(([key]) => labelOf(node.labels, key) !== undefined)
        ? restrictions.filter((restriction) => !restriction.values.includes(valueOn(node, restriction) ?? ''))
        : [];
    return {
      key: JSON.stringify(restrictions.map(({ key, values }) => [key, values])),
      status: (node) => (broken(node).length > 0 ? UNRESOLVABLE : PASS),
      messages: () => ['node(s) had no available volume zone'],
      detail: (node) =>
        broken(node)
          .map(
            (it) => `volume ${it.volume} is in ${it.values.join(' or ')}, the node in ${valueOn(node, it) ?? 'none'}`,
          )
          .join('; '),
    };
  },
};
