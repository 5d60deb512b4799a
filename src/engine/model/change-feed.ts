import type { ClusterNode } from './node.js';
import type { PodShape } from './pod-shape.js';

/** Something changed on a node. Where it was a pod, the deltas say how the node's count of such pods moved. */
export interface NodeChange {
  readonly node: ClusterNode;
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

  get position(): number {
    return this.dropped + this.changes.length;
  }

  publish(node: ClusterNode, shape: PodShape | null = null, held = 0, live = 0): void {
    if (this.changes.length === 2 * KEPT_CHANGES) {
      this.changes = this.changes.slice(KEPT_CHANGES);
      this.dropped += KEPT_CHANGES;
    }
    this.changes.push({ node, shape, held, live });
  }

  /** The changes after `position`; null if they are no longer kept, and the reader must start afresh. */
  since(position: number): readonly NodeChange[] | null {
    return position < this.dropped ? null : this.changes.slice(position - this.dropped);
  }
}
