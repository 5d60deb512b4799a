import { createContext } from 'preact';
import type { ShellQuery } from '../generated/graphql.js';

/** Whether the viewer's role may store snapshots and plans. */
export const MayStore = createContext(false);

/** A user's role may differ from cluster to cluster. With no cluster, whether there is any. */
export function mayStore({ grants }: ShellQuery['viewer'], cluster: string | undefined): boolean {
  return grants.some(({ role, clusters }) => role !== 'READ' && (!cluster || !clusters || clusters.includes(cluster)));
}
