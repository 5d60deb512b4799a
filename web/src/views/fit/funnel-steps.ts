import type { NodeVerdictFragment } from '../../generated/graphql.js';
import { groupBy } from '../../../../src/engine/base/collections.js';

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

/** The rules that remove a node, in order; any that `RULES` lacks come last. */
export function funnelSteps(nodes: readonly Pick<NodeVerdictFragment, 'feasible' | 'reasons'>[]): FunnelStep[] {
  const refused = groupBy(
    nodes.filter(({ feasible }) => !feasible),
    ({ reasons }) => reasons[0]?.plugin ?? 'Other',
  );
  let left = nodes.length;
  return [...new Set([...RULES.keys(), ...refused.keys()])].flatMap((plugin) => {
    const removed = refused.get(plugin)?.length ?? 0;
    left -= removed;
    return removed > 0 ? [{ plugin, removed, left }] : [];
  });
}
