import { CORDON_TAINT, tolerates } from '../../kubernetes/taints.js';
import { type Filter, PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

/** Rejects a cordoned node, unless the pod tolerates the cordon as DaemonSet pods do. */
export const nodeUnschedulable: Filter = {
  name: 'NodeUnschedulable',
  prepare({ shape }) {
    if (tolerates(shape.spec.tolerations, CORDON_TAINT)) return SKIP;
    return {
      key: '',
      status: (node) => (node.cordoned ? UNRESOLVABLE : PASS),
      messages: () => ['node(s) were unschedulable'],
      detail: () => 'the node is cordoned',
    };
  },
};
