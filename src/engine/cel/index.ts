import { getOrCreate } from '../base/collections.js';
import { derived, type HasDerived } from '../model/derived.js';
import { CelProgram } from './program.js';

export { CelProgram } from './program.js';
export { Quantity } from './quantity.js';
export { CelBudget } from './run.js';
export { Semver } from './semver.js';
export { CelFailure, type CelVariables, DefaultingMap, PartialMap } from './values.js';

const programs = derived(() => new WeakMap<object, Map<string, CelProgram>>());

/** Compiles an expression once for as long as `owner`, the object that holds it, lives. */
export function programOf(cluster: HasDerived, owner: object, expression: string): CelProgram {
  const own = getOrCreate(programs(cluster), owner, () => new Map<string, CelProgram>());
  return getOrCreate(own, expression, () => new CelProgram(expression));
}
