import { counted } from '../../base/words.js';
import { countOf } from '../../base/collections.js';
import { formatRequirement, matchesNodeTerm, requiredNodeAffinity, selectsNode } from '../../kubernetes/selectors.js';
import { only } from '../fixes/fix.js';
import { editingSpec, type HintRule } from './subject.js';
import { TERMS_PATH } from './wanted-labels.js';

/** One stray dash in YAML makes two terms of one. The pod then fits on more nodes than it should. */
export const termsAreOred: HintRule = (subject) => {
  const { session, spec } = subject;
  const terms = requiredNodeAffinity(spec)?.nodeSelectorTerms ?? [];
  if (terms.length < 2 || terms.some((term) => !term.matchExpressions?.length || term.matchFields?.length)) return [];
  const keys = terms.flatMap(({ matchExpressions = [] }) => [...new Set(matchExpressions.map(({ key }) => key))]);
  if (new Set(keys).size < keys.length) return [];

  const merged = { matchExpressions: terms.flatMap(({ matchExpressions = [] }) => matchExpressions) };
  const selected = session.cluster.nodes.all.filter((node) => selectsNode(spec, node));
  const meetAll = countOf(selected, (node) => matchesNodeTerm(merged, node));
  if (meetAll === selected.length) return [];

  const either = terms.map(({ matchExpressions = [] }) => matchExpressions.map(formatRequirement).join()).join(' OR ');
  const fix = editingSpec('Put the expressions into one term, so that all must hold.', subject, [
    [TERMS_PATH, [merged]],
  ]);
  return [
    {
      code: 'TERMS_ARE_ORED',
      message: `nodeSelectorTerms are ORed: ${either} selects ${counted(selected.length, 'node')}. As one term they would select ${meetAll}.`,
      remedies: meetAll > 0 ? [only(fix)] : [],
    },
  ];
};
