import levenshtein from 'damerau-levenshtein';

/** Insertions, deletions, substitutions and swaps of neighbours, each counted as one. */
export function editDistance(a: string, b: string): number {
  return levenshtein(a, b).steps;
}

/** The one word that `wanted` is a slip of the pen away from. Where several are equally near, none is meant. */
export function nearMiss(wanted: string, words: Iterable<string>): string | undefined {
  let least = wanted.length < 3 ? 0 : wanted.length < 8 ? 1 : 2;
  let nearest: string[] = [];
  for (const word of words) {
    if (Math.abs(word.length - wanted.length) > least) continue;
    const distance = editDistance(wanted.toLowerCase(), word.toLowerCase());
    if (distance < least) [least, nearest] = [distance, []];
    if (distance === least) nearest.push(word);
  }
  return nearest.length === 1 ? nearest[0] : undefined;
}

const withoutDomain = (key: string): string => key.slice(key.indexOf('/') + 1);

/** As `nearMiss`, and also the same name under another domain, or none. */
export function nearKey(wanted: string, keys: readonly string[]): string | undefined {
  const namesakes = keys.filter((key) => withoutDomain(key) === withoutDomain(wanted));
  return nearMiss(wanted, keys) ?? namesakes.find((key) => !key.includes('beta.')) ?? namesakes[0];
}
