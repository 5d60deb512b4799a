import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';
import { groupBy } from '../../../engine/base/collections.js';
import type { Projection } from '../schema/projection.js';

function fieldsIn(set: SelectionSetNode | undefined, info: GraphQLResolveInfo): FieldNode[] {
  return (set?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return [selection];
    const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : info.fragments[selection.name.value];
    return fieldsIn(fragment?.selectionSet, info);
  });
}

/** The names of the fields that the query may select at this path below the one that is being resolved. */
export function selectedBelow(info: GraphQLResolveInfo, ...path: string[]): string[] {
  const children = (fields: readonly FieldNode[]): FieldNode[] =>
    fields.flatMap((field) => fieldsIn(field.selectionSet, info));
  let fields = children(info.fieldNodes);
  for (const name of path) fields = children(fields.filter((field) => field.name.value === name));
  return fields.map((field) => field.name.value);
}

/** Whether the query may select this path below the field that is being resolved. Directives count as true. */
export function selects(info: GraphQLResolveInfo, ...path: string[]): boolean {
  return selectedBelow(info, ...path.slice(0, -1)).some((name) => name === path.at(-1));
}

/** All that the query may select below the field that is being resolved, under whatever aliases. */
export function projectionOf(info: GraphQLResolveInfo, fields = info.fieldNodes): Projection {
  const children = fields.flatMap((field) => fieldsIn(field.selectionSet, info));
  if (children.length === 0) return null;
  const byName = [...groupBy(children, ({ name }) => name.value)];
  return Object.fromEntries(byName.map(([name, same]) => [name, projectionOf(info, same)]));
}
