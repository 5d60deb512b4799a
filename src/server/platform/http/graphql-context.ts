import DataLoader from 'dataloader';
import type { Request } from 'express';

/** What the resolvers of one GraphQL request share. */
export class GraphqlContext {
  private readonly shared = new Map<string, unknown>();

  constructor(readonly req: Request) {}

  /** The request's loader of that name, which turns a query for each row into one for all. */
  loader<Key, Value>(name: string, loadAll: DataLoader.BatchLoadFn<Key, Value>): DataLoader<Key, Value> {
    return this.once(name, () => new DataLoader(loadAll));
  }

  /** The request's value of that name, which is made when it is first wanted. */
  once<Value>(name: string, create: () => Value): Value {
    if (!this.shared.has(name)) this.shared.set(name, create());
    return this.shared.get(name) as Value;
  }
}
