/** A node's place in a ranking. It is in at most one heap. */
export interface HeapEntry {
  readonly name: string;
  /** In the order of the names, which cost more to compare. Negative for a node that has no place in it. */
  readonly order: number;
  rating: number;
  /** Its index in that heap's array. */
  place: number;
}

function isBetter(a: HeapEntry, b: HeapEntry): boolean {
  if (a.rating !== b.rating) return a.rating > b.rating;
  return a.order >= 0 && b.order >= 0 ? a.order < b.order : a.name < b.name;
}

/** A binary heap with the highest rating on top, and of equals the first name. Any entry can be moved or removed. */
export class NodeHeap<Entry extends HeapEntry> {
  private readonly entries: Entry[] = [];

  get size(): number {
    return this.entries.length;
  }

  get top(): Entry | undefined {
    return this.entries[0];
  }

  add(entry: Entry): void {
    entry.place = this.entries.push(entry) - 1;
    this.settle(entry);
  }

  remove(entry: Entry): void {
    const last = this.entries.pop();
    if (last === undefined || last === entry) return;
    last.place = entry.place;
    this.entries[last.place] = last;
    this.settle(last);
  }

  /**
   * Moves an entry to where its rating now belongs: up past worse parents, or down past better children. The children
   * of place p are at 2p + 1 and 2p + 2, so when the 9 of [9, 7, 8, 3] falls to 5, it swaps with the 8: [8, 7, 5, 3].
   */
  settle(entry: Entry): void {
    const { entries } = this;
    while (entry.place > 0) {
      const parent = entries[(entry.place - 1) >> 1];
      if (parent === undefined || !isBetter(entry, parent)) break;
      this.swap(entry, parent);
    }
    for (let first = 2 * entry.place + 1; first < entries.length; first = 2 * entry.place + 1) {
      const left = entries[first];
      const right = first + 1 < entries.length ? entries[first + 1] : undefined;
      const child = left && right && isBetter(right, left) ? right : left;
      if (child === undefined || !isBetter(child, entry)) break;
      this.swap(entry, child);
    }
  }

  private swap(a: Entry, b: Entry): void {
    const { place } = a;
    a.place = b.place;
    b.place = place;
    this.entries[a.place] = a;
    this.entries[b.place] = b;
  }
}
