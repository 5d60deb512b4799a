import type { ClusterNode } from '../../model/node.js';
import { tolerates } from '../../kubernetes/taints.js';
import { localScorer } from '../framework/define.js';
import { MAX_SCORE } from '../framework/plugin.js';
import { relativeToHighest } from './arithmetic.js';

/**
 * Prefers nodes with fewer untolerated PreferNoSchedule taints.
 * Mirrors pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go.
 */
export const taintToleration = localScorer({
  name: 'TaintToleration',
  defaultWeight: 3,
  reads: { pod: ['tolerations'] },
  preScore: ({ tolerations = [] }) => tolerations.filter(({ effect }) => !effect || effect === 'PreferNoSchedule'),
  score(tolerations) {
    const raw = (node: ClusterNode): number => {
      let count = 0;
      for (const taint of node.taints)
        if (taint.effect === 'PreferNoSchedule' && !tolerates(tolerations, taint)) count++;
      return count;
    };
    return {
      raw,
      scoreAll: ({ nodes }) => relativeToHighest(nodes.map(raw)).map((score) => MAX_SCORE - score),
    };
  },
});
