import type { Labels, LabelSelector } from '../kubernetes/index.js';
import { getOrCreate } from '../base/collections.js';
import type { Journal } from './journal.js';
import type { PodShape } from './pod-shape.js';
import { matchesSelector, requirementsOf, selectsByTopology } from '../kubernetes/selectors.js';

/** Shapes by `key=value`, and under `ANY` those that no label can find. */
type Postings = Map<string, PodShape[]>;

const ANY = '';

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
  /** What `byTarget`, as it is now, has given for some labels. */
  private targeting = new WeakMap<Labels, ReadonlySet<PodShape>>();
  private readonly anchors = new WeakMap<LabelSelector, string[][]>();

  constructor(private readonly journal: Journal) {}

  /** A shape with no pods changes no answer, so it may outlive the inner fork that added it. */
  add(shape: PodShape): PodShape {
    const postings = getOrCreate(this.byNamespace, shape.namespace, (): Postings => new Map());
    const labels = [ANY, ...Object.entries(shape.labels).map(([key, value]) => `${key}=${value}`)];
    const targets = [...new Set(shape.terms.flatMap(({ labelSelector = {} }) => anchorsOf(labelSelector)[0] ?? [ANY]))];
    const { lowestPriority, selectByTopology } = this;

    for (const label of labels) post(postings, label, shape);
    for (const target of targets) post(this.byTarget, target, shape);
    if (targets.length > 0) this.targeting = new WeakMap();
    if (targets.length > 0) this.termVersion++;
    this.lowestPriority = Math.min(lowestPriority, shape.priority);
    this.selectByTopology ||= [...shape.terms, ...(shape.spec.topologySpreadConstraints ?? [])].some(
      ({ labelSelector }) => selectsByTopology(labelSelector),
    );
    this.count++;

    this.journal.onLastRevert(() => {
      for (const label of labels) unpost(postings, label);
      for (const target of targets) unpost(this.byTarget, target);
      if (targets.length > 0) this.targeting = new WeakMap();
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

  /** At least every shape with a term whose selector matches these labels. */
  mayTarget(labels: Labels): ReadonlySet<PodShape> {
    return getOrCreate(this.targeting, labels, () => {
      const shapes = new Set(this.byTarget.get(ANY));
      for (const key in labels)
        for (const shape of this.byTarget.get(`${key}=${labels[key] ?? ''}`) ?? []) shapes.add(shape);
      return shapes;
    });
  }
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
