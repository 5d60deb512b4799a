import { countOf, groupBy } from '../base/collections.js';
import { counted, listed } from '../base/words.js';
import type { Way } from './allocator.js';
import { isMatch, type Obstacle, type Supply } from './offers.js';
import { covers } from './requests.js';

const OBSTACLES: Readonly<Record<Exclude<Obstacle, 'CLASS'>, string>> = {
  SELECTOR: 'not matching its selectors',
  TOO_SMALL: 'unable to give the capacity asked for',
  POOL: 'in a pool that is incomplete or invalid',
  IN_USE: 'in use',
  TAINT: 'with a taint that it does not tolerate',
  CAPACITY: 'with too little capacity left',
  COUNTERS: 'overlapping a partition in use',
};

/** Such as `request gpu needs 2 of class gpu.example.com; the node has 4: 1 free, 3 in use`. */
export function describeRefusal(supply: Supply, { wish, option, count }: Way): string {
  const offers = supply.offersTo(wish, option).filter(({ obstacle }) => obstacle !== 'CLASS');
  const wanted = option.count === null ? 'all matching devices' : counted(count, 'device');
  const subject = `request ${option.name} needs ${wanted} of class ${option.className}`;
  if (offers.length === 0) return `${subject}, and the node has none`;

  const groups = groupBy(offers, ({ obstacle }) => obstacle);
  const free = groups.get(null)?.length ?? 0;
  const held = [...groups].flatMap(([obstacle, { length }]) =>
    obstacle === null || obstacle === 'CLASS' ? [] : `${length} ${OBSTACLES[obstacle]}`,
  );
  const stock = `${subject}; the node has ${offers.length}: ${[`${free} free`, ...held].join(', ')}`;
  if (free === 0 || free < (option.count ?? countOf(offers, isMatch))) return stock;

  const rules = wish.constraints
    .filter((constraint) => covers(constraint, option))
    .map(({ attribute, wantsSame }) => `${wantsSame ? 'the same' : 'a different'} ${attribute}`);
  return rules.length > 0
    ? `${stock}, but too few with ${listed(rules, 3)}`
    : `${stock}, but not beside the pod's other devices`;
}
