import type { NodeFragment } from '../../generated/graphql.js';
import { bytes, number } from '../../lib/format.js';

export const RESOURCES = { cpu: 'CPU', memory: 'Memory', pods: 'Pod slots', 'pod-ips': 'Pod IPs' };
export type Resource = keyof typeof RESOURCES;
export const RESOURCE_NAMES = Object.keys(RESOURCES) as Resource[];

export const GROUPINGS = { pool: 'By pool', zone: 'By zone' };
export type Grouping = keyof typeof GROUPINGS;

export interface Usage {
  requested: number;
  /** Null where no limit is known. */
  allocatable: number | null;
}

const NODE_FIELDS = { cpu: 'cpu', memory: 'memory', pods: 'pods', 'pod-ips': 'podIps' } as const;

export function usageOf(node: NodeFragment, resource: Resource): Usage {
  const field = NODE_FIELDS[resource];
  return { requested: node[`${field}Requested`], allocatable: node[`${field}Allocatable`] };
}

export const shareOf = ({ requested, allocatable }: Usage): number | null =>
  allocatable ? requested / allocatable : null;

const HEAT_STEPS = [0.2, 0.4, 0.6, 0.8, 0.9];

export const HEAT_LEGEND = [0, ...HEAT_STEPS].map((step) => `${step * 100}%+`);

/** The class that colours a share. */
export const heatOf = (share: number | null): string =>
  share === null ? 'heat-unknown' : `heat-${HEAT_STEPS.filter((step) => share >= step).length}`;

export function describeUsage({ requested, allocatable }: Usage, resource: Resource): string {
  const format = resource === 'memory' ? bytes : number;
  if (allocatable === null) return `${format(requested)}, with no known limit`;
  return `${format(requested)} of ${format(allocatable)}${resource === 'cpu' ? ' cores' : ''}`;
}
