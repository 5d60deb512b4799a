import DataLoader from 'dataloader';
import type { Request } from 'express';

/** What the resolvers of one GraphQL request share. */
export class GraphqlContext {
  private readonly loaders = new Map<string, unknown>();

  constructor(readonly req: Request) {}

  /** The request's loader of that name, which turns a query for each row into one for all. */
  loader<Key, Value>(name: string, loadAll: DataLoader.BatchLoadFn<Key, Value>): DataLoader<Key, Value> {
    if (!this.loaders.has(name)) this.loaders.set(name, new DataLoader(loadAll));
    return this.loaders.get(name) as DataLoader<Key, Value>;
  }
}
