import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';

/** Something in which the nodes of one cell must agree. It is fixed for a node until `labelVersion` moves. */
export type Trait = (node: ClusterNode) => unknown;

interface Branch {
  readonly cell: number;
  readonly next: Map<unknown, Branch>;
}

/**
 * Numbers the combinations of traits, as nodes are first asked about. With the traits zone and soft taints, the nodes
 * (a, 0), (b, 0), (a, 1) and (a, 0) are in three cells, and the last shares the first one's.
 */
export class Cells {
  private readonly root: Branch = { cell: 0, next: new Map() };
  private readonly nodes: ClusterNode[] = [];
  private readonly cells: number[] = [];
  private branches = 0;

  constructor(private readonly traits: readonly Trait[]) {}

  of(node: ClusterNode): number {
    if (this.nodes[node.index] === node) return this.cells[node.index] ?? 0;
    let branch = this.root;
    for (const traitOf of this.traits)
      branch = getOrCreate(branch.next, traitOf(node), () => ({ cell: ++this.branches, next: new Map() }));
    this.nodes[node.index] = node;
    return (this.cells[node.index] = branch.cell);
  }
}
