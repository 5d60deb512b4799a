import type { NodeSelector, NodeSelectorTerm, Requirement } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import {
  formatRequirement,
  isEmptyNodeTerm,
  type LabelledNode,
  matchesNodeSelector,
  satisfies,
} from '../../kubernetes/selectors.js';

/** The requirements that a node misses, beside what it has; empty if it meets them all. */
export function describeMisses(
  requirements: readonly Requirement[],
  valueOf: (key: string) => string | undefined,
): string {
  return requirements
    .filter((requirement) => !satisfies(requirement, valueOf(requirement.key)))
    .map((requirement) => {
      const value = valueOf(requirement.key);
      const actual = value === undefined ? `no label ${requirement.key}` : `${requirement.key}=${value}`;
      return `needs ${formatRequirement(requirement)}, has ${actual}`;
    })
    .join('; ');
}

/** Why each term of a node selector fails; empty if one of them matches. */
export function describeTermMisses(selector: NodeSelector | undefined, node: LabelledNode): string {
  if (matchesNodeSelector(selector, node)) return '';
  const describe = (term: NodeSelectorTerm): string =>
    isEmptyNodeTerm(term)
      ? 'an empty term matches no node'
      : [
          describeMisses(term.matchExpressions ?? [], (key) => labelOf(node.labels, key)),
          describeMisses(term.matchFields ?? [], () => node.name),
        ]
          .filter(Boolean)
          .join('; ');
  const misses = (selector?.nodeSelectorTerms ?? [{}]).map(describe);
  return misses.length === 1 ? misses.join() : misses.map((miss, i) => `term ${i + 1}: ${miss}`).join('; ');
}
