import DataLoader from 'dataloader';
import { z } from 'zod';
import type { Collection, Found, Lookup, Views } from '../../engine/views/look-up.js';
import { ApiError, type Refusal } from '../platform/errors/api-error.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';

/** The key under which an item remembers its snapshot, for the fields that lead on from it. JSON leaves it out. */
export const READER = Symbol('SnapshotReader');
export type Linked<View> = View & { readonly [READER]: SnapshotReader };

type AnyFound = Found<Views[Collection]>;
type Search<Name extends Collection> = Pick<Lookup<Name>, 'collection' | 'filter' | 'fields'>;

const KEY_LENGTHS: Record<Collection, number> = { nodes: 1, pods: 2, workloads: 4 };

/** About as many rows come from a worker at once, since this thread can do nothing else while it receives them. */
const ROWS_PER_CALL = 5000;

/** Wrapped, so that a batch's first results need not wait for its last. */
interface Pending {
  readonly found: Promise<AnyFound | Refusal | undefined>;
}

function inCalls(lookups: readonly Lookup[]): Lookup[][] {
  const calls: Lookup[][] = [];
  let rows = Infinity;
  for (const lookup of lookups) {
    if (rows >= ROWS_PER_CALL) {
      calls.push([]);
      rows = 0;
    }
    calls.at(-1)?.push(lookup);
    rows += lookup.limit ?? Infinity;
  }
  return calls;
}

/** Reads one snapshot for one request. What is asked in the same tick goes to a worker together, one call at a time. */
export class SnapshotReader {
  private readonly loader: DataLoader<Lookup, Pending, string>;

  constructor(lookUpAll: (lookups: readonly Lookup[]) => Promise<(AnyFound | Refusal)[]>) {
    let last: Promise<unknown> = Promise.resolve();
    const send = (call: Lookup[]): Pending[] => {
      const results = last.then(() => lookUpAll(call));
      last = results.catch(() => undefined);
      return call.map((_, index) => ({ found: results.then((all) => all[index]) }));
    };
    this.loader = new DataLoader((lookups) => Promise.resolve(inCalls(lookups).flatMap(send)), {
      cacheKeyFn: (lookup) => JSON.stringify(lookup),
    });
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

  private async find<Name extends Collection>(lookup: Lookup<Name>): Promise<Found<Views[Name]>> {
    const found = await (await this.loader.load(lookup)).found;
    if (found && 'code' in found) throw new ApiError(found);
    return found as Found<Views[Name]>;
  }

  private link<View extends object>(view: View): Linked<View> {
    return Object.assign(view, { [READER]: this });
  }
}
