import { wideFilter } from '../framework/define.js';
import { PASS, SKIP, UNRESOLVABLE, whenAnyPodLeaves } from '../framework/plugin.js';

/**
 * Holds a pod that is created with `spec.nodeName` to that node, whether it is cordoned or not.
 * Mirrors pkg/scheduler/framework/plugins/nodename/node_name.go.
 */
export const nodeName = wideFilter({
  name: 'NodeName',
  reads: { pod: ['nodeName'], cluster: ['presentNodes'] },
  filter({ nodeName: name }, { presentNodes }) {
    if (!name) return SKIP;
    const named = presentNodes.find(name);
    return {
      only: named ? [named] : [],
      status: (node) => (node === named ? PASS : UNRESOLVABLE),
      messages: () => ["node(s) didn't match the requested node name"],
      detail: () => `spec.nodeName is ${name}`,
    };
  },
  wakesOn: (pod) => (pod.nodeName ? whenAnyPodLeaves : null),
});
