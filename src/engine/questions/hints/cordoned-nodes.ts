import { listed } from '../../base/words.js';
import { isOnlyCordoned, uncordoning } from '../fixes/nodes.js';
import type { HintRule } from './subject.js';

/** A cordon is easily forgotten after maintenance. */
export const cordonedNodes: HintRule = ({ session: { cluster, scheduler }, failure }) => {
  if (!failure?.survey) return [];
  const cycle = scheduler.cycleFor(failure.survey.pod);
  const names = cluster.nodes.all.filter((node) => isOnlyCordoned(cycle, node)).map(({ name }) => name);
  if (names.length === 0) return [];
  return [
    {
      code: 'NODE_CORDONED',
      message: `Only a cordon keeps the next replica off ${listed(names)}.`,
      remedies: [{ steps: names.length, at: (step) => uncordoning(names.slice(0, step + 1)) }],
    },
  ];
};
