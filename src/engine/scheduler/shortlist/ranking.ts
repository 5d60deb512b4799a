import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { type HeapEntry, NodeHeap } from './node-heap.js';

export const INFEASIBLE = -1;
/** Infeasible for a reason that preemption may cure. */
export const CROWDED = -2;

/** Splits a cell further. Zero is the tag of every node that has not been given one. */
export type Tag = number | string;

/** One node, standing for all that get its verdict in the same words. */
export interface NodeGroup {
  readonly node: ClusterNode;
  size: number;
}

export interface RankingRule {
  /** Nodes in one cell are alike in all that is not theirs alone. */
  cellOf(node: ClusterNode): number;
  /** The total of the node's absolute scores, or INFEASIBLE or CROWDED. */
  rate(node: ClusterNode): number;
}

interface Entry extends HeapEntry {
  readonly node: ClusterNode;
  readonly cell: number;
  /** Null while the node is infeasible. */
  group: NodeHeap<Entry> | null;
  /** The feed's position when it was last rated. */
  ratedAt: number;
}

/**
 * The feasible nodes in groups, by cell and tag, each with its best node on top. It depends only on what a node has by
 * itself, so it serves every pod with the same requests and node rules. A change to a node, its coming and going
 * included, costs one heap update.
 *
 *     zone a, no replica: [n1 180, n4 171]     zone a, 1 replica: [n2 190]     zone b, no replica: [n3 175, n5 160]
 *
 * The zones are cells. The counts are tags, which hold for one workload: when another takes its turn, it tags anew.
 */
export class Ranking {
  /** Stands for the shortlist whose counts the tags are. */
  taggedBy: object | null = null;
  /** The nodes that it leaves out, until the next change. */
  refused: readonly NodeGroup[] | null = null;
  /** The nodes that are CROWDED, or that nominated pods may make so. */
  readonly crowded = new Set<ClusterNode>();
  /** By node index. */
  private readonly entries: (Entry | undefined)[] = [];
  private readonly untagged: NodeHeap<Entry>[] = [];
  private readonly tagged: Map<Tag, NodeHeap<Entry>>[] = [];
  private readonly tags = new Map<Entry, Tag>();
  private position = -Infinity;

  constructor(
    private readonly cluster: Cluster,
    private readonly rule: RankingRule,
  ) {}

  catchUp(): void {
    const { feed, nodes } = this.cluster;
    if (this.position === feed.position) return;
    const changes = feed.since(this.position);
    this.position = feed.position;
    this.refused = null;
    if (changes) for (const { node } of changes) this.refresh(node.index);
    else for (let i = 0; i < Math.max(nodes.indexed.length, this.entries.length); i++) this.refresh(i);
  }

  has(node: ClusterNode): boolean {
    return Boolean(this.entries[node.index]?.group);
  }

  setTag(node: ClusterNode, tag: Tag): void {
    const entry = this.entries[node.index];
    if (entry === undefined) return;
    if (tag === 0) this.tags.delete(entry);
    else this.tags.set(entry, tag);
    if (entry.group) moveTo(entry, this.groupFor(entry, tag));
  }

  clearTags(): void {
    for (const entry of this.tags.keys()) if (entry.group) moveTo(entry, this.groupFor(entry, 0));
    this.tags.clear();
  }

  /** Calls `visit` with the best node of each group, its rating, and the number of nodes in the group. */
  forEachGroup(visit: (best: ClusterNode, rating: number, size: number) => void): void {
    const report = ({ top, size }: NodeHeap<Entry>): void => {
      if (top) visit(top.node, top.rating, size);
    };
    this.untagged.forEach(report);
    this.tagged.forEach((groups) => {
      for (const [tag, heap] of groups) {
        if (heap.size === 0) groups.delete(tag);
        else report(heap);
      }
    });
  }

  private refresh(index: number): void {
    const node = this.cluster.nodes.indexed[index];
    let entry = this.entries[index];
    // A revert frees an index, and the next fork may have given it to another node.
    if (entry?.node !== node) {
      if (entry) this.forget(entry);
      entry = this.entries[index] = node && this.entryFor(node);
    }
    if (entry === undefined || entry.ratedAt === this.position) return;

    entry.ratedAt = this.position;
    const rating = entry.node.present ? this.rule.rate(entry.node) : INFEASIBLE;
    const group = rating < 0 ? null : this.groupFor(entry, this.tags.size && (this.tags.get(entry) ?? 0));
    if (rating === CROWDED || (group && entry.node.nominated.length > 0)) this.crowded.add(entry.node);
    else if (this.crowded.size > 0) this.crowded.delete(entry.node);
    const isRerated = rating !== entry.rating;
    entry.rating = rating;
    if (group !== entry.group) moveTo(entry, group);
    else if (isRerated) group?.settle(entry);
  }

  private forget(entry: Entry): void {
    moveTo(entry, null);
    this.crowded.delete(entry.node);
  }

  private entryFor(node: ClusterNode): Entry {
    const cell = this.rule.cellOf(node);
    // The snapshot's nodes are indexed by name.
    const order = node.index < this.cluster.snapshotNodes.length ? node.index : -1;
    return { node, name: node.name, order, cell, rating: INFEASIBLE, group: null, place: 0, ratedAt: -1 };
  }

  private groupFor({ node, cell }: Entry, given: Tag): NodeHeap<Entry> {
    // Nominated pods count for some incoming pods and not for others, so such a node can stand only for itself.
    const tag = node.nominated.length > 0 ? `#${node.index}` : given;
    if (tag === 0) return (this.untagged[cell] ??= new NodeHeap());
    const groups = (this.tagged[cell] ??= new Map());
    let heap = groups.get(tag);
    if (heap === undefined) groups.set(tag, (heap = new NodeHeap()));
    return heap;
  }
}

function moveTo(entry: Entry, group: NodeHeap<Entry> | null): void {
  if (group === entry.group) return;
  entry.group?.remove(entry);
  entry.group = group;
  group?.add(entry);
}
