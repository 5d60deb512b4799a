import { labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import { formatSelector, matchesSelector } from '../../kubernetes/selectors.js';
import { wideFilter } from '../framework/define.js';
import { PASS, RESOLVABLE, SKIP, UNRESOLVABLE } from '../framework/plugin.js';
import { constraintsFor, countSpread, spreadConstraints, type SpreadCount } from '../matching/spread-constraints.js';

const MESSAGE = "node(s) didn't match pod topology spread constraints";
const NO_DOMAINS = 'failed to retrieve the number of domains by topology key';

interface HardSpread extends SpreadCount {
  /** 1 where the pod counts towards its own constraint. */
  readonly self: number;
}

function lowestCount({ constraint, tally, domainCount }: HardSpread): number {
  return domainCount < (constraint.minDomains ?? 1) ? 0 : tally.min(domainCount);
}

function skewOn(node: ClusterNode, spread: HardSpread): number {
  return spread.tally.at(node) + spread.self - lowestCount(spread);
}

/**
 * Placing the pod must not put its domain more than `maxSkew` above the emptiest one.
 * Mirrors pkg/scheduler/framework/plugins/podtopologyspread/filtering.go.
 */
export const podTopologySpread = wideFilter({
  name: 'PodTopologySpread',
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
    cluster: ['rules', 'args', 'nodes', 'shapes'],
    kinds: ['Service'],
  },
  filter(pod, cluster) {
    const constraints = spreadConstraints(pod, cluster, 'DoNotSchedule');
    if (constraints.length === 0) return SKIP;
    const keys = constraints.map(({ topologyKey }) => topologyKey);
    const spreads = constraints.map((constraint): HardSpread => ({
      self: Number(matchesSelector(constraint.labelSelector, pod.labels)),
      ...countSpread(pod, cluster, constraint, keys),
    }));
    const broken = (node: ClusterNode): HardSpread | undefined =>
      spreads.find((spread) => !spread.tally.topology.covers(node) || skewOn(node, spread) > spread.constraint.maxSkew);
    const [first] = spreads;
    const hasNoDomains = cluster.rules.failsWithoutSpreadDomains && first?.domainCount === 0;

    return {
      tallies: spreads.map(({ tally }) => tally),
      status(node) {
        const spread = broken(node);
        if (spread === undefined) return PASS;
        return spread.tally.topology.covers(node) ? RESOLVABLE : UNRESOLVABLE;
      },
      messages: (node) => [broken(node)?.tally.topology.covers(node) ? MESSAGE : `${MESSAGE} (missing required label)`],
      detail: (node) => describe(node, broken(node)),
      error: hasNoDomains ? (node) => (first.tally.topology.covers(node) ? NO_DOMAINS : undefined) : undefined,
    };
  },
  // Any pod's leaving can ease the skew, and so can a cordon, which may take a domain out of the count.
  wakesOn(pod, args) {
    if (!constraintsFor(pod, args).some(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule')) return null;
    const selectors = pod.topologySpreadConstraints?.flatMap(({ labelSelector }) => labelSelector ?? []) ?? [{}];
    const arrivals = selectors.map((selector) => ({ on: 'PodArrived', namespace: pod.namespace, selector }) as const);
    return [{ on: 'PodLeft' }, { on: 'PodTerminating' }, { on: 'NodeCordoned' }, ...arrivals];
  },
});

function describe(node: ClusterNode, spread: HardSpread | undefined): string {
  if (spread === undefined) return '';
  const { topologyKey, labelSelector, maxSkew, minDomains = 1 } = spread.constraint;
  const value = labelOf(node.labels, topologyKey);
  if (value === undefined) return `the node has no label ${topologyKey}`;
  const emptiest =
    spread.domainCount < minDomains
      ? `only ${spread.domainCount} of minDomains ${minDomains} domains exist`
      : `the emptiest domain has ${lowestCount(spread)}`;
  const here = `${topologyKey}=${value} has ${spread.tally.at(node)} pod(s) of ${formatSelector(labelSelector)}`;
  return `${here} and ${emptiest}: skew would be ${skewOn(node, spread)}, maxSkew is ${maxSkew}`;
}
