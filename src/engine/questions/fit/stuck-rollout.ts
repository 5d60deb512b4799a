import { groupBy } from '../../base/collections.js';
import type { Pod } from '../../model/pod.js';
import { kindOf, updateRulesOf } from '../../model/workload-kinds/index.js';
import type { StrategyEdit } from '../../model/workload-kinds/workload-kind.js';
import { reasonsAgainst } from '../../scheduler/verdicts.js';
import { patching } from '../fixes/edits.js';
import { type Ladder, only } from '../fixes/fix.js';
import { moreNodesLike } from '../fixes/nodes.js';
import type { Subject } from '../hints/subject.js';

/** Why a rollout is stuck, and what might free it. */
export interface StuckRollout {
  readonly cause: string;
  /** Changes to the update strategy that keep the rollout rolling. */
  readonly strategies: readonly Ladder[];
  /** What costs money or means downtime. */
  readonly lastResorts: readonly Ladder[];
}

/** How old pods keep a new one out, by the plugin that turns it down. */
const OLD_PODS: Readonly<Record<string, string>> = {
  InterPodAffinity: 'anti-affinity keeps the new pod away from the old ones',
  NodePorts: 'the old pods hold the host port that the new pod needs',
  NodeResourcesFit: 'the cluster has no room for the new pod beside the old ones',
  PodTopologySpread: "the old pods count against the new pod's topology spread",
  VolumeRestrictions: 'an old pod holds a volume that the new pod needs',
  NodeVolumeLimits: "the old pods' volumes use up the attach limit",
};

/** The plugin that turns the pod down on a node that would take it without the old pods; null if there is no such node. */
function whyOldPodsBlock({ session: { cluster, scheduler } }: Subject, pod: Pod, old: readonly Pod[]): string | null {
  const [freed] = cluster.fork(() => {
    for (const other of old) scheduler.remove(other);
    return scheduler.cycleFor(pod).feasibleNodes().nodes;
  });
  return (freed && reasonsAgainst(scheduler.cycleFor(pod), freed)[0]?.plugin) ?? null;
}

function plainCause(subject: Subject, old: readonly Pod[]): string | null {
  const { survey, refused } = subject.failure ?? {};
  if (old.length === 0) return null;
  const deadlock = 'The update strategy removes no more old pods until a new one is available, and';
  const waitsForDisk = subject.failure?.pods.some(({ holdUp }) => holdUp === 'VOLUME');
  if (!survey && waitsForDisk) return `${deadlock} an old pod keeps its disk attached to another node`;
  if (!survey) return refused ? `${deadlock} the API server refuses the new pod` : null;
  const obstacle = OLD_PODS[whyOldPodsBlock(subject, survey.pod, old) ?? ''];
  const surges = !kindOf(subject.object).keepsNames && obstacle !== undefined;
  return surges ? `${deadlock} ${obstacle}` : 'A pod of the new version finds no node';
}

function editing(subject: Subject, edit: StrategyEdit | null | undefined): Ladder[] {
  return edit ? [only(patching(edit.description, subject, [[edit.path, edit.value]]))] : [];
}

/** Copies of a node that the pod may use, and that runs one of its kind if any does. */
function moreNodes({ failure, requested }: Subject): Ladder[] {
  const survey = failure?.survey;
  if (!survey || survey.pod.pinnedTo !== null) return [];
  const hosts = groupBy(failure.pods, ({ node }) => node);
  const model = survey.eligible.find((node) => hosts.has(node)) ?? survey.eligible[0];
  return model ? [moreNodesLike(model, 1, requested)] : [];
}

/** `current` are the pods of the new version, and `cause` is what the simulation ended on. */
export function stuckRollout(subject: Subject, current: readonly Pod[], cause: string): StuckRollout {
  const isCurrent = new Set(current);
  const old = subject.failure?.pods.filter((pod) => !isCurrent.has(pod)) ?? [];
  // Any way round a new pod that is failing already would only stop the old ones, which work.
  const isFailing = (pod: Pod): boolean => pod.bound && !pod.ready && !pod.simulated && !pod.cannotStart;
  if (old.length > 0 && current.some(isFailing)) {
    return {
      cause: `A rollout is under way, and a pod of the new version is not Ready: ${cause}`,
      strategies: [],
      lastResorts: [],
    };
  }
  const plain = plainCause(subject, old);
  const rules = updateRulesOf(subject.object);
  return {
    cause: plain === null ? cause : `${plain}: ${cause}`,
    strategies: old.length > 0 ? editing(subject, rules?.easing) : [],
    lastResorts: [...moreNodes(subject), ...(old.length > 0 ? editing(subject, rules?.lastResort) : [])],
  };
}
