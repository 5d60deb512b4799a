import type { Labels, NodeObject } from '../kubernetes/index.js';
import { ZONE_LABEL, zoneOf } from './node-facts.js';

/** Providers and CSI drivers each name the zone in their own way, such as topology.com.tencent.cloud.csi.cbs/zone. */
const ZONAL_KEY = /\/zone(-id)?$|^tke\.cloud\.tencent\.com\/route-eni-subnet-ids$/;

/** The labels of a node that is moved to a zone. Each spelling of the zone is taken from a node that is there. */
export function inZone(labels: Labels, zone: string, nodes: readonly NodeObject[]): Labels {
  const neighbour = nodes.find((node) => zoneOf(node) === zone)?.metadata.labels ?? { [ZONE_LABEL]: zone };
  const zonal = Object.fromEntries(Object.entries(neighbour).filter(([key]) => ZONAL_KEY.test(key)));
  return { ...(labels[ZONE_LABEL] === zone ? labels : withoutZone(labels)), ...zonal };
}

export function withoutZone(labels: Labels): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([key]) => !ZONAL_KEY.test(key)));
}

export function zonesOf(nodes: readonly NodeObject[]): string[] {
  return [...new Set(nodes.flatMap((node) => zoneOf(node) ?? []))].sort();
}

/** A zone for each new node: always the one with the fewest members, as a cloud's scaling group chooses. */
export function spreadOver(zones: readonly string[], members: readonly NodeObject[], count: number): string[] {
  const sizes = zones.map((zone) => ({ zone, size: members.filter((node) => zoneOf(node) === zone).length }));
  return Array.from({ length: count }, () => {
    const emptiest = sizes.reduce((best, next) => (next.size < best.size ? next : best));
    emptiest.size++;
    return emptiest.zone;
  });
}
