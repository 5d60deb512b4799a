import { getOrCreate } from '../../base/collections.js';
import type { Labels, Requirement } from '../../kubernetes/index.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';

/**
 * Finds, from a node's labels, the few things that may reach it. A disk that needs `hostname in (n1)` is filed under
 * hostname=n1, and one that needs no label is offered to every node. It holds no nodes, so it outlives changes to them.
 */
export class LabelIndex<Item> {
  private readonly anywhere: Item[] = [];
  private readonly byLabel = new Map<string, Map<string, Item[]>>();

  /** A node must meet all of the requirements. The caller still checks that. */
  add(item: Item, requirements: readonly Requirement[] = []): void {
    const anchors = requirements.filter(({ operator }) => operator === 'In');
    const anchor = anchors.find(({ key }) => key === HOSTNAME) ?? anchors[0];
    if (anchor === undefined) {
      this.anywhere.push(item);
      return;
    }
    const byValue = getOrCreate(this.byLabel, anchor.key, () => new Map<string, Item[]>());
    for (const value of anchor.values ?? []) getOrCreate(byValue, value, (): Item[] => []).push(item);
  }

  candidatesFor(labels: Labels): readonly Item[] {
    let items: readonly Item[] = this.anywhere;
    for (const [key, byValue] of this.byLabel) {
      const value = labelOf(labels, key);
      const filed = value === undefined ? undefined : byValue.get(value);
      if (filed) items = items.concat(filed);
    }
    return items;
  }
}
