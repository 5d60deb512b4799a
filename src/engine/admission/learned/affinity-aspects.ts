import type {
  LabelSelector,
  NodeAffinity,
  NodeSelectorTerm,
  PodAffinity,
  PodAffinityTerm,
  PodTemplate,
  Requirement,
  TopologySpreadConstraint,
} from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { formatRequirement, requiredNodeAffinity } from '../../kubernetes/selectors.js';
import { withSpec } from '../step.js';
import { type Aspect, listAspect, NO_FACTS } from './aspect.js';
import { canonical } from './canonical.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const ALTERNATIVES = 'alternatives';
/** No label can have this value. */
const OWN_VALUE = '<own>';

const withNodeAffinity = (pod: PodTemplate, change: NodeAffinity): PodTemplate =>
  withSpec(pod, {
    affinity: { ...pod.spec.affinity, nodeAffinity: { ...pod.spec.affinity?.nodeAffinity, ...change } },
  });

const describeTerm = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): string =>
  [...matchExpressions, ...matchFields].map(formatRequirement).join();

/**
 * A webhook narrows a pod by adding a requirement to every term, so what all terms share is a fact each, and the rest
 * is one more: `(a and b) or (a and c)` is `a`, and the alternatives `b or c`.
 */
export const requiredNodes: Aspect = {
  name: 'required node affinity',
  partOf: ({ spec }) => requiredNodeAffinity(spec),
  read(pod) {
    const terms = requiredNodeAffinity(pod.spec)?.nodeSelectorTerms;
    if (terms === undefined) return NO_FACTS;
    const spelled = terms.map(({ matchExpressions = [] }) => matchExpressions.map(canonical));
    const shared = (spelled[0] ?? []).filter((text) => spelled.every((texts) => texts.includes(text)));
    const rest = terms.map((term) => ({
      ...term,
      matchExpressions: term.matchExpressions?.filter((it) => !shared.includes(canonical(it))),
    }));
    const facts = new Map(shared.map((text) => [text, text]));
    return rest.some((term) => describeTerm(term) === '') ? facts : facts.set(ALTERNATIVES, canonical(rest));
  },
  write(pod, scope, key, value) {
    const facts = new Map(this.read(pod, scope));
    if (value === undefined) facts.delete(key);
    else facts.set(key, value);
    const alternatives = JSON.parse(facts.get(ALTERNATIVES) ?? '[{}]') as NodeSelectorTerm[];
    const shared = [...facts.keys()].filter((it) => it !== ALTERNATIVES).map((it) => JSON.parse(it) as Requirement);
    const nodeSelectorTerms = alternatives.map((term) => ({
      ...term,
      matchExpressions: [...(term.matchExpressions ?? []), ...shared],
    }));
    return withNodeAffinity(pod, { [REQUIRED]: facts.size > 0 ? { nodeSelectorTerms } : undefined });
  },
  describe: (key, value) =>
    key === ALTERNATIVES
      ? `the node affinity ${(JSON.parse(value) as NodeSelectorTerm[]).map(describeTerm).join(' or ')}`
      : `the node affinity ${formatRequirement(JSON.parse(value) as Requirement)}`,
};

const preferredNodes = listAspect({
  name: 'preferred node affinity',
  itemsOf: ({ spec }) => spec.affinity?.nodeAffinity?.[PREFERRED],
  withItems: (pod, items) => withNodeAffinity(pod, { [PREFERRED]: items }),
  spell: canonical,
  describe: ({ preference }) => `a preference for nodes with ${describeTerm(preference)}`,
});

interface Selecting {
  readonly labelSelector?: LabelSelector;
  readonly matchLabelKeys?: readonly string[];
  readonly mismatchLabelKeys?: readonly string[];
}

function mapLabels<Rule extends Selecting>(rule: Rule, change: (key: string, value: string) => string): Rule {
  const { labelSelector } = rule;
  if (labelSelector?.matchLabels === undefined) return rule;
  const entries = Object.entries(labelSelector.matchLabels).map(([key, value]) => [key, change(key, value)] as const);
  return { ...rule, labelSelector: { ...labelSelector, matchLabels: Object.fromEntries(entries) } };
}

/** The rule as it would read on any pod: a webhook that spreads each app copies the app's label into the selector. */
function general<Rule extends Selecting>(rule: Rule, { metadata }: PodTemplate): Rule {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = rule;
  const merged = [...matchLabelKeys, ...mismatchLabelKeys];
  const matchExpressions = labelSelector?.matchExpressions?.filter(({ key }) => !merged.includes(key));
  const unmerged = labelSelector ? { ...rule, labelSelector: { ...labelSelector, matchExpressions } } : rule;
  return mapLabels(unmerged, (key, value) => (labelOf(metadata?.labels, key) === value ? OWN_VALUE : value));
}

function particular<Rule extends Selecting>(rule: Rule, { metadata }: PodTemplate): Rule {
  return mapLabels(rule, (key, value) => (value === OWN_VALUE ? (labelOf(metadata?.labels, key) ?? '') : value));
}

interface WeightedTerm {
  readonly weight: number;
  readonly podAffinityTerm: PodAffinityTerm;
}

function podAffinityAspects(side: 'podAffinity' | 'podAntiAffinity', words: string): Aspect[] {
  const withSide = (pod: PodTemplate, change: PodAffinity): PodTemplate =>
    withSpec(pod, { affinity: { ...pod.spec.affinity, [side]: { ...pod.spec.affinity?.[side], ...change } } });
  return [
    listAspect<PodAffinityTerm>({
      name: `required ${words}`,
      itemsOf: ({ spec }) => spec.affinity?.[side]?.[REQUIRED],
      withItems: (pod, items) => withSide(pod, { [REQUIRED]: items }),
      spell: (term, pod) => canonical(general(term, pod)),
      parse: (text, pod) => particular(JSON.parse(text) as PodAffinityTerm, pod),
      describe: ({ topologyKey }) => `a required ${words} by ${topologyKey}`,
    }),
    listAspect<WeightedTerm>({
      name: `preferred ${words}`,
      itemsOf: ({ spec }) => spec.affinity?.[side]?.[PREFERRED],
      withItems: (pod, items) => withSide(pod, { [PREFERRED]: items }),
      spell: ({ weight, podAffinityTerm }, pod) =>
        canonical({ weight, podAffinityTerm: general(podAffinityTerm, pod) }),
      parse(text, pod) {
        const { weight, podAffinityTerm } = JSON.parse(text) as WeightedTerm;
        return { weight, podAffinityTerm: particular(podAffinityTerm, pod) };
      },
      describe: ({ podAffinityTerm }) => `a preferred ${words} by ${podAffinityTerm.topologyKey}`,
    }),
  ];
}

const spread = listAspect<TopologySpreadConstraint>({
  name: 'topology spread',
  itemsOf: ({ spec }) => spec.topologySpreadConstraints,
  withItems: (pod, topologySpreadConstraints) => withSpec(pod, { topologySpreadConstraints }),
  spell: (constraint, pod) => canonical(general(constraint, pod)),
  parse: (text, pod) => particular(JSON.parse(text) as TopologySpreadConstraint, pod),
  describe: ({ topologyKey, maxSkew }) => `a spread by ${topologyKey} with a maxSkew of ${maxSkew}`,
});

export const AFFINITY_ASPECTS: readonly Aspect[] = [
  requiredNodes,
  preferredNodes,
  ...podAffinityAspects('podAffinity', 'pod affinity'),
  ...podAffinityAspects('podAntiAffinity', 'pod anti-affinity'),
  spread,
];
