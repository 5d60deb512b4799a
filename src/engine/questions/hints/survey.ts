import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Cycle } from '../../scheduler/framework/cycle.js';
import { PASS } from '../../scheduler/framework/plugin.js';
import type { Session } from '../../simulation/session.js';
import { firstPending } from '../workload-outcome.js';

/** The filters whose answer depends on the other pods, and not on the node alone. */
const CROWDING = new Set(['NodeResourcesFit', 'NodePorts', 'PodTopologySpread', 'InterPodAffinity']);

/** What the hints share about a workload's Pending pods. */
export interface Survey {
  /** The next of them. */
  readonly pod: Pod;
  /** The nodes that could take one, were they empty. */
  readonly eligible: readonly ClusterNode[];
  /** Those of them that lack nothing but room. */
  readonly full: readonly ClusterNode[];
}

/** Null if no pod waits, or if it is turned down before any node is asked. */
export function surveyOf({ cluster, scheduler }: Session, pods: readonly Pod[]): Survey | null {
  const pod = firstPending(pods);
  if (pod === undefined || pod.shape.spec.schedulingGates?.length || scheduler.cycleFor(pod).rejection) return null;
  const [eligible, full]: [ClusterNode[], ClusterNode[]] = [[], []];
  // Each of a DaemonSet's pods has one node to try; any other pod speaks for all its kind.
  for (const waiting of pod.pinnedTo === null ? [pod] : pods.filter(({ bound }) => !bound)) {
    const cycle = scheduler.cycleFor(waiting);
    for (const node of cycle.namedNodes ?? cluster.nodes.all) {
      const standing = standingOf(cycle, node);
      if (standing !== 'BARRED') eligible.push(node);
      if (standing === 'FULL') full.push(node);
    }
  }
  return { pod, eligible, full };
}

function standingOf({ checks }: Cycle, node: ClusterNode): 'BARRED' | 'CROWDED' | 'FULL' {
  let isCrowded = false;
  for (const { plugin, prepared } of checks) {
    if (plugin === 'NodeResourcesFit' || prepared.status(node) === PASS) continue;
    if (!CROWDING.has(plugin)) return 'BARRED';
    isCrowded = true;
  }
  return isCrowded ? 'CROWDED' : 'FULL';
}
