// Why a drain does not recover, where no pod's own message tells.
import { groupBy } from '../../base/collections.js';
import { counted, listed } from '../../base/words.js';
import type { Hint } from '../../contract/common.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { describeWorkload } from '../../model/workload.js';
import type { Simulation } from '../../simulation/simulation.js';
import { lastSuccessors, strandedPods } from './recovery.js';

const MOST_HINTS = 10;

function hintsByWorkload(code: string, pods: readonly Pod[], tell: (name: string, alike: Pod[]) => string): Hint[] {
  return [...groupBy(pods.toSorted(byPodId), (pod) => pod.workload)]
    .slice(0, MOST_HINTS)
    .map(([{ ref }, alike]) => ({ code, message: tell(describeWorkload(ref), alike), fix: null }));
}

const nodesOf = (pods: readonly Pod[]): string => listed([...new Set(pods.flatMap(({ node }) => node?.name ?? []))], 3);

function returns(simulation: Simulation, cordoned: ReadonlySet<ClusterNode>): Hint[] {
  const back = lastSuccessors(simulation).filter((pod) => !pod.belongsToNode && pod.node && cordoned.has(pod.node));
  return hintsByWorkload('REPLACEMENT_RETURNS', back, (name, alike) => {
    const cause = alike[0]?.shape.spec.nodeName === undefined ? 'tolerates the cordon' : 'names its node';
    return `${name} ${cause}, so ${counted(alike.length, 'replacement lands', 'replacements land')} on ${nodesOf(alike)} again.`;
  });
}

/** They have waited longest, so they are the first to get a node that comes back. */
function queueJumpers(simulation: Simulation): Hint[] {
  const { recorder } = simulation;
  if (recorder.placedLate.length === 0 || strandedPods(simulation).every((pod) => pod.bound)) return [];
  const placed = recorder.placedLate.flatMap((pod) => recorder.successorOf(pod) ?? []).filter((pod) => pod.bound);
  return hintsByWorkload('PENDING_POD_TAKES_ROOM', placed, (name, alike) => {
    const pods = counted(alike.length, 'pod that was', 'pods that were');
    return `${name} has ${pods} Pending before, and now takes room on ${nodesOf(alike)}, while evicted replicas find none.`;
  });
}

export function setbackHints(simulation: Simulation, cordoned: ReadonlySet<ClusterNode>): Hint[] {
  return [...returns(simulation, cordoned), ...queueJumpers(simulation)];
}
