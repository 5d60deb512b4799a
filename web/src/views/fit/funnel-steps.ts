import { groupBy } from '../../../../src/engine/base/collections.js';
import type { NodeVerdict, Reason } from '../../../../src/engine/contract/fit.js';

/** Stands for a plugin where the API server refuses the pod, so that the scheduler never sees it. */
export const ADMISSION = 'Admission';

/** kube-scheduler's filters, in its order. A node counts against the first one that it fails. */
export const RULES = new Map([
  ['NodeUnschedulable', 'Cordoned'],
  ['NodeName', 'Node name'],
  ['TaintToleration', 'Taints'],
  ['NodeAffinity', 'Selector and affinity'],
  ['NodePorts', 'Host ports'],
  ['NodeResourcesFit', 'Resources'],
  ['VolumeRestrictions', 'Volume conflicts'],
  ['NodeVolumeLimits', 'Volume limits'],
  ['VolumeBinding', 'Volume binding'],
  ['VolumeZone', 'Volume zone'],
  ['PodTopologySpread', 'Topology spread'],
  ['InterPodAffinity', 'Pod affinity'],
  ['DynamicResources', 'Devices'],
  ['NodeDeclaredFeatures', 'Kubelet features'],
]);

export interface FunnelStep {
  plugin: string;
  removed: number;
  left: number;
}

type Judged = Pick<NodeVerdict, 'feasible' | 'reasons' | 'furtherReasons'>;

/** `reasons` has only what the scheduler's message counts, which may be nothing. */
export const refusalsOf = ({ reasons, furtherReasons }: Judged): Reason[] =>
  reasons.length > 0 ? reasons : furtherReasons;

/** The rules that remove a node, in order; any that `RULES` lacks come last. */
export function funnelSteps(nodes: readonly Judged[]): FunnelStep[] {
  const refused = groupBy(
    nodes.filter(({ feasible }) => !feasible),
    (node) => refusalsOf(node)[0]?.plugin ?? 'Other',
  );
  let left = nodes.length;
  return [...new Set([...RULES.keys(), ...refused.keys()])].flatMap((plugin) => {
    const removed = refused.get(plugin)?.length ?? 0;
    left -= removed;
    return removed > 0 ? [{ plugin, removed, left }] : [];
  });
}
