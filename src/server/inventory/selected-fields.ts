import type { GraphQLResolveInfo } from 'graphql';
import { selectedBelow } from '../platform/graphql/selection.js';

/** The fields that a link is followed by. */
const NEEDED_FOR: Readonly<Record<string, string>> = { node: 'nodeName', workload: 'workloadRef' };

const withLinks = (fields: string[]): string[] => fields.map((field) => NEEDED_FOR[field] ?? field);

/** What the query selects of an item, or of a plain list's items. */
export function fieldsOfItem(info: GraphQLResolveInfo): string[] {
  return withLinks(selectedBelow(info));
}

/** What the query selects of a connection's items. */
export function fieldsOfPage(info: GraphQLResolveInfo): string[] {
  return withLinks([...selectedBelow(info, 'nodes'), ...selectedBelow(info, 'edges', 'node')]);
}
