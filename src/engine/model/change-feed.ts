import type { ClusterNode } from './node.js';
import type { PodShape } from './pod-shape.js';
import type { Pod } from './pod.js';

/** Something changed on a node. Where it was a pod, the deltas say how the node's count of such pods moved. */
export interface NodeChange {
  readonly node: ClusterNode;
  readonly pod: Pod | null;
  /** The pod's, at that time. */
  readonly shape: PodShape | null;
  /** Pods that hold room, terminating ones included. */
  readonly held: number;
  /** Pods that are not terminating. */
  readonly live: number;
}

const KEPT_CHANGES = 8192;

/**
 * The recent changes to nodes, in order. Whatever is derived from the cluster remembers its position here and catches
 * up when it is next used. A revert is a change like any other, so derived data outlives forks.
 */
export class ChangeFeed {
  private changes: NodeChange[] = [];
  private dropped = 0;
  /** Many readers ask the same in a row. */
  private lastEased = { from: NaN, to: NaN, nodes: null as readonly ClusterNode[] | null };

  get position(): number {
    return this.dropped + this.changes.length;
  }

  publish(node: ClusterNode, pod: Pod | null = null, held = 0, live = 0): void {
    if (this.changes.length === 2 * KEPT_CHANGES) {
      this.changes = this.changes.slice(KEPT_CHANGES);
      this.dropped += KEPT_CHANGES;
    }
    this.changes.push({ node, pod, shape: pod?.shape ?? null, held, live });
  }

  /** The changes after `position`; null if they are no longer kept, and the reader must start afresh. */
  since(position: number): readonly NodeChange[] | null {
    return position < this.dropped ? null : this.changes.slice(position - this.dropped);
  }

  /** The nodes that have changed otherwise than by gaining pods. A pod that came and went is no change. */
  easedSince(from: number): readonly ClusterNode[] | null {
    if (this.lastEased.from !== from || this.lastEased.to !== this.position) {
      const changes = this.since(from);
      this.lastEased = { from, to: this.position, nodes: changes && easedBy(changes) };
    }
    return this.lastEased.nodes;
  }
}

function easedBy(changes: readonly NodeChange[]): ClusterNode[] {
  const eased = new Set<ClusterNode>();
  const arrived = new Set<Pod>();
  for (const { node, pod, held } of changes) {
    if (pod && held > 0) arrived.add(pod);
    else if (pod === null || (held < 0 && !arrived.delete(pod))) eased.add(node);
  }
  return [...eased];
}
