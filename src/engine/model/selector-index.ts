import { firstBy, getOrCreate } from '../base/collections.js';
import type { Labels, LabelSelector } from '../kubernetes/index.js';
import { matchesSelector } from '../kubernetes/selectors.js';

interface Entry<Item> {
  readonly item: Item;
  readonly selector: LabelSelector;
  readonly place: number;
}

/** Finds the objects that select a pod, without trying each of them: a namespace can have thousands of Services. */
export class SelectorIndex<Item> {
  /** By the key and value of one label that the selector asks for. */
  private readonly anchored = new Map<string, Map<string, Entry<Item>[]>>();
  private readonly loose: Entry<Item>[] = [];

  constructor(items: readonly Item[], selectorOf: (item: Item) => LabelSelector | undefined) {
    for (const [place, item] of items.entries()) {
      const selector = selectorOf(item);
      if (selector) this.listFor(selector).push({ item, selector, place });
    }
  }

  /** In the order in which they were given. */
  selecting(labels: Labels): Item[] {
    const candidates = [...this.loose];
    for (const key in labels)
      for (const entry of this.anchored.get(key)?.get(labels[key] ?? '') ?? []) candidates.push(entry);
    const matching = candidates.filter(({ selector }) => matchesSelector(selector, labels));
    return matching.sort((a, b) => a.place - b.place).map(({ item }) => item);
  }

  /** The shortest so far, since many selectors share a label such as the name of their release. */
  private listFor({ matchLabels = {} }: LabelSelector): Entry<Item>[] {
    const lists = Object.entries(matchLabels).map(([key, value]) => {
      const values = getOrCreate(this.anchored, key, () => new Map<string, Entry<Item>[]>());
      return getOrCreate(values, value, (): Entry<Item>[] => []);
    });
    return firstBy(lists, (a, b) => a.length - b.length) ?? this.loose;
  }
}
