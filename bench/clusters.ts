import type { Raw } from '../test/support/objects.js';
import { clusterObjects } from './cluster.js';
import { mixedClusterObjects } from './mixed-cluster.js';

/** The objects of each kind of cluster, by its number of nodes. */
export const CLUSTERS = {
  mixed: mixedClusterObjects,
  plain: (nodes) => clusterObjects({ nodes }),
  autoscaled: (nodes) => clusterObjects({ nodes, onKarpenter: true }),
  'own-shapes': (nodes) => clusterObjects({ nodes, ownShapes: true }),
} satisfies Record<string, (nodes: number) => Iterable<Raw>>;

export type ClusterKind = keyof typeof CLUSTERS;
