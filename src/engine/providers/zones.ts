import type { Labels, NodeObject } from '../kubernetes/index.js';
import { pick, ZONE_LABEL, zoneOf } from './node-facts.js';
import { marksOf } from './registry.js';

const ZONAL_LABELS = new Set(marksOf(({ zonal }) => zonal));

/** Providers and CSI drivers each name the zone under a key of their own. */
function isZonal(key: string): boolean {
  return key.endsWith('/zone') || key.endsWith('/zone-id') || ZONAL_LABELS.has(key);
}

/** A zone may have an ID in the standard label, and its name in a driver's. This gives the former for either. */
export function zonesByAlias(nodes: readonly NodeObject[]): Map<string, string> {
  const zones = new Map<string, string>();
  for (const node of nodes) {
    const zone = zoneOf(node);
    if (zone === null || zones.has(zone)) continue;
    for (const alias of Object.values(pick(node.metadata.labels, isZonal))) zones.set(alias, zone);
  }
  return zones;
}

/** The labels of a node that is moved to a zone. Each spelling of the zone is taken from a node that is there. */
export function inZone(labels: Labels, zone: string, nodes: readonly NodeObject[]): Labels {
  const neighbour = nodes.find((node) => zoneOf(node) === zone)?.metadata.labels ?? { [ZONE_LABEL]: zone };
  const zonal = pick(neighbour, isZonal);
  return { ...(labels[ZONE_LABEL] === zone ? labels : withoutZone(labels)), ...zonal };
}

export function withoutZone(labels: Labels): Labels {
  return pick(labels, (key) => !isZonal(key));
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
