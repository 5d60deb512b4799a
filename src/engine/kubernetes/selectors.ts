import { InputError } from '../base/input-error.js';
import type { Labels, LabelSelector, NodeSelector, NodeSelectorTerm, PodSpec, Requirement } from './index.js';
import { hasAnyLabel, hasLabels, labelOf } from './labels.js';

export interface LabelledNode {
  readonly name: string;
  readonly labels: Labels;
}

const INT64_LIMIT = 2n ** 63n;

export function parseInt64(text: string | undefined): bigint | null {
  if (text === undefined || !/^[+-]?\d+$/.test(text)) return null;
  const value = BigInt(text);
  return value >= -INT64_LIMIT && value < INT64_LIMIT ? value : null;
}

/** Tests a label's value, which is undefined where the label is missing. */
export function satisfies({ operator, values = [] }: Omit<Requirement, 'key'>, value: string | undefined): boolean {
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
    case 'Lt': {
      const [actual, bound] = [parseInt64(value), parseInt64(values[0])];
      if (actual === null || bound === null) return false;
      return operator === 'Gt' ? actual > bound : actual < bound;
    }
  }
}

function satisfiesAll(requirements: readonly Requirement[] | undefined, labels: Labels): boolean {
  if (requirements === undefined) return true;
  for (const requirement of requirements) if (!satisfies(requirement, labelOf(labels, requirement.key))) return false;
  return true;
}

/** An absent selector matches nothing, and an empty one everything. */
export function matchesSelector(selector: LabelSelector | undefined, labels: Labels): boolean {
  return (
    selector !== undefined && hasLabels(labels, selector.matchLabels) && satisfiesAll(selector.matchExpressions, labels)
  );
}

export function requirementsOf({ matchLabels = {}, matchExpressions = [] }: LabelSelector): Requirement[] {
  const equalities = Object.entries(matchLabels).map(([key, value]): Requirement => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return [...equalities, ...matchExpressions];
}

export function isEmptySelector({ matchLabels, matchExpressions }: LabelSelector): boolean {
  return !matchExpressions?.length && !hasAnyLabel(matchLabels);
}

/** Narrows a selector to the pods that share, or do not share, a pod's values of some labels. */
export function withLabelKeys(
  selector: LabelSelector | undefined,
  keys: readonly string[] | undefined,
  operator: 'In' | 'NotIn',
  labels: Labels,
): LabelSelector | undefined {
  if (selector === undefined || keys === undefined) return selector;
  const added = keys.flatMap((key): Requirement[] => {
    const value = labelOf(labels, key);
    return value === undefined ? [] : [{ key, operator, values: [value] }];
  });
  return { ...selector, matchExpressions: [...(selector.matchExpressions ?? []), ...added] };
}

export function isEmptyNodeTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): boolean {
  return matchExpressions.length + matchFields.length === 0;
}

export function matchesNodeTerm(term: NodeSelectorTerm, node: LabelledNode): boolean {
  return (
    !isEmptyNodeTerm(term) &&
    satisfiesAll(term.matchExpressions, node.labels) &&
    (term.matchFields?.every((field) => satisfies(field, node.name)) ?? true)
  );
}

/** Terms are ORed. An absent selector asks for nothing. */
export function matchesNodeSelector(selector: NodeSelector | undefined, node: LabelledNode): boolean {
  return selector === undefined || (selector.nodeSelectorTerms ?? []).some((term) => matchesNodeTerm(term, node));
}

export function requiredNodeAffinity(spec: PodSpec): NodeSelector | undefined {
  return spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
}

/** Whether the node meets the pod's `nodeSelector` and its required node affinity. */
export function selectsNode(spec: PodSpec, node: LabelledNode): boolean {
  return hasLabels(node.labels, spec.nodeSelector) && matchesNodeSelector(requiredNodeAffinity(spec), node);
}

/** In kubectl's `-l` syntax. */
export function formatRequirement({ key, operator, values = [] }: Requirement): string {
  const list = values.join(',');
  const spellings: Record<Requirement['operator'], string> = {
    In: values.length === 1 ? `${key}=${list}` : `${key} in (${list})`,
    NotIn: values.length === 1 ? `${key}!=${list}` : `${key} notin (${list})`,
    Exists: key,
    DoesNotExist: `!${key}`,
    Gt: `${key}>${list}`,
    Lt: `${key}<${list}`,
  };
  return spellings[operator];
}

export function formatSelector(selector: LabelSelector | undefined): string {
  if (selector === undefined) return '<none>';
  return requirementsOf(selector).map(formatRequirement).join(',') || '<all>';
}

const CLAUSE = /^(!?)\s*([\w][\w./-]*)(?:\s*(==|!=|=|>|<)\s*([\w.-]*)|\s+(in|notin)\s*\(([\w.,\s-]*)\))?$/;
const OPERATORS: Readonly<Record<string, Requirement['operator']>> = {
  '=': 'In',
  '==': 'In',
  '!=': 'NotIn',
  '>': 'Gt',
  '<': 'Lt',
  in: 'In',
  notin: 'NotIn',
};

/** Reads kubectl's `-l` syntax. `path` names the request field, for the error. */
export function parseSelector(text: string, path: string): LabelSelector {
  if (text.trim() === '') return {};
  const clauses = text.match(/(?:[^,(]|\([^)]*\)?)+|(?<=^|,)(?=,|$)/g) ?? [];
  const matchExpressions = clauses.map((clause): Requirement => {
    const [, negated, key, comparison, value, membership, list] = CLAUSE.exec(clause.trim()) ?? [];
    const operator = OPERATORS[comparison ?? membership ?? ''];
    const needsInteger = operator === 'Gt' || operator === 'Lt';
    if (key === undefined || (negated && operator) || (needsInteger && parseInt64(value) === null)) {
      const examples = 'key=value, key!=value, key in (a,b), key notin (a,b), key or !key';
      throw InputError.at('INVALID_SELECTOR', path, `Cannot read "${clause.trim()}"; expected ${examples}`);
    }
    if (operator === undefined) return { key, operator: negated ? 'DoesNotExist' : 'Exists' };
    return { key, operator, values: (list ?? value ?? '').split(',').map((item) => item.trim()) };
  });
  return { matchExpressions };
}

/** Whether the selector says anything of one of these labels. */
export function selectsBy(selector: LabelSelector | undefined, keys: readonly string[]): boolean {
  const { matchLabels, matchExpressions = [] } = selector ?? {};
  return (
    keys.some((key) => labelOf(matchLabels, key) !== undefined) ||
    matchExpressions.some(({ key }) => keys.includes(key))
  );
}
