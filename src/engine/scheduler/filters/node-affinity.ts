import { hasLabels, labelOf } from '../../kubernetes/labels.js';
import { matchesNodeSelector, requirementsOf } from '../../kubernetes/selectors.js';
import { localFilter } from '../framework/define.js';
import { PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';
import { describeMisses, describeTermMisses } from '../matching/mismatches.js';

const ENFORCED = "node(s) didn't match scheduler-enforced node affinity";
const OWN = "node(s) didn't match Pod's node affinity/selector";

/**
 * The profile's added affinity, then the pod's `nodeSelector` and required node affinity.
 * Mirrors pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go.
 */
export const nodeAffinity = localFilter({
  name: 'NodeAffinity',
  reads: { pod: ['nodeSelector', 'nodeAffinity'], cluster: ['args'] },
  preFilter({ nodeSelector, nodeAffinity: own }, { args }) {
    const enforced = args.addedAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
    const required = own?.requiredDuringSchedulingIgnoredDuringExecution;
    return (enforced ?? required ?? nodeSelector) === undefined ? SKIP : { enforced, required, nodeSelector };
  },
  filter: ({ enforced, required, nodeSelector }) => ({
    status: (node) =>
      matchesNodeSelector(enforced, node) && hasLabels(node.labels, nodeSelector) && matchesNodeSelector(required, node)
        ? PASS
        : UNRESOLVABLE,
    messages: (node) => [matchesNodeSelector(enforced, node) ? OWN : ENFORCED],
    detail(node, message) {
      if (message === ENFORCED) return describeTermMisses(enforced, node);
      const misses = describeMisses(requirementsOf({ matchLabels: nodeSelector }), (key) => labelOf(node.labels, key));
      return [misses, describeTermMisses(required, node)].filter(Boolean).join('; ');
    },
  }),
});
