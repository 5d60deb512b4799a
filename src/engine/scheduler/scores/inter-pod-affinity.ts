import type { PodShape, WeightedTerm } from '../../model/pod-shape.js';
import { IncomingTerm, talliesTargeting } from '../matching/affinity-terms.js';
import { MAX_SCORE, type Scorer, SKIP } from '../framework/plugin.js';
import { highest, lowest } from './arithmetic.js';

/** Sums, over a node's domains, what the pod thinks of the pods there and what they think of it. */
export const interPodAffinity: Scorer = {
  name: 'InterPodAffinity',
  defaultWeight: 2,
  prepare({ shape }, cluster, { hardPodAffinityWeight, ignoresPreferredTermsOfExistingPods }) {
    if (ignoresPreferredTermsOfExistingPods && shape.preferences.length === 0) return SKIP;
    const termsOf = (other: PodShape): WeightedTerm[] => [
      ...other.preferences,
      ...other.affinity.map((term) => ({ term, weight: hardPodAffinityWeight })),
    ];
    const tallies = [
      ...shape.preferences.map(({ term, weight }) => new IncomingTerm(cluster, term, shape).tally(() => weight)),
      ...talliesTargeting(cluster, shape, termsOf),
    ];
    if (tallies.length === 0) return SKIP;

    return {
      tallies,
      scoreAll({ nodes }) {
        const raws = nodes.map((node) => tallies.reduce((sum, tally) => sum + tally.at(node), 0));
        const [min, max] = [lowest(raws), highest(raws)];
        // Dividing first, in floating point, is what Kubernetes does: 29 of 100 scores 28.
        return raws.map((raw) => (max === min ? 0 : Math.trunc(MAX_SCORE * ((raw - min) / (max - min)))));
      },
    };
  },
};
