import { getOrCreate } from '../../base/collections.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import type { Claim } from './claim.js';
import { POOL } from './labels.js';
import { unitsOf } from './offer.js';
import type { Pool } from './pool.js';
import type { Refusal } from './requirements.js';
import type { Option, Template } from './template.js';

/** What a node counts towards its pool's limit on a resource: its capacity, and not what it can allocate. */
export function shareOf({ object: { status } }: ClusterNode, resource: string): number {
  return resource === 'nodes' ? 1 : unitsOf(status?.capacity ?? status?.allocatable, resource);
}

/**
 * What the pools' limits leave, within one batch. A claim is charged as the largest type that it could become: under a
 * limit of 14 cores with types of 2, 4 and 8, the first claim takes 8 and the second 4, however small they turn out.
 */
export class Limits {
  private readonly remaining = new Map<Pool, Map<string, number>>();

  constructor(
    private readonly nodes: readonly ClusterNode[],
    private readonly counts: (node: ClusterNode) => boolean,
    private readonly share: typeof shareOf,
  ) {}

  /** The types that are small enough, or why none is. */
  within(template: Template): readonly Option[] | Refusal {
    const { pool } = template.offer;
    const remaining = this.of(pool);
    if (remaining.get('nodes') === 0)
      return () => `node limits have been exhausted for nodepool (NodePool=${pool.name})`;
    let { options } = template;
    for (const [resource, left] of remaining) {
      const capacity = template.capacity(resource);
      const isWithin = ({ index }: Option): boolean => (capacity[index] ?? 0) <= left;
      if (!options.every(isWithin)) options = options.filter(isWithin);
    }
    if (options.length > 0) return options;
    return () => `all available instance types exceed limits for nodepool (NodePool=${pool.name})`;
  }

  charge(claim: Claim): void {
    const { template } = claim;
    const remaining = this.of(template.offer.pool);
    for (const [resource, left] of remaining) {
      const capacity = template.capacity(resource);
      const largest = claim.options.reduce((most, { index }) => Math.max(most, capacity[index] ?? 0), 0);
      remaining.set(resource, left - largest);
    }
  }

  private of(pool: Pool): Map<string, number> {
    return getOrCreate(this.remaining, pool, () => {
      const isMember = (node: ClusterNode): boolean => labelOf(node.labels, POOL) === pool.name && this.counts(node);
      const members = pool.limits.size === 0 ? [] : this.nodes.filter(isMember);
      const left = (resource: string, limit: number): number =>
        members.reduce((rest, node) => rest - this.share(node, resource), limit);
      return new Map([...pool.limits].map(([resource, limit]) => [resource, left(resource, limit)]));
    });
  }
}
