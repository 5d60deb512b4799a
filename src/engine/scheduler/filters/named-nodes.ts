import type { NodeSelectorTerm } from '../../kubernetes/index.js';
import { byName } from '../../base/collections.js';
import type { Pod } from '../../model/pod.js';
import { requiredNodeAffinity } from '../../kubernetes/selectors.js';
import { type Filter, PASS, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

export const NOT_NAMED = "node(s) didn't satisfy plugin(s) [NodeAffinity]";

/** NodeAffinity's PreFilter: where every term names its nodes, as a DaemonSet's does, no other node is looked at. */
export const namedNodes: Filter = {
  name: 'NodeAffinity',
  perPod: true,
  prepare(pod, cluster) {
    const names = namesOf(pod);
    if (names === null) return SKIP;
    if (names.size === 0) {
      return {
        rejection: 'pod affinity terms conflict',
        detail: 'no node can have all the names that a term asks for',
      };
    }
    return {
      only: [...names].flatMap((name) => cluster.nodes.find(name) ?? []).sort(byName),
      status: (node) => (names.has(node.name) ? PASS : UNRESOLVABLE),
      messages: () => [NOT_NAMED],
      detail: () => `the pod can run only on ${[...names].join(', ')}`,
    };
  },
};

function namesOf({ pinnedTo, shape }: Pod): Set<string> | null {
  if (pinnedTo !== null) return new Set([pinnedTo]);
  const perTerm = requiredNodeAffinity(shape.spec)?.nodeSelectorTerms?.map(namesInTerm) ?? [];
  return perTerm.length === 0 || perTerm.includes(null) ? null : new Set(perTerm.flatMap((names) => names ?? []));
}

function namesInTerm({ matchFields = [] }: NodeSelectorTerm): readonly string[] | null {
  const lists = matchFields.filter(({ operator }) => operator === 'In').map(({ values = [] }) => values);
  return lists.length === 0 ? null : lists.reduce((common, names) => common.filter((name) => names.includes(name)));
}
