import type { Cluster } from '../../model/cluster.js';
import { isSameKind, kindFor } from '../../model/workload-kinds/index.js';
import type { GroupKind } from '../../model/workload-kinds/workload-kind.js';
import type { Controller } from '../../model/workload.js';
import { generatedName, type PodOrder } from '../pod-factory.js';
import { barePods } from './bare-pod.js';
import type { ClusterController, WorkloadController } from './controller.js';
import { daemonSets } from './daemon-set.js';
import { deployments } from './deployment.js';
import { instances } from './instances.js';
import { cronJobs, jobs } from './job.js';
import { instanceManagers } from './longhorn.js';
import { quotaRetries } from './quota-retries.js';
import { replicaSets } from './replica-set.js';
import { resourceClaims } from './resource-claims.js';
import { serverless } from './serverless.js';
import { statefulSets } from './stateful-set.js';
import { staticPods } from './static-pods.js';
import { taintEviction } from './taint-eviction.js';
import { versioned } from './versioned.js';

export const WORKLOAD_CONTROLLERS: readonly WorkloadController[] = [
  replicaSets,
  deployments,
  statefulSets,
  daemonSets,
  jobs,
  cronJobs,
  barePods,
  versioned,
  instances,
  instanceManagers,
];

/** Those that belong to no one workload. */
export const CLUSTER_CONTROLLERS: readonly ClusterController[] = [
  staticPods,
  serverless,
  taintEviction,
  quotaRetries,
  resourceClaims,
];

/** Undefined where the kind's operator is not modelled. */
export function modelledControllerFor(kind: GroupKind): WorkloadController | undefined {
  return WORKLOAD_CONTROLLERS.find(({ manages }) => manages.some((managed) => isSameKind(managed, kind)));
}

export function controllerFor(kind: GroupKind): WorkloadController {
  return modelledControllerFor(kind) ?? (kindFor(kind).perNode ? daemonSets : replicaSets);
}

/** The order for the controller's next pod. A DaemonSet's is for no node in particular. */
export function nextOrder(cluster: Cluster, controller: Controller): PodOrder | null {
  const own = controllerFor(controller.type).nextOrder;
  if (own) return own(cluster, controller);
  const source = controller.template ?? controller.sample;
  return source && { controller, name: generatedName(controller), source };
}
