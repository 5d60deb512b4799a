import { z } from 'zod';
import { InputError } from '../../engine/base/input-error.js';
import { nameOf } from './schema/inspect.js';

const MAX_PAGE_SIZE = 5000;
const pageSize = z.int().min(1).max(MAX_PAGE_SIZE).default(100).describe('The most items to return.');

/** A page's place in a REST query string. */
export const pageQuery = z.strictObject({
  limit: pageSize,
  cursor: z.string().optional().describe('The `nextCursor` of the page before.'),
});
export type PageQuery = z.output<typeof pageQuery>;

/** A page's place in GraphQL arguments. */
export const pageArgs = z.strictObject({
  first: pageSize,
  after: z.string().optional().describe('The `endCursor` of the page before.'),
});
export type PageArgs = z.output<typeof pageArgs>;

export interface Connection<Item> {
  readonly edges: readonly { readonly cursor: string; readonly node: Item }[];
  readonly nodes: readonly Item[];
  readonly pageInfo: z.output<typeof pageInfo>;
  readonly totalCount: number;
}

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly nextCursor: string | null;
  readonly totalCount: number;
}

const totalCount = z.int().describe('The number of items on all pages.');

const pageInfo = z
  .object({
    hasNextPage: z.boolean().describe('Whether more items follow.'),
    hasPreviousPage: z.boolean().describe('Whether this page was asked for with `after`.'),
    startCursor: z.string().nullable().describe("The first item's cursor."),
    endCursor: z.string().nullable().describe("The last item's cursor, to pass as `after`."),
  })
  .meta({ id: 'PageInfo', description: 'Where a page is in its list.' });

function idOf(item: z.ZodObject): string {
  const named = nameOf(item);
  if (!named) throw new Error('The items of a page need .meta({ id })');
  return named.id;
}

/** The schema of a REST page. Call it once for a type. */
export function pageOf(item: z.ZodObject): z.ZodObject {
  return z
    .object({
      items: z.array(item).describe('The items on this page.'),
      nextCursor: z.string().nullable().describe('The `cursor` of the next page; null on the last.'),
      totalCount,
    })
    .meta({ id: `${idOf(item)}Page`, description: 'One page of a list.' });
}

/** The schema of a Relay connection. Call it once for a type. */
export function connectionOf(item: z.ZodObject): z.ZodObject {
  const edge = z
    .object({ cursor: z.string().describe("The item's place in the list."), node: item.describe('The item.') })
    .meta({ id: `${idOf(item)}Edge`, description: 'An item with its cursor.' });
  return z
    .object({
      edges: z.array(edge).describe('The items, with their cursors.'),
      nodes: z.array(item).describe('The items alone.'),
      pageInfo: pageInfo.describe('Where this page is in the list.'),
      totalCount,
    })
    .meta({ id: `${idOf(item)}Connection`, description: 'One page of a list.' });
}

/** A list in a stable order. A cursor holds the last row's sort key, so it outlives that row. */
export interface Listing<Row, Key, Item> {
  readonly key: z.ZodType<Key>;
  keyOf(row: Row): Key;
  rows(after: Key | undefined, take: number): Promise<readonly Row[]> | readonly Row[];
  count(): Promise<number> | number;
  present(row: Row): Item;
}

function decodeCursor<Key>(key: z.ZodType<Key>, cursor: string): Key {
  try {
    return key.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw InputError.at('INVALID_CURSOR', 'cursor', 'This is not a cursor of this list');
  }
}

export async function paginate<Row, Key, Item>(
  { first, after }: PageArgs,
  listing: Listing<Row, Key, Item>,
): Promise<Connection<Item>> {
  const rows = await listing.rows(after === undefined ? undefined : decodeCursor(listing.key, after), first + 1);
  const edges = rows.slice(0, first).map((row) => ({
    cursor: Buffer.from(JSON.stringify(listing.keyOf(row))).toString('base64url'),
    node: listing.present(row),
  }));
  const hasNextPage = rows.length > first;
  const hasPreviousPage = after !== undefined;
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    pageInfo: {
      hasNextPage,
      hasPreviousPage,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
    totalCount: hasNextPage || hasPreviousPage ? await listing.count() : edges.length,
  };
}

/** Serves a list over REST. */
export async function restPage<Item>(
  { limit, cursor }: PageQuery,
  list: (args: PageArgs) => Promise<Connection<Item>>,
): Promise<Page<Item>> {
  const page = await list({ first: limit, after: cursor });
  const nextCursor = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  return { items: page.nodes, nextCursor, totalCount: page.totalCount };
}
