import { scaled } from '../../base/int-or-percent.js';
import type { Deployment, LabelSelector, PodTemplate } from '../../kubernetes/index.js';
import { HOSTNAME, TEMPLATE_HASH } from '../../kubernetes/labels.js';
import { countOf } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import { changedFields } from '../../model/template-diff.js';
import { DEPLOYMENT, type RollingLimits, rollingLimits } from '../../model/workload-kinds/deployment.js';
import type { Stage } from '../../model/workload-kinds/origin.js';
import { REPLICA_SET } from '../../model/workload-kinds/replica-set.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import { type Controller, wantedReplicas, withLabels, type Workload } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import type { WorkloadController } from './controller.js';
import { writeScale } from './writing.js';

/** Mirrors pkg/controller/deployment/: sync.go, rolling.go and recreate.go. */
export const deployments: WorkloadController<Deployment> = {
  manages: [DEPLOYMENT],
  start: (plane) => ({ syncWorkload: (workload) => syncDeployment(plane, workload) }),
  write: writeDeployment,
};

/** A template that it has had before brings that ReplicaSet back. */
function writeDeployment(cluster: Cluster, workload: Workload, object: Deployment, isNewVersion: boolean): Controller {
  const { template, selector } = object.spec;
  if (workload.controllers.some((set) => set.replicas > 0)) writeScale(cluster, workload, wantedReplicas(object));
  cluster.journal.set(workload, 'replicas', wantedReplicas(object));
  if (!isNewVersion && workload.current?.exists) return workload.current;

  const isSame = (other: PodTemplate | null): boolean => other !== null && changedFields(other, template).length === 0;
  const earlier = workload.controllers.find(
    (set) => set !== workload.current && set.replicas === 0 && set.exists && isSame(set.template),
  );
  if (earlier && !isSame(workload.current?.template ?? null)) {
    cluster.journal.set(workload, 'current', earlier);
    return earlier;
  }
  const hash = { [TEMPLATE_HASH]: `next-${cluster.nextSerial()}` };
  const avoided = workload.object?.origin?.avoidsOldPods ? workload.current?.selector : undefined;
  const set = cluster.workloads.addController(workload, REPLICA_SET, `${workload.ref.name}-next`);
  set.template = withLabels(avoided ? awayFrom(template, avoided) : template, hash);
  set.selector = { ...selector, matchLabels: { ...selector?.matchLabels, ...hash } };
  return set;
}

function awayFrom(template: PodTemplate, labelSelector: LabelSelector): PodTemplate {
  const { affinity } = template.spec;
  const terms = affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  const podAntiAffinity = {
    ...affinity?.podAntiAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: [...terms, { topologyKey: HOSTNAME, labelSelector }],
  };
  return { ...template, spec: { ...template.spec, affinity: { ...affinity, podAntiAffinity } } };
}

const availableIn = ({ pods }: Controller): number => countOf(pods, (pod) => pod.available && pod.healthy);

/** Takes the rollout one step further. The pods that this creates or deletes bring on the next sync. */
function syncDeployment(plane: ControlPlane, workload: Workload): void {
  const { current, replicas } = workload;
  const object = asKind(workload.object, DEPLOYMENT);
  const resize = (set: Controller, size: number): void => {
    if (size === set.replicas) return;
    plane.cluster.journal.set(set, 'replicas', size);
    plane.syncSoon(workload);
  };
  const sets = workload.controllers.filter((set) => set.exists);
  if (current && object && object.spec.paused !== true) {
    const old = sets.filter((set) => set !== current);
    const { strategy } = object.spec;
    const stages = workload.object?.origin?.stages;
    if (stages && old.some((set) => set.replicas > 0)) {
      takeStage(current, old, replicas, stages, resize);
    } else if (strategy?.type === 'Recreate' && stages === undefined) {
      for (const set of old) resize(set, 0);
      if (old.every(({ pods }) => countOf(pods, (pod) => !pod.finished) === 0)) resize(current, replicas);
    } else if (current.replicas > replicas || old.every((set) => set.replicas === 0)) {
      resize(current, replicas);
    } else {
      roll(current, old, replicas, rollingLimits(strategy, replicas), resize);
    }
  }
}

/** Works on the first stage that is not behind it. A set that has grown does not shrink before the end. */
function takeStage(
  current: Controller,
  old: readonly Controller[],
  replicas: number,
  stages: readonly Stage[],
  resize: (set: Controller, size: number) => void,
): void {
  for (const stage of stages) {
    const [next, kept] = [scaled(stage.next, replicas, Math.ceil), scaled(stage.old, replicas, Math.ceil)];
    if (current.replicas < next) resize(current, next);
    if (availableIn(current) < next) return;
    let excess = old.reduce((sum, set) => sum + set.replicas, 0) - kept;
    for (const set of old) {
      const cut = Math.max(0, Math.min(excess, set.replicas));
      resize(set, set.replicas - cut);
      excess -= cut;
    }
  }
}

/**
 * Grows the new set as far as the surge allows, or else shrinks the old ones as far as availability does. With 4
 * replicas, a surge of 1 and 1 unavailable, old/new goes 4/0, 4/1, 3/1, 3/2, and waits there for a new pod to be available.
 */
function roll(
  current: Controller,
  old: readonly Controller[],
  replicas: number,
  { surge, unavailable }: RollingLimits,
  resize: (set: Controller, size: number) => void,
): void {
  const total = old.reduce((sum, set) => sum + set.replicas, current.replicas);
  const growth = Math.min(replicas + surge - total, replicas - current.replicas);
  if (growth > 0) {
    resize(current, current.replicas + growth);
    return;
  }

  const floor = replicas - unavailable;
  let room = total - floor - (current.replicas - availableIn(current));
  if (room <= 0) return;
  let spare = old.reduce((sum, set) => sum + availableIn(set), availableIn(current)) - floor;
  // Old replicas that are not available go first, since losing them costs nothing.
  for (const set of old) {
    const cut = Math.max(0, Math.min(room, set.replicas - availableIn(set)));
    resize(set, set.replicas - cut);
    room -= cut;
  }
  for (const set of old) {
    const cut = Math.max(0, Math.min(spare, set.replicas));
    resize(set, set.replicas - cut);
    spare -= cut;
  }
}
