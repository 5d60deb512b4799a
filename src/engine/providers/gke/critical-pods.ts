import type { Cluster } from '../../model/cluster.js';

/** Whether the API server admits the system's priority classes only under a quota, as GKE's is set up to. */
export function limitsCriticalPods({ objects, nodes }: Cluster): boolean {
  return (
    objects.get('ResourceQuota', 'gcp-critical-pods', 'kube-system') !== undefined ||
    nodes.all.some(({ labels }) => 'cloud.google.com/gke-nodepool' in labels)
  );
}
