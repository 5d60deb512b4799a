import { compareText, groupBy } from '../../../../src/engine/base/collections.js';
import { useScope } from '../../api/scope.js';
import { type Loaded, useQuery } from '../../api/use-query.js';
import { NodeNamesDocument, type NodeNamesQuery } from '../../generated/graphql.js';
import { plural } from '../../lib/format.js';

export type NamedNode = NodeNamesQuery['nodeRows'][number];

/** The nodes of the page's snapshot, for a form to offer. */
export function useNodes(): Loaded<NodeNamesQuery> {
  const { cluster, snapshot } = useScope();
  return useQuery(NodeNamesDocument, { cluster, snapshot });
}

/** Each pool's name, with its label in a list. */
export function poolOptions(nodes: readonly NamedNode[]): Record<string, string> {
  return Object.fromEntries(
    [...groupBy(nodes, ({ pool }) => pool ?? '')]
      .filter(([pool]) => pool !== '')
      .sort(([a], [b]) => compareText(a, b))
      .map(([pool, members]) => [pool, `${pool} (${plural(members.length, 'node')})`]),
  );
}
