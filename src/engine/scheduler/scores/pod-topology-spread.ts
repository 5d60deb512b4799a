import { HOSTNAME } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import { wideScorer } from '../framework/define.js';
import { type Candidates, MAX_SCORE, SKIP } from '../framework/plugin.js';
import { countSpread, spreadConstraints, type SpreadCount } from '../matching/spread-constraints.js';
import { percent } from './arithmetic.js';

const IGNORED = -1;

/** How many domains the feasible nodes have. A missing label is one more value. */
function domainsAmong(
  { nodes, sizes }: Candidates,
  { constraint, tally }: SpreadCount,
  ignored: readonly boolean[],
): number {
  const { topology } = tally;
  const shared = new Set<number>();
  let own = 0;
  nodes.forEach((node, i) => {
    if (ignored[i]) return;
    if (constraint.topologyKey === HOSTNAME || (topology.unique && topology.covers(node))) own += sizes[i] ?? 0;
    else shared.add(topology.domainOf(node));
  });
  return own + shared.size;
}

/**
 * Prefers nodes whose domains hold fewer of the pod's kind.
 * Mirrors pkg/scheduler/framework/plugins/podtopologyspread/scoring.go.
 */
export const podTopologySpread = wideScorer({
  name: 'PodTopologySpread',
  defaultWeight: 2,
  reads: {
    pod: [
      'namespace',
      'labels',
      'topologySpreadConstraints',
      'ownerSelector',
      'nodeSelector',
      'nodeAffinity',
      'tolerations',
    ],
    cluster: ['args', 'nodes', 'shapes'],
    kinds: ['Service'],
  },
  score(pod, cluster) {
    const constraints = spreadConstraints(pod, cluster, 'ScheduleAnyway');
    if (constraints.length === 0) return SKIP;
    // Under the system's defaults a node may lack a key, so that clusters without zones still spread by host.
    const needsAllKeys = Boolean(pod.topologySpreadConstraints?.length) || !cluster.args.hasSystemConstraints;
    const keys = needsAllKeys ? constraints.map(({ topologyKey }) => topologyKey) : [];
    const spreads = constraints.map((it) => countSpread(pod, cluster, it, keys, it.topologyKey === HOSTNAME));
    const isIgnored = (node: ClusterNode): boolean =>
      needsAllKeys && spreads.some(({ tally }) => !tally.topology.covers(node));

    return {
      tallies: spreads.map(({ tally }) => tally),
      scoreAll(candidates) {
        const ignored = candidates.nodes.map(isIgnored);
        const weighted = spreads.map((spread) => ({
          tally: spread.tally,
          weight: Math.log(domainsAmong(candidates, spread, ignored) + 2),
          slack: spread.constraint.maxSkew - 1,
        }));
        let min = Infinity;
        let max = 0;
        const raws = candidates.nodes.map((node, i) => {
          if (ignored[i]) return IGNORED;
          let sum = 0;
          for (const { tally, weight, slack } of weighted)
            if (tally.topology.covers(node)) sum += tally.at(node) * weight + slack;
          const raw = Math.round(sum);
          min = Math.min(min, raw);
          max = Math.max(max, raw);
          return raw;
        });
        return raws.map((raw) => (raw === IGNORED ? 0 : max === 0 ? MAX_SCORE : percent(max + min - raw, max)));
      },
    };
  },
});
