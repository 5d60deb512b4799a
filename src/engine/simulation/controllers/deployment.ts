import type { UpdateStrategy } from '../../kubernetes/index.js';
import { scaled } from '../../model/budgets.js';
import { countOf } from '../../base/collections.js';
import type { Controller, Workload } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { syncReplicaSet } from './replica-set.js';

export interface RollingLimits {
  readonly surge: number;
  readonly unavailable: number;
}

/** Surge rounds up and unavailability down. If both come to nothing, one pod may be unavailable. */
export function rollingLimits(strategy: UpdateStrategy | undefined, replicas: number): RollingLimits {
  const { maxSurge = '25%', maxUnavailable = '25%' } = strategy?.rollingUpdate ?? {};
  const [surge, unavailable] = [scaled(maxSurge, replicas, Math.ceil), scaled(maxUnavailable, replicas, Math.floor)];
  return { surge, unavailable: Math.min(replicas, surge + unavailable === 0 ? 1 : unavailable) };
}

const availableIn = ({ pods }: Controller): number => countOf(pods, (pod) => pod.available && pod.healthy);

/** Takes the rollout one step further. The pods that this creates or deletes bring on the next sync. */
export function syncDeployment(plane: ControlPlane, workload: Workload): void {
  const { object, current, replicas } = workload;
  const resize = (set: Controller, size: number): void => {
    if (size === set.replicas) return;
    plane.cluster.journal.set(set, 'replicas', size);
    plane.syncSoon(workload);
  };
  const sets = workload.controllers.filter((set) => set.exists);
  if (current && object?.kind === 'Deployment' && object.spec.paused !== true) {
    const old = sets.filter((set) => set !== current);
    const { strategy } = object.spec;
    if (strategy?.type === 'Recreate') {
      for (const set of old) resize(set, 0);
      if (old.every(({ pods }) => countOf(pods, (pod) => !pod.finished) === 0)) resize(current, replicas);
    } else if (current.replicas > replicas || old.every((set) => set.replicas === 0)) {
      resize(current, replicas);
    } else {
      roll(current, old, replicas, rollingLimits(strategy, replicas), resize);
    }
  }
  for (const set of sets) syncReplicaSet(plane, set);
}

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
