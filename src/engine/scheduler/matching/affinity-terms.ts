// Mirrors AffinityTerm in pkg/scheduler/framework/types.go.
import type { PodAffinityTerm } from '../../kubernetes/index.js';
import { getOrCreate } from '../../base/collections.js';
import { NO_LABELS } from '../../kubernetes/labels.js';
import type { PodShape, WeightedTerm } from '../../model/pod-shape.js';
import { matchesSelector } from '../../kubernetes/selectors.js';
import { DomainTally } from '../framework/domain-tally.js';
import type { ClusterView } from '../framework/inputs.js';

type Neighbours = ClusterView<'rules' | 'nodes' | 'shapes', 'Namespace'>;

/** All that a term can see of a pod. */
export type Labelled = Pick<PodShape, 'namespace' | 'labels'>;

function coversNamespace(cluster: Neighbours, term: PodAffinityTerm, owner: Labelled, namespace: string): boolean {
  const { namespaces = [], namespaceSelector } = term;
  if (namespaceSelector === undefined && namespaces.length === 0) return namespace === owner.namespace;
  if (namespaces.includes(namespace)) return true;
  return (
    namespaceSelector !== undefined && matchesSelector(namespaceSelector, cluster.objects.namespaceLabels(namespace))
  );
}

/** Whether a term of `owner` is about pods of the shape `target`. */
export function termMatches(cluster: Neighbours, term: PodAffinityTerm, owner: Labelled, target: Labelled): boolean {
  return matchesSelector(term.labelSelector, target.labels) && coversNamespace(cluster, term, owner, target.namespace);
}

/** One of the incoming pod's own terms. */
export class IncomingTerm {
  private readonly everywhere: boolean;

  constructor(
    private readonly cluster: Neighbours,
    readonly term: PodAffinityTerm,
    private readonly owner: Labelled,
  ) {
    this.everywhere = cluster.rules.triesUnlabelledNamespace && matchesSelector(term.namespaceSelector, NO_LABELS);
  }

  matches(target: Labelled): boolean {
    return this.everywhere
      ? matchesSelector(this.term.labelSelector, target.labels)
      : termMatches(this.cluster, this.term, this.owner, target);
  }

  /** Counts, in this term's topology, the pods that it matches and that `weightOf` gives a weight. */
  tally(weightOf: (shape: PodShape) => number): DomainTally {
    const { cluster, term, owner } = this;
    const listed = term.namespaces?.length ? new Set(term.namespaces) : [owner.namespace];
    const matchingIn = (namespace: string): PodShape[] => cluster.shapes.matching(namespace, term.labelSelector);
    return new DomainTally({
      topology: cluster.nodes.topology(term.topologyKey),
      shapes: () => [...(term.namespaceSelector ? cluster.shapes.namespaces : listed)].flatMap(matchingIn),
      weightOf: (shape) => (this.matches(shape) ? weightOf(shape) : 0),
      countsTerminating: true,
    });
  }
}

/** Counts the terms of other pods that are about the incoming one, with a tally for each topology key. */
export function talliesTargeting(
  cluster: Neighbours,
  incoming: Labelled,
  termsOf: (shape: PodShape) => readonly WeightedTerm[],
): DomainTally[] {
  const weightsByKey = new Map<string, Map<PodShape, number>>();
  for (const shape of cluster.shapes.mayTarget(incoming.labels)) {
    for (const { term, weight } of termsOf(shape)) {
      if (weight === 0 || !termMatches(cluster, term, shape, incoming)) continue;
      const weights = getOrCreate(weightsByKey, term.topologyKey, () => new Map<PodShape, number>());
      weights.set(shape, (weights.get(shape) ?? 0) + weight);
    }
  }
  return [...weightsByKey].map(
    ([key, weights]) =>
      new DomainTally({
        topology: cluster.nodes.topology(key),
        shapes: () => weights.keys(),
        weightOf: (shape) => weights.get(shape) ?? 0,
        countsTerminating: true,
      }),
  );
}
