import { CORDON_TAINT, tolerates } from '../../kubernetes/taints.js';
import { localFilter } from '../framework/define.js';
import { PASS, SKIP, UNRESOLVABLE, whenAnyPodLeaves } from '../framework/plugin.js';

/**
 * Rejects a cordoned node, unless the pod tolerates the cordon as DaemonSet pods do.
 * Mirrors pkg/scheduler/framework/plugins/nodeunschedulable/node_unschedulable.go.
 */
export const nodeUnschedulable = localFilter({
  name: 'NodeUnschedulable',
  reads: { pod: ['tolerations'] },
  preFilter: ({ tolerations }) => (tolerates(tolerations, CORDON_TAINT) ? SKIP : {}),
  filter: () => ({
    status: (node) => (node.cordoned ? UNRESOLVABLE : PASS),
    messages: () => ['node(s) were unschedulable'],
    detail: () => 'the node is cordoned',
  }),
  wakesOn: ({ tolerations }) => (tolerates(tolerations, CORDON_TAINT) ? whenAnyPodLeaves : null),
});
