import type { Fields } from '../../ingest/values.js';
import type { Cluster } from '../../server/clusters/clusters.schemas.js';
import { patchWithoutSecrets } from '../../server/clusters/scheduler-secrets.js';
import { clusterPath, type Server } from './server.js';

export function readCluster(server: Server, cluster: string): Promise<Cluster> {
  return server.request('GET', clusterPath(cluster));
}

export function patchSettings(server: Server, cluster: string, patch: Fields): Promise<Cluster> {
  return server.request('PATCH', clusterPath(cluster, 'settings'), patchWithoutSecrets(patch));
}
