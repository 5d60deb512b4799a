import type { Labels } from '../kubernetes/index.js';
import { firstBy } from '../base/collections.js';
import { labelOf, REVISION_HASH } from '../kubernetes/labels.js';
import { PLATFORM_LABELS } from '../model/platforms.js';
import { byPodId, type Pod } from '../model/pod.js';
import { changedFields } from '../model/template-diff.js';
import { type Controller, templateOf, withLabels, type Workload } from '../model/workload.js';

/** Fills in what only a workload's pods can tell, while they are all as the snapshot has them. */
export function learnFromPods(workload: Workload): void {
  const startups: number[] = [];
  for (const controller of workload.controllers) {
    learnController(controller);
    for (const { startupSeconds } of controller.pods) if (startupSeconds !== null) startups.push(startupSeconds);
  }
  workload.startupSeconds = startups.sort((a, b) => a - b)[startups.length >> 1] ?? null;
  workload.provenOn = provenPlatforms(workload);
  if (workload.type.hasReplicaSets) findCurrentSet(workload);
}

/** A pod that has never been Ready proves nothing: an image for another architecture starts, and crashes. */
function provenPlatforms({ controllers }: Workload): Labels[] {
  let proven: Labels[] = [];
  for (const { pods } of controllers) {
    for (const { node, ready, phase } of pods) {
      if (node === null || !(ready || phase === 'Succeeded')) continue;
      const isNew = proven.every((known) => PLATFORM_LABELS.some((key) => known[key] !== node.labels[key]));
      // A push would reserve room for 16 more, in every workload.
      if (isNew) proven = proven.concat(node.labels);
    }
  }
  return proven;
}

/** The pod that is most like the next one comes first. */
export function byLikeness(a: Pod, b: Pod): number {
  return (
    Number(a.outdated) - Number(b.outdated) ||
    Number(b.active) - Number(a.active) ||
    b.createdAt - a.createdAt ||
    byPodId(a, b)
  );
}

function learnController(controller: Controller): void {
  const { template, pods, type } = controller;
  const sample = (controller.sample = firstBy(pods, byLikeness) ?? null);
  // A numbered pod that is terminating will be made again under its name.
  const isNumbered = type.keepsNames && type.listedAs === null;
  if (template === null) controller.replicas = isNumbered ? pods.size : controller.activePods;
  if (sample === null || sample.outdated) return;

  const revision = labelOf(sample.shape.labels, REVISION_HASH);
  if (template && revision !== undefined) controller.template = withLabels(template, { [REVISION_HASH]: revision });
}

function findCurrentSet(workload: Workload): void {
  const { object } = workload;
  const age = (set: Controller): number => (set.object ? 0 : (set.sample?.createdAt ?? 0));
  const sets = (workload.controllers = workload.controllers.toSorted((a, b) => age(a) - age(b)));
  const inUse = sets.filter((set) => set.replicas > 0);
  workload.current = inUse.at(-1) ?? sets.at(-1) ?? null;
  if (object === null) {
    workload.replicas = inUse.reduce((total, set) => total + set.replicas, 0);
  } else if (inUse.length !== 1) {
    // After a rollback the newest template is in an old ReplicaSet.
    const isNewest = ({ template }: Controller): boolean =>
      template !== null && changedFields(template, templateOf(object)).length === 0;
    workload.current = sets.findLast(isNewest) ?? workload.current;
  }
}
