import DataLoader from 'dataloader';
import { groupBy } from '../../../engine/base/collections.js';

/**
 * Turns a query about many clusters into one about a single cluster. Calls that come together with equal arguments, as
 * a GraphQL list's do, share one round trip. Nothing is remembered afterwards.
 */
export function byCluster<Row extends { readonly clusterName: string }, Args = void>(
  query: (clusters: string[], args: Args) => Promise<Row[]>,
): (cluster: string, args: Args) => Promise<Row[]> {
  const loader = new DataLoader<{ cluster: string; args: Args }, Row[]>(
    async (calls) => {
      const results = new Map<(typeof calls)[number], Row[]>();
      for (const alike of groupBy(calls, ({ args }) => JSON.stringify(args)).values()) {
        const [first] = alike;
        const rows = first ? await query([...new Set(alike.map(({ cluster }) => cluster))], first.args) : [];
        const found = groupBy(rows, ({ clusterName }) => clusterName);
        for (const call of alike) results.set(call, found.get(call.cluster) ?? []);
      }
      return calls.map((call) => results.get(call) ?? []);
    },
    { cache: false },
  );
  return (cluster, args) => loader.load({ cluster, args });
}
