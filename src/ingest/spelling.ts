import { editDistance } from '../engine/base/near-words.js';

/** The candidate that `word` is most likely a slip for, or undefined if none is near. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase().replace(/[-_]/g, '');
  let best: string | undefined;
  let fewest = Infinity;
  for (const candidate of candidates) {
    const allowed = candidate.length <= 3 ? 0 : candidate.length <= 8 ? 1 : 2;
    if (Math.abs(candidate.length - typed.length) > allowed) continue;
    const edits = editDistance(typed, candidate.toLowerCase());
    if (edits <= allowed && edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}
