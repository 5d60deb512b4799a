import type { NodeRequirement } from '../../kubernetes/custom/karpenter.js';
import { ALIASES } from './labels.js';

const WHOLE_NUMBER = /^[+-]?\d+$/;
const SET_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];
/** What each comparison adds to its value to give the lowest, or the highest, number that it allows. */
const BOUNDS: ReadonlyMap<string, { readonly gte?: number; readonly lte?: number }> = new Map([
  ['Gt', { gte: 1 }],
  ['Gte', { gte: 0 }],
  ['Lt', { lte: -1 }],
  ['Lte', { lte: 0 }],
]);

/** Why the API server would have refused it; null if it is sound. */
export function faultOf({ key, operator, values = [] }: NodeRequirement): string | null {
  if (SET_OPERATORS.includes(operator)) return null;
  if (!BOUNDS.has(operator)) return `its requirement on ${key} has the unknown operator "${operator}"`;
  return values.length === 1 && WHOLE_NUMBER.test(values[0] ?? '')
    ? null
    : `its requirement on ${key} needs one whole number for ${operator}`;
}

/**
 * The values that one label may have: a set, or all but a set, within bounds. `In [a, b]` and `NotIn [b]` intersect to
 * `In [a]`; `DoesNotExist` is the empty set. Mirrors pkg/scheduling/requirement.go.
 */
export class Requirement {
  private constructor(
    readonly key: string,
    readonly values: ReadonlySet<string>,
    /** Whether `values` are those that it rules out. */
    readonly isComplement: boolean,
    private readonly gte = -Infinity,
    private readonly lte = Infinity,
    /** How many distinct values a claim's instance types must offer. */
    readonly minValues = 0,
  ) {}

  static of({ key, operator, values = [], minValues }: NodeRequirement): Requirement {
    const { gte = -Infinity, lte = Infinity } = BOUNDS.get(operator) ?? {};
    const limit = BOUNDS.has(operator) ? Number(values[0]) : 0;
    const listed = new Set(operator === 'In' || operator === 'NotIn' ? values : []);
    const isComplement = operator !== 'In' && operator !== 'DoesNotExist';
    return new Requirement(ALIASES.get(key) ?? key, listed, isComplement, limit + gte, limit + lte, minValues);
  }

  static oneOf(key: string, values: readonly string[]): Requirement {
    return Requirement.of({ key, operator: 'In', values });
  }

  /** Whether a node that lacks the label meets it. */
  get allowsAbsence(): boolean {
    return this.isComplement ? this.values.size > 0 : this.values.size === 0;
  }

  get isEmpty(): boolean {
    return !this.isComplement && this.values.size === 0;
  }

  /** Undefined stands for a node that lacks the label. */
  has(value: string | undefined): boolean {
    if (value === undefined) return this.allowsAbsence;
    if (this.values.has(value) === this.isComplement) return false;
    if (this.gte === -Infinity && this.lte === Infinity) return true;
    return WHOLE_NUMBER.test(value) && Number(value) >= this.gte && Number(value) <= this.lte;
  }

  /** This same object where the other takes nothing away. */
  intersect(other: Requirement): Requirement {
    const { key, values, isComplement } = this;
    const minValues = Math.max(this.minValues, other.minValues);
    if (isComplement && other.isComplement) {
      const [gte, lte] = [Math.max(this.gte, other.gte), Math.min(this.lte, other.lte)];
      if (gte > lte) return new Requirement(key, new Set(), false, undefined, undefined, minValues);
      const all = new Set([...values, ...other.values]);
      const isSame = all.size === values.size && gte === this.gte && lte === this.lte && minValues === this.minValues;
      return isSame ? this : new Requirement(key, all, true, gte, lte, minValues);
    }
    const [finite, filter] = isComplement ? [other, this] : [this, other];
    const kept = [...finite.values].filter((value) => filter.has(value));
    if (finite === this && kept.length === values.size && minValues === this.minValues) return this;
    return new Requirement(key, new Set(kept), false, undefined, undefined, minValues);
  }

  withMinValues(minValues: number): Requirement {
    return new Requirement(this.key, this.values, this.isComplement, this.gte, this.lte, minValues);
  }

  /** A value that it allows. Karpenter draws one at random. */
  any(): string | undefined {
    if (!this.isComplement) return [...this.values].sort()[0];
    let value = Number.isFinite(this.gte) ? this.gte : Math.min(0, this.lte);
    while (this.values.has(String(value))) value++;
    return String(value);
  }

  toString(): string {
    const { key, values, isComplement, gte, lte, minValues } = this;
    const sorted = [...values].sort();
    const shown = sorted.length > 5 ? [...sorted.slice(0, 5), `and ${sorted.length - 5} others`] : sorted;
    const [ofNone, ofSome] = isComplement ? ['Exists', 'NotIn'] : ['DoesNotExist', 'In'];
    return [
      `${key} ${values.size === 0 ? ofNone : `${ofSome} [${shown.join(' ')}]`}`,
      ...(Number.isFinite(gte) ? [`>=${gte}`] : []),
      ...(Number.isFinite(lte) ? [`<=${lte}`] : []),
      ...(minValues > 0 ? [`minValues ${minValues}`] : []),
    ].join(' ');
  }
}
