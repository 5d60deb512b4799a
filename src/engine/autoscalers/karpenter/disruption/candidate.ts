import type { ClusterNode } from '../../../model/node.js';
import type { Pod } from '../../../model/pod.js';
import { capacityTypeOf, instanceTypeOf, zoneOf } from '../../../providers/index.js';
import type { Config } from '../config.js';
import { isReschedulable } from '../nodes.js';
import type { Machine, MachineOffering } from '../offer.js';
import type { Pool } from '../pool.js';
import { expiryOf } from './ageing.js';

/** Mirrors EvictionCost in pkg/utils/disruption/disruption.go. */
function evictionCost({ notes, shape }: Pod): number {
  return Math.max(-10, Math.min(10, 1 + (notes?.deletionCost ?? 0) / 2 ** 27 + shape.priority / 2 ** 25));
}

/** A node of Karpenter's, as it is at one moment. Mirrors pkg/controllers/disruption/types.go. */
export class Candidate {
  readonly pods: readonly Pod[];
  readonly machine: Machine | undefined;
  readonly offering: MachineOffering | undefined;
  /** What moving its pods is taken to cost, with one for the node itself. */
  readonly burden: number;
  readonly isEmpty: boolean;
  /** Lower ones go first: from 1.14 by savings for each unit of burden, and before that by burden and age. */
  readonly rank: number;

  constructor(
    config: Config,
    readonly node: ClusterNode,
    readonly pool: Pool,
    time: number,
  ) {
    this.pods = node.pods.filter(isReschedulable);
    this.machine = config.offerTo(pool).machines.get(instanceTypeOf(node.object) ?? '');
    const [zone, capacityType] = [zoneOf(node.object), capacityTypeOf(node.labels)];
    this.offering = this.machine?.offerings.find(
      ({ market }) => market.zone === zone && market.capacityType === capacityType,
    );
    this.burden = this.pods.reduce((sum, pod) => sum + Math.max(0, evictionCost(pod)), 1);
    const { isRecent } = config.options;
    this.isEmpty = isRecent ? this.burden <= 1 : this.pods.length === 0;
    if (isRecent) this.rank = -this.cost / this.burden;
    else {
      const left = (expiryOf(config, pool, node) - time) / pool.expireAfter;
      const share = Number.isFinite(left) ? Math.max(0, Math.min(1, left)) : 1;
      this.rank = share * node.pods.reduce((sum, pod) => sum + evictionCost(pod), 0);
    }
  }

  /** Zero where the cloud no longer offers it, so that nothing is cheaper. */
  get cost(): number {
    return this.offering?.cost ?? 0;
  }
}

export function totalCost(candidates: readonly Candidate[]): number {
  return candidates.reduce((sum, { cost }) => sum + cost, 0);
}
