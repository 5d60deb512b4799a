import type { Deployment } from '../../kubernetes/index.js';
import { CLONE_SET, RAY_CLUSTER, ROLLOUT } from '../../model/workload-kinds/operators.js';
import type { WorkloadController } from './controller.js';
import { deployments } from './deployment.js';
import { replicaSets } from './replica-set.js';

/** Operators that roll out as a Deployment does, whether they have ReplicaSets or own their pods themselves. */
export const versioned: WorkloadController<Deployment> = {
  ...deployments,
  manages: [ROLLOUT, CLONE_SET, RAY_CLUSTER],
  start: (plane) => ({ ...deployments.start(plane), ...replicaSets.start(plane) }),
};
