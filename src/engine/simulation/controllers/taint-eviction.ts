import { withDefaultTolerations } from '../../admission/default-tolerations.js';
import type { Toleration } from '../../kubernetes/index.js';
import { toleratedSeconds } from '../../kubernetes/taints.js';
import type { Cluster } from '../../model/cluster.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { Phase, toMilliseconds } from '../event-queue.js';
import type { ClusterController } from './controller.js';
import { daemonTemplates } from './daemon-pods.js';

/** A dump that was written by hand lacks the tolerations that every real pod is given. */
function tolerationsOf(cluster: Cluster, { shape, controller }: Pod): readonly Toleration[] | undefined {
  if (controller.type.perNode) return daemonTemplates(cluster, shape.template).eligibility.spec.tolerations;
  return withDefaultTolerations(shape.spec.tolerations);
}

/** Mirrors pkg/controller/tainteviction/taint_eviction.go. */
export const taintEviction: ClusterController = ({ cluster, events, clock, api }) => {
  events.nodeTainted.on((node, added) => {
    if (!added.some(({ effect }) => effect === 'NoExecute')) return;
    for (const pod of node.pods.toSorted(byPodId)) {
      const seconds = toleratedSeconds(tolerationsOf(cluster, pod), added);
      if (seconds === Infinity || pod.notes?.mirror) continue;
      clock.after(toMilliseconds(seconds), Phase.CLUSTER, () => {
        if (pod.active && added.some((taint) => node.taints.includes(taint))) api.deletePod(pod, 'NODE');
      });
    }
  });
};
