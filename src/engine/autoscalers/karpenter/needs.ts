import { getOrCreate } from '../../base/collections.js';
import type {
  PodAffinity,
  PodAffinityTerm,
  Taint,
  Toleration,
  TopologySpreadConstraint,
} from '../../kubernetes/index.js';
import { tolerates } from '../../kubernetes/taints.js';
import { derived } from '../../model/derived.js';
import type { Cluster } from '../../model/cluster.js';
import type { PodShape } from '../../model/pod-shape.js';
import { narrowed, type Requirements, requirementsOf } from './requirements.js';

/** What a pod asks of its node, at one stage of giving up its preferences. */
export interface Need {
  readonly shape: PodShape;
  /** The node selector with each term that is left. Only the first is tried. */
  readonly terms: readonly Requirements[];
  /** The first term, and with it the heaviest preference. */
  readonly strict: Requirements;
  readonly requirements: Requirements;
  readonly tolerations: readonly Toleration[];
  readonly affinity: readonly PodAffinityTerm[];
  readonly antiAffinity: readonly PodAffinityTerm[];
  readonly spreads: readonly TopologySpreadConstraint[];
}

const SOFT_TAINTS: Toleration = { operator: 'Exists', effect: 'PreferNoSchedule' };

/** Unlike kube-scheduler, Karpenter takes a PreferNoSchedule taint for a bar. */
export function barringTaint(
  tolerations: readonly Toleration[] | undefined,
  taints: readonly Taint[],
): Taint | undefined {
  return taints.find((taint) => !tolerates(tolerations, taint));
}

export function withSoftTaints(tolerations: readonly Toleration[] = []): Toleration[] {
  return [...tolerations, SOFT_TAINTS];
}

export function nodeTermsOf({ nodeSelector, affinity }: PodShape['spec']): Requirements[] {
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return (terms.length > 0 ? terms : [{}]).map(({ matchExpressions }) =>
    requirementsOf(nodeSelector, matchExpressions),
  );
}

function heaviestFirst<T extends { readonly weight: number }>(terms: readonly T[] = []): T[] {
  return terms.toSorted((a, b) => b.weight - a.weight);
}

const preferredTerms = (affinity: PodAffinity | undefined): PodAffinityTerm[] =>
  heaviestFirst(affinity?.preferredDuringSchedulingIgnoredDuringExecution).map((it) => it.podAffinityTerm);

/** Preferences start as rules, and each failure drops one. Mirrors scheduling/preferences.go. */
function stagesOf(shape: PodShape, { ignoresPreferences, hasSoftTaints }: Relaxing): Need[] {
  const { spec } = shape;
  const wishes = ignoresPreferences ? undefined : spec.affinity;
  const terms = nodeTermsOf(spec);
  const [near, apart] = [preferredTerms(wishes?.podAffinity), preferredTerms(wishes?.podAntiAffinity)];
  const liked = heaviestFirst(wishes?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution);
  const spreads = spec.topologySpreadConstraints ?? [];
  const hard = spreads.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule');
  const soft = ignoresPreferences ? [] : spreads.filter((spread) => !hard.includes(spread));

  const stage = (): Need => {
    const [strict = requirementsOf()] = terms;
    return {
      shape,
      terms: [...terms],
      strict,
      requirements: narrowed(strict, requirementsOf({}, liked[0]?.preference.matchExpressions).values()),
      tolerations: spec.tolerations ?? [],
      affinity: [...shape.affinity, ...near],
      antiAffinity: [...shape.antiAffinity, ...apart],
      spreads: [...hard, ...soft],
    };
  };
  const dropOne = (): unknown =>
    (terms.length > 1 ? terms.shift() : undefined) ?? near.shift() ?? apart.shift() ?? liked.shift() ?? soft.shift();
  const stages = [stage()];
  while (dropOne() !== undefined) stages.push(stage());
  return hasSoftTaints ? [...stages, { ...stage(), tolerations: withSoftTaints(spec.tolerations) }] : stages;
}

export interface Relaxing {
  readonly ignoresPreferences: boolean;
  /** Whether a pool has a PreferNoSchedule taint. Only then do pods come to tolerate those. */
  readonly hasSoftTaints: boolean;
}

const known = derived(() => new Map<string, WeakMap<PodShape, readonly Need[]>>());

/** A pod's needs, from the most demanding to the least. */
export function needsIn(cluster: Cluster, relaxing: Relaxing): (shape: PodShape) => readonly Need[] {
  const byShape = getOrCreate(known(cluster), JSON.stringify(relaxing), () => new WeakMap());
  return (shape) => getOrCreate(byShape, shape, () => stagesOf(shape, relaxing));
}
