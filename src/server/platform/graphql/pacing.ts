import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  defaultFieldResolver,
  getNullableType,
  type GraphQLField,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isIntrospectionType,
  isListType,
  isObjectType,
  locatedError,
  responsePathAsArray,
} from 'graphql';
import type { GraphqlContext } from '../http/graphql-context.js';
import { lifetimeOf } from '../http/request.js';

const ITEMS_PER_TURN = 200;
/** Waiting for a turn would cost a short list more than it saves. */
const SHORT_LIST = 25;

/** Lets one request's long lists through a few items at a time. graphql-js alone would never let the event loop turn. */
class Pacer {
  private turn = Promise.resolve();
  private room = ITEMS_PER_TURN;

  constructor(private readonly deadline: () => AbortSignal) {}

  pace(items: readonly unknown[], info: GraphQLResolveInfo): Promise<unknown>[] {
    return items.map((item) => {
      if (this.room === 0) this.addTurn(info);
      this.room -= 1;
      return this.turn.then(() => item);
    });
  }

  private addTurn({ fieldNodes, path }: GraphQLResolveInfo): void {
    const signal = this.deadline();
    this.room = ITEMS_PER_TURN;
    this.turn = this.turn.then(async () => {
      await nextTurn();
      // An error that has its place already is not built again for each item that is left.
      if (signal.aborted) throw locatedError(signal.reason, fieldNodes, responsePathAsArray(path));
    });
  }
}

function paceField(field: GraphQLField<unknown, GraphqlContext>, seconds: number): void {
  const { resolve = defaultFieldResolver } = field;
  field.resolve = (parent, args, context, info) => {
    const pace = (items: unknown): unknown => {
      if (!Array.isArray(items) || items.length <= SHORT_LIST) return items;
      return context.once('pacer', () => new Pacer(() => lifetimeOf(context.req).deadline(seconds))).pace(items, info);
    };
    const value = resolve(parent, args, context, info);
    return value instanceof Promise ? value.then(pace) : pace(value);
  };
}

/** Has every long list of objects give way to other requests, and stop at its own request's end or deadline. */
export function paceLists(schema: GraphQLSchema, deadlineSeconds: number): GraphQLSchema {
  const types = Object.values(schema.getTypeMap()).filter(isObjectType);
  for (const field of types.flatMap((type) => (isIntrospectionType(type) ? [] : Object.values(type.getFields())))) {
    const type = getNullableType(field.type);
    if (isListType(type) && isObjectType(getNullableType(type.ofType)))
      paceField(field as GraphQLField<unknown, GraphqlContext>, deadlineSeconds);
  }
  return schema;
}
