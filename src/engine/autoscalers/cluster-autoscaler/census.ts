import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Configuration } from './configuration.js';
import type { NodeGroup } from './node-groups.js';
import type { Machine, Total } from './totals.js';

export function machineOf({ labels, object: { status } }: ClusterNode): Machine {
  return { labels, capacity: status?.capacity ?? status?.allocatable ?? {} };
}

/** What the program's limits are held against. A node counts even if it is cordoned, down or in no group. */
export class Census {
  nodes = 0;
  private readonly amounts: Map<Total, number>;
  private readonly members = new Map<NodeGroup | null, ClusterNode[]>();

  constructor({ groups, options }: Configuration, nodes: Iterable<ClusterNode>) {
    this.amounts = new Map(options.totals.map((total) => [total, 0]));
    for (const node of nodes) this.add(groups.of(node), node);
  }

  of(group: NodeGroup | null): ClusterNode[] {
    return getOrCreate(this.members, group, (): ClusterNode[] => []);
  }

  amountOf(total: Total): number {
    return this.amounts.get(total) ?? 0;
  }

  add(group: NodeGroup | null, node: ClusterNode): void {
    this.of(group).push(node);
    this.count(node, 1);
  }

  remove(group: NodeGroup, node: ClusterNode): void {
    const members = this.of(group);
    members.splice(members.indexOf(node), 1);
    this.count(node, -1);
  }

  private count(node: ClusterNode, sign: 1 | -1): void {
    const machine = machineOf(node);
    this.nodes += sign;
    for (const [total, amount] of this.amounts) this.amounts.set(total, amount + sign * total.amountIn(machine));
  }
}
