import { byName } from '../../base/collections.js';
import type { NodeAffinity, NodeSelectorTerm } from '../../kubernetes/index.js';
import { wideFilter } from '../framework/define.js';
import { PASS, PodRejection, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

export const NOT_NAMED = "node(s) didn't satisfy plugin(s) [NodeAffinity]";

/**
 * Where every term names its nodes, as a DaemonSet's does, no other node is looked at.
 * Mirrors PreFilter in pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go.
 */
export const namedNodes = wideFilter({
  name: 'NodeAffinity',
  reads: { pod: ['pinnedTo', 'nodeAffinity'], cluster: ['presentNodes'] },
  filter({ pinnedTo, nodeAffinity }, { presentNodes }) {
    const names = pinnedTo === null ? namesIn(nodeAffinity) : new Set([pinnedTo]);
    if (names === null) return SKIP;
    if (names.size === 0)
      return new PodRejection('pod affinity terms conflict', 'no node can have all the names that a term asks for');
    return {
      only: [...names].flatMap((name) => presentNodes.find(name) ?? []).sort(byName),
      status: (node) => (names.has(node.name) ? PASS : UNRESOLVABLE),
      messages: () => [NOT_NAMED],
      detail: () => `the pod can run only on ${[...names].join(', ')}`,
    };
  },
});

function namesIn(affinity: NodeAffinity | undefined): Set<string> | null {
  const perTerm = affinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms?.map(namesInTerm) ?? [];
  return perTerm.length === 0 || perTerm.includes(null) ? null : new Set(perTerm.flatMap((names) => names ?? []));
}

function namesInTerm({ matchFields = [] }: NodeSelectorTerm): readonly string[] | null {
  const lists = matchFields.filter(({ operator }) => operator === 'In').map(({ values = [] }) => values);
  return lists.length === 0 ? null : lists.reduce((common, names) => common.filter((name) => names.includes(name)));
}
