import { isList, type Fields } from '../values.js';
import type { Reader } from './reading.js';

/**
 * For a part that a controller's pods have in common. A dump lists them side by side, and seeing that a part equals
 * the one before is much quicker than reading it, and then storing it, again.
 */
export function repeated(reader: Reader): Reader {
  const remembering: Reader = (value, reading) => {
    const { lastRead } = reading.options;
    if (lastRead === undefined || reading.secrets !== null) return reader(value, reading);
    const last = lastRead.get(remembering);
    if (last !== undefined && isSame(value, last.value, reading.options.limits.maxDepth)) return last.kept;
    const kept = reader(value, reading);
    lastRead.set(remembering, { value, kept });
    return kept;
  };
  return remembering;
}

function isSame(one: unknown, other: unknown, depthLeft: number): boolean {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || one === null || other === null) return false;
  if (depthLeft === 0 || isList(one) !== isList(other)) return false;
  if (isList(one) && isList(other)) {
    if (one.length !== other.length) return false;
    for (let index = 0; index < one.length; index++) if (!isSame(one[index], other[index], depthLeft - 1)) return false;
    return true;
  }
  let unmatched = Object.keys(other).length;
  for (const key in one) {
    if (!isSame((one as Fields)[key], (other as Fields)[key], depthLeft - 1)) return false;
    unmatched--;
  }
  return unmatched === 0;
}
