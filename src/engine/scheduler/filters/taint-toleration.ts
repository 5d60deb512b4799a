import { formatTaint, untoleratedTaint } from '../../kubernetes/taints.js';
import { localFilter } from '../framework/define.js';
import { PASS, UNRESOLVABLE } from '../framework/plugin.js';

/**
 * Every NoSchedule and NoExecute taint needs a toleration.
 * Mirrors pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go.
 */
export const taintToleration = localFilter({
  name: 'TaintToleration',
  reads: { pod: ['tolerations'], cluster: ['rules'] },
  preFilter: ({ tolerations = [] }) => tolerations,
  filter: (tolerations, { rules }) => ({
    status: (node) => (untoleratedTaint(tolerations, node.taints) ? UNRESOLVABLE : PASS),
    messages(node) {
      const taint = rules.namesUntoleratedTaint ? untoleratedTaint(tolerations, node.taints) : undefined;
      return [`node(s) had untolerated taint${taint ? ` {${taint.key}: ${taint.value ?? ''}}` : '(s)'}`];
    },
    detail(node) {
      const untolerated = node.taints.filter((taint) => untoleratedTaint(tolerations, [taint]));
      return `no toleration for ${untolerated.map(formatTaint).join(', ')}`;
    },
  }),
});
