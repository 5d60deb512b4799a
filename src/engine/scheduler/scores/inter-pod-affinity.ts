import type { PodShape, WeightedTerm } from '../../model/pod-shape.js';
import { IncomingTerm, talliesTargeting } from '../matching/affinity-terms.js';
import { wideScorer } from '../framework/define.js';
import { MAX_SCORE, SKIP } from '../framework/plugin.js';
import { highest, lowest } from './arithmetic.js';

/**
 * Sums, over a node's domains, what the pod thinks of the pods there and what they think of it.
 * Mirrors pkg/scheduler/framework/plugins/interpodaffinity/scoring.go.
 */
export const interPodAffinity = wideScorer({
  name: 'InterPodAffinity',
  defaultWeight: 2,
  reads: {
    pod: ['namespace', 'labels', 'preferences'],
    cluster: ['rules', 'args', 'nodes', 'shapes'],
    kinds: ['Namespace'],
  },
  score(pod, cluster) {
    const { hardPodAffinityWeight, ignoresPreferredTermsOfExistingPods } = cluster.args;
    if (ignoresPreferredTermsOfExistingPods && pod.preferences.length === 0) return SKIP;
    const termsOf = (other: PodShape): WeightedTerm[] => [
      ...other.preferences,
      ...other.affinity.map((term) => ({ term, weight: hardPodAffinityWeight })),
    ];
    const tallies = [
      ...pod.preferences.map(({ term, weight }) => new IncomingTerm(cluster, term, pod).tally(() => weight)),
      ...talliesTargeting(cluster, pod, termsOf),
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
});
