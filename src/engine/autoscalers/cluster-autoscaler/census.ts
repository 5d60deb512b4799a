import { getOrCreate } from '../../base/collections.js';
import { milli } from '../../base/quantity.js';
import type { ResourceList } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import type { NodeGroup, NodeGroups } from './node-groups.js';
import { GIB } from './options.js';

/** What --cores-total and --memory-total count: whole cores, and GiB. */
export interface Size {
  readonly cpu: number;
  readonly memory: number;
}

export function sizeOf(capacity: ResourceList = {}): Size {
  return {
    cpu: Math.ceil(Number(milli(capacity['cpu'])) / 1000),
    memory: Number(milli(capacity['memory']) / 1000n) / GIB,
  };
}

/** What the program's limits are held against. A node counts even if it is cordoned, down or in no group. */
export class Census {
  nodes = 0;
  cpu = 0;
  memory = 0;
  private readonly members = new Map<NodeGroup | null, ClusterNode[]>();

  constructor(groups: NodeGroups, nodes: Iterable<ClusterNode>) {
    for (const node of nodes) this.add(groups.of(node), node);
  }

  of(group: NodeGroup | null): ClusterNode[] {
    return getOrCreate(this.members, group, (): ClusterNode[] => []);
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

  private count({ object: { status } }: ClusterNode, sign: 1 | -1): void {
    const { cpu, memory } = sizeOf(status?.capacity ?? status?.allocatable);
    this.nodes += sign;
    this.cpu += sign * cpu;
    this.memory += sign * memory;
  }
}
