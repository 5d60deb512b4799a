import { type Filter, PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

/** Holds a pod that is created with `spec.nodeName` to that node. */
export const nodeName: Filter = {
  name: 'NodeName',
  prepare({ shape }, cluster) {
    const name = shape.spec.nodeName;
    if (!name) return SKIP;
    const named = cluster.nodes.find(name);
    return {
      only: named ? [named] : [],
      status: (node) => (node === named ? PASS : UNRESOLVABLE),
      messages: () => ["node(s) didn't match the requested node name"],
      detail: () => `spec.nodeName is ${name}`,
    };
  },
};
