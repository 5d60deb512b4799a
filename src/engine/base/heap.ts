/** A binary heap, with the first item in the given order on top. */
export class Heap<Item> {
  private readonly entries: Item[] = [];

  constructor(private readonly compare: (a: Item, b: Item) => number) {}

  get top(): Item | undefined {
    return this.entries[0];
  }

  /** In no particular order. */
  get items(): readonly Item[] {
    return this.entries;
  }

  push(item: Item): void {
    const { entries } = this;
    let place = entries.length;
    while (place > 0) {
      const parent = entries[(place - 1) >> 1] as Item;
      if (this.compare(item, parent) >= 0) break;
      entries[place] = parent;
      place = (place - 1) >> 1;
    }
    entries[place] = item;
  }

  pop(): Item | undefined {
    const { entries } = this;
    const first = entries[0];
    const last = entries.pop() as Item;
    if (entries.length === 0) return first;
    let place = 0;
    for (let child = 1; child < entries.length; child = 2 * place + 1) {
      if (child + 1 < entries.length && this.compare(entries[child + 1] as Item, entries[child] as Item) < 0) child++;
      if (this.compare(entries[child] as Item, last) >= 0) break;
      entries[place] = entries[child] as Item;
      place = child;
    }
    entries[place] = last;
    return first;
  }
}
