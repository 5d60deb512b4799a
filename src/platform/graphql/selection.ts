import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';

function fieldsIn(set: SelectionSetNode | undefined, info: GraphQLResolveInfo): FieldNode[] {
  return (set?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return [selection];
    const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : info.fragments[selection.name.value];
    return fieldsIn(fragment?.selectionSet, info);
  });
}

/** Whether the query may select this path below the field that is being resolved. Directives count as true. */
export function selects(info: GraphQLResolveInfo, ...path: string[]): boolean {
  let fields = info.fieldNodes;
  for (const name of path) {
    fields = fields.flatMap((field) => fieldsIn(field.selectionSet, info)).filter((field) => field.name.value === name);
  }
  return fields.length > 0;
}
