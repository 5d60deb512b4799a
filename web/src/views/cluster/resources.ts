import type { ResourceUnit } from '../../../../src/engine/contract/capacity.js';
import type { NodeFragment } from '../../generated/graphql.js';
import { bytes, number, percent, plural } from '../../lib/format.js';

export const RESOURCES = { cpu: 'CPU', memory: 'Memory', pods: 'Pod slots', 'pod-ips': 'Pod IPs' };
export type Resource = keyof typeof RESOURCES;
export const RESOURCE_NAMES = Object.keys(RESOURCES) as Resource[];

export const UNITS: Readonly<Record<Resource, ResourceUnit>> = {
  cpu: 'CORE',
  memory: 'BYTE',
  pods: 'INTEGER',
  'pod-ips': 'INTEGER',
};

export const GROUPINGS = { pool: 'By pool', zone: 'By zone' };
export type Grouping = keyof typeof GROUPINGS;

export interface Usage {
  requested: number;
  /** Null where no limit is known. */
  allocatable: number | null;
  /** Whether the limit is, at least in part, only a provider's default. */
  isAssumed?: boolean;
}

const NODE_FIELDS = { cpu: 'cpu', memory: 'memory', pods: 'pods', 'pod-ips': 'podIps' } as const;

export function usageOf(node: NodeFragment, resource: Resource): Usage {
  const field = NODE_FIELDS[resource];
  return {
    requested: node[`${field}Requested`],
    allocatable: node[`${field}Allocatable`],
    isAssumed: resource === 'pod-ips' && node.podIpsAssumed,
  };
}

export const shareOf = ({ requested, allocatable }: Usage): number | null =>
  allocatable ? requested / allocatable : null;

const HEAT_STEPS = [0.2, 0.4, 0.6, 0.8, 0.9];

export const HEAT_LEGEND = [...[0, ...HEAT_STEPS].map((step) => `${step * 100}%+`), 'Over 100%'];

/** The class that colours a share. */
export function heatOf(share: number | null): string {
  if (share === null) return 'heat-unknown';
  return `heat-${HEAT_STEPS.filter((step) => share >= step).length + Number(share > 1)}`;
}

export function amountIn(unit: ResourceUnit): (amount: number) => string {
  if (unit === 'CORE') return (cores) => plural(Number(cores.toFixed(2)), 'core');
  return unit === 'BYTE' ? bytes : number;
}

export function describeShare(usage: Usage): string {
  const share = shareOf(usage);
  if (share === null) return usage.allocatable === null ? 'Unknown' : 'None';
  return `${usage.isAssumed ? '≈' : ''}${percent(share)}`;
}

export function describeUsage({ requested, allocatable, isAssumed }: Usage, resource: Resource): string {
  const format = resource === 'memory' ? bytes : number;
  if (allocatable === null) return `${format(requested)}, of a limit that is not known`;
  return `${format(requested)} of ${isAssumed ? 'an assumed ' : ''}${format(allocatable)}${resource === 'cpu' ? ' cores' : ''}`;
}
