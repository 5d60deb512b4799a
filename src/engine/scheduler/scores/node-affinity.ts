import type { NodeSelectorTerm } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { matchesNodeTerm, parseInt64 } from '../../kubernetes/selectors.js';
import { localScorer } from '../framework/define.js';
import { SKIP, ScoreError } from '../framework/plugin.js';
import { relativeToHighest } from './arithmetic.js';

/**
 * Sums the weights of the preferred terms that a node matches.
 * Mirrors pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go.
 */
export const nodeAffinity = localScorer({
  name: 'NodeAffinity',
  defaultWeight: 2,
  reads: { pod: ['nodeAffinity'], cluster: ['args'] },
  preScore(pod, { args }) {
    const own = pod.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
    const terms = [...own, ...(args.addedAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [])];
    if (terms.length === 0) return SKIP;
    const [fault] = own.flatMap(({ preference }, i) => faultsIn(preference, `[${i}]`));
    return fault === undefined ? terms : new ScoreError(`running PreScore plugin "NodeAffinity": ${fault}`);
  },
  score(terms) {
    const raw = (node: ClusterNode): number =>
      terms.reduce((sum, { weight, preference }) => sum + (matchesNodeTerm(preference, node) ? weight : 0), 0);
    return { raw, scoreAll: ({ nodes }) => relativeToHighest(nodes.map(raw)) };
  },
});

/** The API server lets a non-integer operand through, and the scheduler then trips over it. */
function faultsIn({ matchExpressions = [] }: NodeSelectorTerm, path: string): string[] {
  return matchExpressions.flatMap(({ operator, values: [operand = ''] = [] }, i) =>
    (operator === 'Gt' || operator === 'Lt') && parseInt64(operand) === null
      ? `${path}.matchExpressions[${i}].values[0]: Invalid value: "${operand}": for 'Gt', 'Lt' operators, the value must be an integer`
      : [],
  );
}
