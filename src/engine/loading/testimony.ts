import { evidenceOf } from '../admission/learned/evidence.js';
import { noteStandingRefusal } from '../admission/standing-refusal.js';
import { firstBy } from '../base/collections.js';
import type { PodTemplate } from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Cluster } from '../model/cluster.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { DAEMON_SET } from '../model/workload-kinds/daemon-set.js';
import { updateRulesOf } from '../model/workload-kinds/index.js';
import { asKind } from '../model/workload-kinds/workload-kind.js';
import { type Controller, templateOf } from '../model/workload.js';
import { byLikeness } from './learning.js';

/** Sets each template beside its pods, for admission to learn from. `edited` have changed since they were admitted. */
export function takeTestimony(cluster: Cluster, edited: ReadonlySet<Pod>): void {
  const evidence = evidenceOf(cluster);
  const byWorth = (a: Pod, b: Pod): number => Number(edited.has(a)) - Number(edited.has(b)) || byLikeness(a, b);
  for (const workload of cluster.workloads.all) {
    const { controllers, current } = workload;
    // After a rollback the current controller is not the last.
    for (const controller of controllers.toSorted((a, b) => Number(a === current) - Number(b === current))) {
      noteStandingRefusal(cluster, controller);
      const template = controller.template ?? ownersTemplate(controller);
      const pods = template ? upToDate(controller) : [];
      const { sample } = controller;
      const pod = sample && !edited.has(sample) && pods.includes(sample) ? sample : firstBy(pods, byWorth);
      if (template === null || pod === undefined) continue;
      const byShape = new Map<PodShape, Pod>();
      for (const other of pods)
        if (other.shape !== pod.shape && other.active && !edited.has(other)) byShape.set(other.shape, other);
      const others = [...byShape.values()];
      evidence.add({
        workload,
        template,
        pod,
        others,
        isPodEdited: edited.has(pod),
        mayBeStale: mayBeStale(controller),
      });
    }
  }
}

/** Where ReplicaSets are not listed, a Deployment whose pods are all of one version made them from its own template. */
function ownersTemplate({ workload: { type, object, controllers } }: Controller): PodTemplate | null {
  return object && type.hasReplicaSets && controllers.length === 1 ? templateOf(object) : null;
}

/** The pods that were made from the template as it is now. */
function upToDate({ object, pods }: Controller): Pod[] {
  const daemonSet = asKind(object, DAEMON_SET);
  if (daemonSet?.status?.updatedNumberScheduled === 0) return [];
  const generation = labelOf(daemonSet?.metadata.annotations, 'deprecated.daemonset.template.generation');
  const isOld = ({ shape }: Pod): boolean =>
    generation !== undefined && (labelOf(shape.labels, 'pod-template-generation') ?? generation) !== generation;
  return [...pods].filter((pod) => !pod.outdated && !isOld(pod));
}

/** A ReplicaSet of its own, or a paused Deployment, keeps its pods when its template is edited. */
function mayBeStale({ object, workload }: Controller): boolean {
  if (object === null) return workload.object !== null && updateRulesOf(workload.object)?.paused === true;
  const isAlone = object === workload.object && workload.type.hasScale && updateRulesOf(object) === undefined;
  return isAlone && (object.metadata.generation ?? 1) > 1;
}
