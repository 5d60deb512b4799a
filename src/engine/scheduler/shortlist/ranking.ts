import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { type HeapStorage, NodeHeap } from './node-heap.js';

export const INFEASIBLE = -1;

/** Splits a cell further. Zero is the tag of every node that has not been given one. */
export type Tag = number | string;

export interface RankingRule {
  /** The cell of each node, by index: nodes in one cell are alike in all that is not theirs alone. */
  readonly cells: Int32Array;
  /** The total of the node's absolute scores, or INFEASIBLE. */
  rate(node: ClusterNode): number;
}

/**
 * The feasible nodes in groups, by cell and tag, each with its best node on top. It depends only on what a node has by
 * itself, so it serves every pod with the same requests and node rules, and a change costs one heap update.
 */
export class Ranking {
  /** Whoever set the present tags. */
  borrower: object | null = null;
  private readonly storage: HeapStorage;
  /** Below one, and higher for an earlier name, so that it breaks ties between whole scores. */
  private readonly tieBreak: Float64Array;
  private readonly heapOf: (NodeHeap | null)[];
  private readonly untagged: NodeHeap[] = [];
  private readonly tagged: Map<Tag, NodeHeap>[] = [];
  private readonly tags = new Map<ClusterNode, Tag>();
  private readonly ratedAt: Float64Array;
  private position = -Infinity;

  constructor(
    private readonly cluster: Cluster,
    private readonly rule: RankingRule,
  ) {
    const { sorted } = cluster.nodes;
    this.storage = { priority: new Float64Array(sorted.length), position: new Int32Array(sorted.length) };
    this.tieBreak = new Float64Array(sorted.length);
    this.ratedAt = new Float64Array(sorted.length).fill(-1);
    this.heapOf = new Array<NodeHeap | null>(sorted.length).fill(null);
    sorted.forEach((node, rank) => (this.tieBreak[node.index] = 1 - (rank + 1) / (sorted.length + 1)));
  }

  catchUp(): void {
    const { feed, nodes } = this.cluster;
    const changes = feed.since(this.position);
    this.position = feed.position;
    if (changes === null) for (const node of nodes.indexed) this.rate(node);
    else for (const { node } of changes) if (this.ratedAt[node.index] !== this.position) this.rate(node);
  }

  setTag(node: ClusterNode, tag: Tag): void {
    if (tag === 0) this.tags.delete(node);
    else this.tags.set(node, tag);
    if (this.heapOf[node.index]) this.moveTo(node, this.groupFor(node, tag));
  }

  clearTags(): void {
    for (const node of this.tags.keys()) if (this.heapOf[node.index]) this.moveTo(node, this.groupFor(node, 0));
    this.tags.clear();
  }

  /** Calls `visit` with the best node of each group, and the number of nodes in it. */
  forEachGroup(visit: (best: ClusterNode, size: number) => void): void {
    const { indexed } = this.cluster.nodes;
    const report = ({ top, size }: NodeHeap): void => {
      const best = top === undefined ? undefined : indexed[top];
      if (best) visit(best, size);
    };
    this.untagged.forEach(report);
    this.tagged.forEach((groups) => {
      for (const [tag, heap] of groups) {
        if (heap.size === 0) groups.delete(tag);
        else report(heap);
      }
    });
  }

  /** What the rule last gave a feasible node. */
  ratingOf(node: ClusterNode): number {
    return Math.floor(this.storage.priority[node.index] ?? 0);
  }

  private rate(node: ClusterNode): void {
    this.ratedAt[node.index] = this.position;
    const score = node.present ? this.rule.rate(node) : INFEASIBLE;
    if (score === INFEASIBLE) {
      this.moveTo(node, null);
      return;
    }
    this.storage.priority[node.index] = score + (this.tieBreak[node.index] ?? 0);
    const heap = this.groupFor(node, this.tags.size === 0 ? 0 : (this.tags.get(node) ?? 0));
    if (heap === this.heapOf[node.index]) heap.update(node.index);
    else this.moveTo(node, heap);
  }

  private moveTo({ index }: ClusterNode, heap: NodeHeap | null): void {
    if (heap === this.heapOf[index]) return;
    this.heapOf[index]?.remove(index);
    this.heapOf[index] = heap;
    heap?.add(index);
  }

  private groupFor(node: ClusterNode, given: Tag): NodeHeap {
    const cell = this.rule.cells[node.index] ?? 0;
    // Nominated pods count for some incoming pods and not for others, so such a node can stand only for itself.
    const tag = node.nominated.length > 0 ? `#${node.index}` : given;
    if (tag === 0) return (this.untagged[cell] ??= new NodeHeap(this.storage));
    const groups = (this.tagged[cell] ??= new Map());
    let heap = groups.get(tag);
    if (heap === undefined) groups.set(tag, (heap = new NodeHeap(this.storage)));
    return heap;
  }
}
