/** What fits on a tile. */
const MOST_CHARACTERS = 15;

const wordsOf = (name: string): string[] => name.split(/(?=[-.])/);
const trimmed = (words: readonly string[]): string => words.join('').replace(/^[-.]/, '');

function sharedWords(lists: readonly string[][]): number {
  const [first = []] = lists;
  const differing = first.findIndex((word, i) => lists.some((list) => list[i] !== word || i === list.length - 1));
  return Math.max(differing, 0);
}

/** As many of its last words as fit. */
function tailOf(name: string): string {
  if (name.length <= MOST_CHARACTERS) return name;
  const words = wordsOf(name);
  const tails = words.map((_, start) => trimmed(words.slice(start)));
  return `…${tails.find((tail) => tail.length < MOST_CHARACTERS) ?? name.slice(1 - MOST_CHARACTERS)}`;
}

/** Without the words that all of them begin and end with. */
function middlesOf(names: readonly string[]): string[] {
  const lists = names.map(wordsOf);
  const start = sharedWords(lists);
  const end = sharedWords(lists.map((words) => words.slice(start).reverse()));
  return lists.map(
    (words) => `${start > 0 ? '…' : ''}${trimmed(words.slice(start, words.length - end))}${end > 0 ? '…' : ''}`,
  );
}

/** Keeps the part that tells nodes apart: a cloud's names begin alike, and may end in the same domain. */
export function shortNames(names: readonly string[]): readonly string[] {
  const hosts = names.map((name) => name.replace(/\.[a-z].*/, ''));
  const serves = (labels: readonly string[]): boolean =>
    new Set(labels).size === names.length && labels.every(({ length }) => length <= MOST_CHARACTERS);
  const withoutIp = hosts.map((host) => host.replace(/^ip-(?=\d)/, ''));
  return [names, hosts, withoutIp, hosts.map(tailOf)].find(serves) ?? middlesOf(names);
}
