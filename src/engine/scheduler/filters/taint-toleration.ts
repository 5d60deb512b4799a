import { formatTaint, untoleratedTaint } from '../../kubernetes/taints.js';
import { type Filter, PASS, UNRESOLVABLE } from '../framework/plugin.js';

/** Every NoSchedule and NoExecute taint needs a toleration. */
export const taintToleration: Filter = {
  name: 'TaintToleration',
  prepare({ shape }, { rules }) {
    const { tolerations } = shape.spec;
    return {
      key: JSON.stringify(tolerations ?? []),
      status: (node) => (untoleratedTaint(tolerations, node.taints) ? UNRESOLVABLE : PASS),
      messages(node) {
        const taint = rules.namesUntoleratedTaint ? untoleratedTaint(tolerations, node.taints) : undefined;
        return [`node(s) had untolerated taint${taint ? ` {${taint.key}: ${taint.value ?? ''}}` : '(s)'}`];
      },
      detail(node) {
        const untolerated = node.taints.filter((taint) => untoleratedTaint(tolerations, [taint]));
        return `no toleration for ${untolerated.map(formatTaint).join(', ')}`;
      },
    };
  },
};
