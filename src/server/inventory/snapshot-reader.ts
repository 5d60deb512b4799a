import DataLoader from 'dataloader';
import { z } from 'zod';
import type { Collection, Filters, Found, Lookup, Views } from '../../engine/views/look-up.js';
import { parseSelector } from '../../engine/kubernetes/selectors.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';

/** The key under which an item remembers its snapshot, for the fields that lead on from it. JSON leaves it out. */
export const READER = Symbol('SnapshotReader');
export type Linked<View> = View & { readonly [READER]: SnapshotReader };

type AnyFound = Found<Views[Collection]>;
type Search<Name extends Collection> = Pick<Lookup<Name>, 'collection' | 'filter' | 'fields'>;

const KEY_LENGTHS: Record<Collection, number> = { nodes: 1, pods: 2, workloads: 4 };

/** Reads one snapshot for one request. What is asked in the same tick goes to a worker in one call. */
export class SnapshotReader {
  private readonly loader: DataLoader<Lookup, AnyFound, string>;

  constructor(lookUpAll: (lookups: readonly Lookup[]) => Promise<AnyFound[]>) {
    this.loader = new DataLoader(lookUpAll, { cacheKeyFn: (lookup) => JSON.stringify(lookup) });
  }

  async all<Name extends Collection>(search: Search<Name>): Promise<Views[Name][]> {
    return (await this.find(search)).rows.map(({ view }) => view);
  }

  async one<Name extends Collection>(search: Search<Name>): Promise<Linked<Views[Name]> | null> {
    const [row] = (await this.find({ ...search, limit: 1 })).rows;
    return row ? this.link(row.view) : null;
  }

  async page<Name extends Collection>(search: Search<Name>, page: PageArgs): Promise<Connection<Linked<Views[Name]>>> {
    let totalCount = 0;
    return paginate(page, {
      key: z.array(z.string()).length(KEY_LENGTHS[search.collection]),
      keyOf: ({ key }: Found<Views[Name]>['rows'][number]) => key,
      rows: async (after, limit) => {
        const found = await this.find({ ...search, after, limit });
        totalCount = found.totalCount;
        return found.rows;
      },
      count: () => totalCount,
      present: ({ view }) => this.link(view),
    });
  }

  private find<Name extends Collection>(lookup: Lookup<Name>): Promise<Found<Views[Name]>> {
    // In the worker, a bad selector would fail every other field of its batch.
    const { selector = '' }: Filters[Collection] = lookup.filter;
    parseSelector(selector, 'selector');
    return this.loader.load(lookup) as Promise<Found<Views[Name]>>;
  }

  private link<View extends object>(view: View): Linked<View> {
    return Object.assign(view, { [READER]: this });
  }
}
