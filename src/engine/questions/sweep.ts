import type { Session } from '../simulation/session.js';

/**
 * Judges items that do not depend on each other, and tells the host how far it has got.
 * Where the session has a part, it takes only that part's: of ten items, part 1 of 3 has the fourth to the sixth.
 */
export function sweep<Item, Verdict>(
  { host, options }: Session,
  items: readonly Item[],
  judge: (item: Item) => Verdict,
): Verdict[] {
  const { index, count } = options.part ?? { index: 0, count: 1 };
  const start = (part: number): number => Math.floor((items.length * part) / count);
  const own = items.slice(start(index), start(index + 1));
  return own.map((item, done) => {
    host.progress(done, own.length);
    return judge(item);
  });
}
