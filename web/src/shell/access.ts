import { createContext } from 'preact';
import type { ShellQuery } from '../generated/graphql.js';

/** Whether the viewer's role may store snapshots and plans. */
export const MayStore = createContext(false);

/** Whether it may change the cluster's settings, and delete. */
export const MayAdminister = createContext(false);

type Viewer = ShellQuery['viewer'];

/** A user's role may differ from cluster to cluster. With no cluster, those on any. */
export function rolesOn({ grants }: Viewer, cluster: string | undefined): Viewer['grants'][number]['role'][] {
  return grants.flatMap(({ role, clusters }) => (!cluster || !clusters || clusters.includes(cluster) ? role : []));
}

export function mayStore(viewer: Viewer, cluster: string | undefined): boolean {
  return rolesOn(viewer, cluster).some((role) => role !== 'READ');
}
