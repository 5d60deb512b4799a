import type { NodeRequirement } from '../../kubernetes/custom/karpenter.js';
import type { Labels } from '../../kubernetes/index.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import { Requirement } from './requirement.js';

// Mirrors pkg/scheduling/requirements.go.

/** By label key. They are never changed, so that what has not changed can be told by its identity. */
export type Requirements = ReadonlyMap<string, Requirement>;

/** Words that are made only if someone reads them: most refusals are those of a node that was merely tried. */
export type Refusal = () => string;

export const NO_REQUIREMENTS: Requirements = new Map();

/** `base` itself where nothing is taken away. */
export function narrowed(base: Requirements, further: Iterable<Requirement>): Requirements {
  let result: Map<string, Requirement> | undefined;
  for (const requirement of further) {
    const present = (result ?? base).get(requirement.key);
    const both = present?.intersect(requirement) ?? requirement;
    if (both !== present) (result ??= new Map(base)).set(requirement.key, both);
  }
  return result ?? base;
}

export function requirementsOf(labels: Labels = {}, expressions: readonly NodeRequirement[] = []): Requirements {
  const ofLabels = Object.entries(labels).map(([key, value]) => Requirement.oneOf(key, [value]));
  return narrowed(NO_REQUIREMENTS, [...ofLabels, ...expressions.map((it) => Requirement.of(it))]);
}

export function areMetBy(requirements: Requirements, labels: Labels): boolean {
  for (const requirement of requirements.values()) if (!requirement.has(labelOf(labels, requirement.key))) return false;
  return true;
}

/** Whether those of the labels that are there are allowed. */
export function allowLabels(requirements: Requirements, labels: Labels): boolean {
  for (const key in labels) if (requirements.get(key)?.has(labels[key]) === false) return false;
  return true;
}

/** Why no node of a claim can meet what is `wanted`; null if one can. Only a well-known label may be left open. */
export function conflictOf(
  claim: Requirements,
  wanted: Requirements,
  isWellKnown: (key: string) => boolean,
): Refusal | null {
  for (const { key, allowsAbsence } of wanted.values()) {
    if (!claim.has(key) && !allowsAbsence && !isWellKnown(key))
      return () => `label "${key}" does not have known values`;
  }
  for (const incoming of wanted.values()) {
    const present = claim.get(incoming.key);
    if (present === undefined || (present.allowsAbsence && incoming.allowsAbsence)) continue;
    if (present.intersect(incoming).isEmpty) {
      return () => `key ${incoming.key}, ${incoming.toString()} not in ${present.toString()}`;
    }
  }
  return null;
}

export function describe(requirements: Requirements): string {
  const shown = [...requirements.values()].filter(({ key }) => key !== HOSTNAME);
  return shown.map(String).sort().join(', ');
}
