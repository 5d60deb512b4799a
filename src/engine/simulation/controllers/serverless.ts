import { describeWorkload } from '../../model/workload.js';
import { isServerless, nodeForPod } from '../../providers/index.js';
import { Phase } from '../event-queue.js';
import { machinesForPod, serverlessNodes } from '../serverless.js';
import type { ClusterController } from './controller.js';

/** A serverless node's room is not the cluster's. Either it stands for a whole service, or it is made for one pod. */
export const serverless: ClusterController = ({ cluster, session, events, clock }) => {
  const models = serverlessNodes(cluster);
  if (models.length === 0) return;

  events.podCreated.on((pod) => {
    const service = machinesForPod(pod);
    if (service === null) return;
    clock.after(0, Phase.CONTROLLERS, () => {
      if (!cluster.pending.has(pod)) return;
      // No one is told of the node: it is full from the start, and runs no DaemonSet.
      const node = cluster.nodes.add(nodeForPod(service, pod, models));
      cluster.bind(pod, node);
      events.podScheduled.emit(pod, node);
    });
  });

  events.podScheduled.on(({ workload, belongsToNode }, { object }) => {
    if (belongsToNode || !isServerless(object)) return;
    const message =
      'Pods go to serverless nodes, for which the cloud makes a machine each. ' +
      "The account's quotas are not checked, and the price is left out.";
    session.warnings.add('SERVERLESS_PLACEMENT', describeWorkload(workload.ref), message, 'INFO');
  });
};
