/** What the heaps of one ranking share, by node index. A node is in at most one of them. */
export interface HeapStorage {
  readonly priority: Float64Array;
  readonly position: Int32Array;
}

/** A binary max-heap of node indexes, from which any node can be removed. */
export class NodeHeap {
  private readonly items: number[] = [];

  constructor(private readonly storage: HeapStorage) {}

  get size(): number {
    return this.items.length;
  }

  get top(): number | undefined {
    return this.items[0];
  }

  add(node: number): void {
    this.items.push(node);
    this.settle(node, this.items.length - 1);
  }

  remove(node: number): void {
    const last = this.items.pop();
    if (last !== undefined && last !== node) this.settle(last, this.storage.position[node] ?? 0);
  }

  /** To be called after the node's priority has changed. */
  update(node: number): void {
    this.settle(node, this.storage.position[node] ?? 0);
  }

  /** Moves the hole at `place` up or down to where the node belongs, and fills it. */
  private settle(node: number, place: number): void {
    const priority = this.storage.priority[node] ?? 0;
    while (place > 0 && this.priorityAt((place - 1) >> 1) < priority) place = this.fill(place, (place - 1) >> 1);
    for (let left = 2 * place + 1; left < this.items.length; left = 2 * place + 1) {
      const child = left + 1 < this.items.length && this.priorityAt(left + 1) > this.priorityAt(left) ? left + 1 : left;
      if (this.priorityAt(child) <= priority) break;
      place = this.fill(place, child);
    }
    this.items[place] = node;
    this.storage.position[node] = place;
  }

  private priorityAt(place: number): number {
    return this.storage.priority[this.items[place] ?? 0] ?? 0;
  }

  private fill(hole: number, from: number): number {
    const node = this.items[from] ?? 0;
    this.items[hole] = node;
    this.storage.position[node] = hole;
    return from;
  }
}
