import { getOrCreate } from '../../base/collections.js';
import type { ClaimTemplate, StatefulSet } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import { claimsOf } from '../../model/volumes.js';
import { ADVANCED_STATEFUL_SET, POD_SET, POSTGRES_CLUSTER } from '../../model/workload-kinds/operators.js';
import { STATEFUL_SET } from '../../model/workload-kinds/stateful-set.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import { type Controller, withLabels } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import type { PodOrder } from '../pod-factory.js';
import type { WorkloadController } from './controller.js';
import { isUp, ordinalOf } from './stateful-set.js';
import { writeRevision } from './writing.js';

/**
 * Operators that keep numbered pods, each with its own disks. Unlike a StatefulSet's, the numbers may have holes, as in
 * pg-1, pg-4 and pg-5, and no pod waits for another to be made again.
 */
export const instances: WorkloadController<StatefulSet> = {
  manages: [POSTGRES_CLUSTER, POD_SET, ADVANCED_STATEFUL_SET],
  start(plane) {
    const departed = new Map<Controller, Pod[]>();
    const of = (controller: Controller): Pod[] => getOrCreate(departed, controller, (): Pod[] => []);
    return {
      podChanged(pod) {
        if (pod.gone) of(pod.controller).push(pod);
      },
      sync: (controller) => syncInstances(plane, controller, of(controller)),
    };
  },
  write: writeRevision,
  nextOrder: (cluster, controller) => orderFor(cluster, controller, freeNames(controller).next().value),
  numberedOrder: (cluster, controller, number) => orderFor(cluster, controller, nameOf(controller, number)),
};

function nameOf({ name, type }: Controller, number: number): string {
  return `${name}-${number + (type === POSTGRES_CLUSTER ? 1 : 0)}`;
}

function* freeNames(controller: Controller): Generator<string, never> {
  const taken = new Set([...controller.pods].map(({ name }) => name));
  for (let number = 0; ; number++) if (!taken.has(nameOf(controller, number))) yield nameOf(controller, number);
}

/** New claims like those that are named after the pod. */
function claimsLike(cluster: Cluster, model: Pod, name: string): ClaimTemplate[] {
  return claimsOf(cluster, model).flatMap(({ metadata, spec }) =>
    metadata.name.includes(model.name)
      ? { metadata: { name: metadata.name.replace(model.name, name) }, spec: { ...spec, volumeName: undefined } }
      : [],
  );
}

/** `previous` is the pod that last had this name. Its role, which only its labels show, goes to its successor. */
function orderFor(cluster: Cluster, controller: Controller, name: string, previous?: Pod): PodOrder | null {
  const { template, sample, object } = controller;
  const statefulSet = asKind(object, STATEFUL_SET);
  if (template === null || statefulSet === undefined) {
    if (previous) return { controller, name, source: previous };
    return (
      sample && {
        controller,
        name,
        source: sample,
        claims: name === sample.name ? [] : claimsLike(cluster, sample, name),
      }
    );
  }
  const claims = statefulSet.spec.volumeClaimTemplates?.map(({ metadata: { name: disk }, spec }) => ({
    metadata: { name: object?.origin?.claimName?.(disk, name) ?? `${disk}-${name}` },
    spec,
  }));
  const source = previous ? withLabels(template, { ...previous.shape.labels, ...template.metadata?.labels }) : template;
  return { controller, name, source, claims };
}

function syncInstances({ api, cluster }: ControlPlane, controller: Controller, departed: Pod[]): void {
  const { pods, replicas } = controller;
  for (const pod of [...pods]) if (pod.finished) api.deletePod(pod, 'CONTROLLER');
  let names: Generator<string, never> | undefined;
  while (pods.size < replicas) {
    const [previous] = departed;
    const name = previous?.name ?? (names ??= freeNames(controller)).next().value;
    const order = orderFor(cluster, controller, name, previous);
    if (order === null || api.createPod(order) === null) return;
    departed.shift();
  }
  departed.length = 0;

  const highestFirst = [...pods].sort((a, b) => ordinalOf(b) - ordinalOf(a));
  const surplus = highestFirst.slice(0, pods.size - replicas);
  // An update takes one pod at a time, and first any that is down anyway.
  const outdated = highestFirst.filter((pod) => pod.outdated);
  const due = highestFirst.every(isUp) ? outdated.slice(0, 1) : outdated.filter((pod) => !isUp(pod));
  for (const pod of surplus.length > 0 ? surplus : due) if (!pod.terminating) api.deletePod(pod, 'CONTROLLER');
}
