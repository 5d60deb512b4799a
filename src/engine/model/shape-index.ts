import type { Labels, LabelSelector, PodAffinityTerm } from '../kubernetes/index.js';
import { getOrCreate, sumOf } from '../base/collections.js';
import { POD_INDEX, POD_NAME, TOPOLOGY_LABELS } from '../kubernetes/labels.js';
import type { Journal } from './journal.js';
import type { PodShape } from './pod-shape.js';
import { matchesSelector, requirementsOf, selectsBy } from '../kubernetes/selectors.js';

/** Shapes by `key=value`, and under `ANY` those that no label can find. */
type Postings = Map<string, PodShape[]>;

const ANY = '';
const IDENTITY_LABELS = [POD_NAME, POD_INDEX];

/** Finds shapes by their labels, and by the labels that their affinity terms look for. */
export class ShapeIndex {
  /** Rises when a shape with pod affinity or anti-affinity arrives. */
  termVersion = 0;
  /** No pod has a lower priority than this. */
  lowestPriority = Infinity;
  /** Whether some shape picks pods by the zone or region in their own labels. */
  selectByTopology = false;
  count = 0;
  private readonly byNamespace = new Map<string, Postings>();
  private readonly byTarget: Postings = new Map();
  /** By namespace: the shapes whose terms pick pods by a StatefulSet's name or index for them. */
  private readonly byIdentity: Postings = new Map();
  private readonly spelt = new WeakMap<Labels, readonly string[]>();
  private readonly anchors = new WeakMap<LabelSelector, string[][]>();

  constructor(private readonly journal: Journal) {}

  /** A shape with no pods changes no answer, so it may outlive the inner fork that added it. */
  add(shape: PodShape): PodShape {
    const postings = getOrCreate(this.byNamespace, shape.namespace, (): Postings => new Map());
    const { terms, spec } = shape;
    const labels = postingsFor(shape.labels);
    const targets = terms.length === 0 ? [] : targetsOf(terms);
    const picksByIdentity = terms.some(namesIdentity);
    const { lowestPriority, selectByTopology } = this;

    for (const label of labels) post(postings, label, shape);
    for (const target of targets) post(this.byTarget, target, shape);
    if (picksByIdentity) post(this.byIdentity, shape.namespace, shape);
    if (targets.length > 0) this.termVersion++;
    this.lowestPriority = Math.min(lowestPriority, shape.priority);
    this.selectByTopology ||= [...terms, ...(spec.topologySpreadConstraints ?? [])].some(({ labelSelector }) =>
      selectsBy(labelSelector, TOPOLOGY_LABELS),
    );
    this.count++;

    this.journal.onLastRevert(() => {
      for (const label of labels) unpost(postings, label);
      for (const target of targets) unpost(this.byTarget, target);
      if (picksByIdentity) unpost(this.byIdentity, shape.namespace);
      if (postings.size === 0) this.byNamespace.delete(shape.namespace);
      this.lowestPriority = lowestPriority;
      this.selectByTopology = selectByTopology;
      this.count--;
    });
    return shape;
  }

  get namespaces(): Iterable<string> {
    return this.byNamespace.keys();
  }

  inNamespace(namespace: string): readonly PodShape[] {
    return this.byNamespace.get(namespace)?.get(ANY) ?? [];
  }

  /** Whether some pod of the namespace picks others by their name or index in a StatefulSet. */
  selectByIdentity(namespace: string): boolean {
    return this.byIdentity.has(namespace);
  }

  matching(namespace: string, selector: LabelSelector | undefined): PodShape[] {
    const postings = this.byNamespace.get(namespace);
    if (postings === undefined || selector === undefined) return [];
    let candidates = postings.get(ANY) ?? [];
    for (const anchors of getOrCreate(this.anchors, selector, () => anchorsOf(selector))) {
      const [only] = anchors;
      const found =
        anchors.length === 1 && only ? postings.get(only) : anchors.flatMap((label) => postings.get(label) ?? []);
      if (found === undefined) return [];
      if (found.length < candidates.length) candidates = found;
    }
    return candidates.filter((shape) => matchesSelector(selector, shape.labels));
  }

  /** At least every shape with a term whose selector matches these labels. Within one question, they only get more. */
  mayTarget(labels: Labels): ReadonlySet<PodShape> {
    const shapes = new Set<PodShape>();
    for (const label of this.postingsFor(labels)) for (const shape of this.byTarget.get(label) ?? []) shapes.add(shape);
    return shapes;
  }

  countTargeting(labels: Labels): number {
    return sumOf(this.postingsFor(labels), (label) => this.byTarget.get(label)?.length ?? 0);
  }

  private postingsFor(labels: Labels): readonly string[] {
    return getOrCreate(this.spelt, labels, () => postingsFor(labels));
  }
}

function postingsFor(labels: Labels): string[] {
  const postings = [ANY];
  for (const key in labels) postings.push(`${key}=${labels[key] ?? ''}`);
  return postings;
}

function targetsOf(terms: readonly PodAffinityTerm[]): string[] {
  return [...new Set(terms.flatMap(({ labelSelector = {} }) => anchorsOf(labelSelector)[0] ?? [ANY]))];
}

function namesIdentity({ labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] }: PodAffinityTerm): boolean {
  const keys = [...matchLabelKeys, ...mismatchLabelKeys];
  return selectsBy(labelSelector, IDENTITY_LABELS) || keys.some((key) => IDENTITY_LABELS.includes(key));
}

/** For each `In` requirement, the labels of which a matching pod must have one. */
function anchorsOf(selector: LabelSelector): string[][] {
  return requirementsOf(selector)
    .filter(({ operator }) => operator === 'In')
    .map(({ key, values }) => [...new Set(values)].map((value) => `${key}=${value}`));
}

function post(postings: Postings, label: string, shape: PodShape): void {
  getOrCreate(postings, label, (): PodShape[] => []).push(shape);
}

function unpost(postings: Postings, label: string): void {
  const shapes = postings.get(label);
  shapes?.pop();
  if (shapes?.length === 0) postings.delete(label);
}
