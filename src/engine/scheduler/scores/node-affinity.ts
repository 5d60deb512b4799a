import type { NodeSelectorTerm } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { matchesNodeTerm, parseInt64 } from '../../kubernetes/selectors.js';
import { type Scorer, SKIP } from '../framework/plugin.js';
import { relativeToHighest } from './arithmetic.js';

/** Sums the weights of the preferred terms that a node matches. */
export const nodeAffinity: Scorer = {
  name: 'NodeAffinity',
  defaultWeight: 2,
  prepare({ shape }, _cluster, { addedAffinity }) {
    const own = shape.spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
    const terms = [...own, ...(addedAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [])];
    if (terms.length === 0) return SKIP;
    const [fault] = own.flatMap(({ preference }, i) => faultsIn(preference, `[${i}]`));
    if (fault !== undefined) return { error: `running PreScore plugin "NodeAffinity": ${fault}` };

    const raw = (node: ClusterNode): number =>
      terms.reduce((sum, { weight, preference }) => sum + (matchesNodeTerm(preference, node) ? weight : 0), 0);
    return { key: JSON.stringify(own), raw, scoreAll: ({ nodes }) => relativeToHighest(nodes.map(raw)) };
  },
};

/** The API server lets a non-integer operand through, and the scheduler then trips over it. */
function faultsIn({ matchExpressions = [] }: NodeSelectorTerm, path: string): string[] {
  return matchExpressions.flatMap(({ operator, values: [operand = ''] = [] }, i) =>
    (operator === 'Gt' || operator === 'Lt') && parseInt64(operand) === null
      ? `${path}.matchExpressions[${i}].values[0]: Invalid value: "${operand}": for 'Gt', 'Lt' operators, the value must be an integer`
      : [],
  );
}
