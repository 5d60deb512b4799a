import { labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import { matchesNodeSelector, requiredNodeAffinity, requirementsOf, selectsNode } from '../../kubernetes/selectors.js';
import { describeMisses, describeTermMisses } from '../matching/mismatches.js';
import { type Filter, PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

const ENFORCED = "node(s) didn't match scheduler-enforced node affinity";
const OWN = "node(s) didn't match Pod's node affinity/selector";

/** The profile's added affinity, then the pod's `nodeSelector` and required node affinity. */
export const nodeAffinity: Filter = {
  name: 'NodeAffinity',
  prepare({ shape: { spec } }, _cluster, profile) {
    const enforced = profile.addedAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
    const required = requiredNodeAffinity(spec);
    if ((enforced ?? required ?? spec.nodeSelector) === undefined) return SKIP;

    const selectorMisses = (node: ClusterNode): string =>
      describeMisses(requirementsOf({ matchLabels: spec.nodeSelector }), (key) => labelOf(node.labels, key));
    return {
      key: JSON.stringify([spec.nodeSelector, required]),
      status: (node) => (matchesNodeSelector(enforced, node) && selectsNode(spec, node) ? PASS : UNRESOLVABLE),
      messages: (node) => [matchesNodeSelector(enforced, node) ? OWN : ENFORCED],
      detail: (node, message) =>
        message === ENFORCED
          ? describeTermMisses(enforced, node)
          : [selectorMisses(node), describeTermMisses(required, node)].filter(Boolean).join('; '),
    };
  },
};
