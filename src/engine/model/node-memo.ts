import type { ChangeFeed } from './change-feed.js';
import type { ClusterNode } from './node.js';

/** A value for each node, which is worked out on first use and again after the change feed has named that node. */
export class NodeMemo<Value extends object> {
  private readonly values = new Map<ClusterNode, Value>();
  private position: number;

  constructor(
    private readonly feed: ChangeFeed,
    private readonly create: (node: ClusterNode) => Value,
  ) {
    this.position = feed.position;
  }

  of(node: ClusterNode): Value {
    if (this.position !== this.feed.position) this.catchUp();
    let value = this.values.get(node);
    if (value === undefined) this.values.set(node, (value = this.create(node)));
    return value;
  }

  private catchUp(): void {
    const changes = this.feed.since(this.position);
    if (changes) for (const { node } of changes) this.values.delete(node);
    else this.values.clear();
    this.position = this.feed.position;
  }
}
