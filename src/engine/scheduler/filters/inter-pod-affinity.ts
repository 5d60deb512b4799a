import { labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape, WeightedTerm } from '../../model/pod-shape.js';
import { formatSelector } from '../../kubernetes/selectors.js';
import { IncomingTerm, type Labelled, talliesTargeting } from '../matching/affinity-terms.js';
import type { DomainTally } from '../framework/domain-tally.js';
import { wideFilter } from '../framework/define.js';
import { PASS, type QueueingHint, RESOLVABLE, SKIP, UNRESOLVABLE } from '../framework/plugin.js';

const AFFINITY = "node(s) didn't match pod affinity rules";
const ANTI_AFFINITY = "node(s) didn't match pod anti-affinity rules";
const EXISTING = "node(s) didn't satisfy existing pods anti-affinity rules";

const requiredAntiAffinity = (shape: PodShape): WeightedTerm[] =>
  shape.antiAffinity.map((term) => ({ term, weight: 1 }));

/**
 * The pod's required affinity and anti-affinity, and the anti-affinity of the pods that are there.
 * Mirrors pkg/scheduler/framework/plugins/interpodaffinity/filtering.go.
 */
export const interPodAffinity = wideFilter({
  name: 'InterPodAffinity',
  reads: {
    pod: ['namespace', 'labels', 'affinity', 'antiAffinity', 'preferences'],
    cluster: ['rules', 'nodes', 'shapes'],
    kinds: ['Namespace'],
  },
  filter(pod, cluster) {
    const terms = pod.affinity.map((term) => new IncomingTerm(cluster, term, pod));
    const matchesAll = (other: Labelled): boolean => terms.every((term) => term.matches(other));
    const wanted = terms.map((term) => term.tally((other) => Number(matchesAll(other))));
    const shunned = pod.antiAffinity.map((term) => new IncomingTerm(cluster, term, pod).tally(() => 1));
    const shunning = talliesTargeting(cluster, pod, requiredAntiAffinity);
    const tallies = [...wanted, ...shunned, ...shunning];
    if (tallies.length === 0) return SKIP;

    // The first pod of a group that wants only its own kind may go anywhere.
    const wantsItself = matchesAll(pod);
    const isFirst = (): boolean => wantsItself && wanted.every((tally) => tally.isEmpty);
    const unmet = (node: ClusterNode): DomainTally | undefined =>
      wanted.find((tally) => !tally.topology.covers(node) || (tally.at(node) <= 0 && !isFirst()));
    const occupied = (node: ClusterNode, among: readonly DomainTally[]): DomainTally | undefined =>
      among.find((tally) => tally.at(node) > 0);

    return {
      tallies,
      status(node) {
        if (unmet(node)) return UNRESOLVABLE;
        return (occupied(node, shunned) ?? occupied(node, shunning)) ? RESOLVABLE : PASS;
      },
      messages: (node) => [unmet(node) ? AFFINITY : occupied(node, shunned) ? ANTI_AFFINITY : EXISTING],
      detail(node, message) {
        const tally = unmet(node) ?? occupied(node, shunned) ?? occupied(node, shunning);
        const key = tally?.topology.key ?? '';
        const value = labelOf(node.labels, key);
        if (value === undefined) return `the node has no label ${key}`;
        if (message === AFFINITY) {
          const selectors = pod.affinity.map(({ labelSelector }) => formatSelector(labelSelector));
          return `no pod of ${selectors.join(' and ')} runs in ${key}=${value}`;
        }
        const other = tally?.example(node, value)?.id ?? 'another pod';
        return message === EXISTING
          ? `${other} keeps such pods out of ${key}=${value}`
          : `${other} is in ${key}=${value}`;
      },
    };
  },
  wakesOn({ affinity, antiAffinity, preferences }) {
    const hasTerms = affinity.length + antiAffinity.length + preferences.length > 0;
    const leaving: QueueingHint = { on: hasTerms ? 'PodLeft' : 'AntiAffinityLeft' };
    return affinity.length > 0 ? [leaving, { on: 'PodArrived' }] : [leaving];
  },
});
