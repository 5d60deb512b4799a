import { compareText } from '../base/collections.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Pod } from '../model/pod.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { describeWorkload, refOf, type WorkloadObject } from '../model/workload.js';
import { type AppliedWorkload, deleteWorkload } from '../simulation/apply-workload.js';
import type { Session } from '../simulation/session.js';
import { Simulation } from '../simulation/simulation.js';
import { currentPods, whyIncomplete } from './fit/rollout.js';

const HELM_HOOK = 'helm.sh/hook';
const HELM_WEIGHT = 'helm.sh/hook-weight';
const HELM_RELEASE = 'meta.helm.sh/release-name';
const ARGO_HOOK = 'argocd.argoproj.io/hook';
const ARGO_WAVE = 'argocd.argoproj.io/sync-wave';

const [BEFORE, WITH, AFTER] = [-1, 0, 1];
const PHASES: ReadonlyMap<string, number> = new Map([
  ['pre-install', BEFORE],
  ['pre-upgrade', BEFORE],
  ['PreSync', BEFORE],
  ['Sync', WITH],
  ['post-install', AFTER],
  ['post-upgrade', AFTER],
  ['PostSync', AFTER],
]);

/** The events at which it runs. Argo CD reads Helm's only where it has none of its own. */
function eventsOf({ metadata: { annotations } }: WorkloadObject): string[] {
  const events = labelOf(annotations, ARGO_HOOK) ?? labelOf(annotations, HELM_HOOK);
  return (
    events
      ?.split(',')
      .map((event) => event.trim())
      .filter((event) => PHASES.has(event)) ?? []
  );
}

function waveOf(object: WorkloadObject): number {
  const { annotations } = object.metadata;
  const text =
    labelOf(annotations, ARGO_WAVE) ?? (eventsOf(object).length > 0 ? labelOf(annotations, HELM_WEIGHT) : '');
  return Number.parseInt(text ?? '', 10) || 0;
}

/** A hook that the installer waits for until it has ended. Any other kind of hook just stays. */
export function isPassingHook(object: WorkloadObject): boolean {
  const { runsToCompletion, makes, replacesPods } = kindOf(object);
  return (runsToCompletion ? makes === null : !replacesPods) && eventsOf(object).length > 0;
}

/**
 * By phase, then by wave or weight. Within one, hooks come last and by name, and the rest keeps the manifest's order:
 * `web, smoke (post-upgrade), seed (pre-upgrade, 5), migrate (pre-upgrade, -1)` runs as `migrate, seed, web, smoke`.
 * Mirrors Helm's pkg/action/hooks.go and gitops-engine's pkg/sync/sync_tasks.go.
 */
export function inOrderOfInstalling(objects: readonly WorkloadObject[]): WorkloadObject[] {
  const steps = objects.map((object) => {
    const phases = eventsOf(object).map((event) => PHASES.get(event) ?? WITH);
    const isHook = phases.length > 0;
    // One that runs both before and after is asked about when the cluster is fuller.
    return {
      object,
      phase: isHook ? Math.max(...phases) : WITH,
      wave: waveOf(object),
      hook: isHook ? object.metadata.name : '',
    };
  });
  return steps
    .sort((a, b) => a.phase - b.phase || a.wave - b.wave || compareText(a.hook, b.hook))
    .map(({ object }) => object);
}

/** Helm runs no install hook for a release that it has installed already. Argo CD does, and leaves no such mark. */
export function withoutSpentHooks(
  { cluster, warnings }: Session,
  objects: readonly WorkloadObject[],
): readonly WorkloadObject[] {
  const isInstalled = objects.some((object) => {
    const live = cluster.workloads.find(refOf(object))?.object;
    return eventsOf(object).length === 0 && labelOf(live?.metadata.annotations, HELM_RELEASE) !== undefined;
  });
  if (!isInstalled) return objects;
  return objects.filter((object) => {
    const events = eventsOf(object);
    if (events.length === 0 || !events.every((event) => event.endsWith('-install'))) return true;
    const message = 'This hook runs only at an install, and the release is there already. It is left out.';
    warnings.add('HOOK_LEFT_OUT', describeWorkload(refOf(object)), message, 'INFO');
    return false;
  });
}

/** A hook runs anew each time, so what is left of its last run goes first. */
export function clearLastRun(session: Session, object: WorkloadObject): void {
  const last = isPassingHook(object) ? session.cluster.workloads.find(refOf(object)) : undefined;
  if (last === undefined) return;
  const simulation = new Simulation(session, { autoscale: false });
  deleteWorkload(simulation, last);
  simulation.run();
}

/** Lets a hook whose pods all run end, and give its room back. Returns those pods; null where it cannot run. */
export function finishHook(simulation: Simulation, applied: AppliedWorkload): Pod[] | null {
  if (whyIncomplete(simulation, applied) !== null) return null;
  const pods = currentPods(applied);
  deleteWorkload(simulation, applied.workload);
  simulation.run();
  return pods;
}
