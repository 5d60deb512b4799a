import type { ClusterNode } from '../../model/node.js';
import { localFilter } from '../framework/define.js';
import { PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

/**
 * The node's kubelet must declare each feature that the pod's spec relies on.
 * Mirrors pkg/scheduler/framework/plugins/nodedeclaredfeatures/nodedeclaredfeatures.go.
 */
export const nodeDeclaredFeatures = localFilter({
  name: 'NodeDeclaredFeatures',
  reads: { pod: ['requiredFeatures'], cluster: ['rules'] },
  preFilter: ({ requiredFeatures }, { rules }) =>
    rules.checksDeclaredFeatures && requiredFeatures.length > 0 ? requiredFeatures : SKIP,
  filter(required) {
    const missingOn = ({ object }: ClusterNode): string[] =>
      required.filter((feature) => !object.status?.declaredFeatures?.includes(feature));
    return {
      status: (node) => (missingOn(node).length > 0 ? UNRESOLVABLE : PASS),
      messages: () => ["node(s) didn't match Pod's required features"],
      detail: (node) => `its kubelet does not declare ${missingOn(node).join(', ')}`,
    };
  },
});
