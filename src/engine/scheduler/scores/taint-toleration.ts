import type { ClusterNode } from '../../model/node.js';
import { tolerates } from '../../kubernetes/taints.js';
import { MAX_SCORE, type Scorer } from '../framework/plugin.js';
import { relativeToHighest } from './arithmetic.js';

/** Prefers nodes with fewer untolerated PreferNoSchedule taints. */
export const taintToleration: Scorer = {
  name: 'TaintToleration',
  defaultWeight: 3,
  prepare({ shape }) {
    const tolerations = shape.spec.tolerations?.filter(({ effect }) => !effect || effect === 'PreferNoSchedule') ?? [];
    const raw = (node: ClusterNode): number => {
      let count = 0;
      for (const taint of node.taints)
        if (taint.effect === 'PreferNoSchedule' && !tolerates(tolerations, taint)) count++;
      return count;
    };
    return {
      key: tolerations.length > 0 ? JSON.stringify(tolerations) : '',
      raw,
      scoreAll: ({ nodes }) => relativeToHighest(nodes.map(raw)).map((score) => MAX_SCORE - score),
    };
  },
};
