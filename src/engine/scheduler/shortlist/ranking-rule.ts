import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../../base/collections.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import type { Cycle } from '../framework/cycle.js';
import { type AbsoluteScore, type NodeCheck, PASS, RESOLVABLE } from '../framework/plugin.js';
import type { Weighted } from '../framework/scoring.js';
import { Cells, type Trait } from './cells.js';
import { CROWDED, INFEASIBLE, Ranking } from './ranking.js';

const kept = derived(
  () => ({ cells: new LRUCache<string, Cells>({ max: 64 }), rankings: new LRUCache<string, Ranking>({ max: 128 }) }),
  ({ nodes }: Cluster) => nodes.labelVersion,
);

/** The ranking that serves this cycle; null where one of its plugins declares no dependencies. */
export function rankingFor({ cluster, profile, checks, scoring: { scores }, tallies }: Cycle): Ranking | null {
  const localChecks: NodeCheck[] = [];
  const absolutes: Weighted<AbsoluteScore>[] = [];
  const traits = new Map<string, Trait>();
  let key = profile.name;

  for (const { plugin, prepared } of checks) {
    if (prepared.tallies) continue;
    if (prepared.key === undefined) return null;
    localChecks.push(prepared);
    key += `\n${plugin} ${prepared.key}`;
  }
  for (const { plugin, weight, prepared } of scores) {
    if ('score' in prepared) {
      absolutes.push({ plugin, weight, prepared });
      key += `\n${plugin} score ${prepared.key}`;
    } else if (prepared.raw && prepared.key !== undefined) {
      traits.set(`${plugin} ${prepared.key}`, prepared.raw);
    } else if (!prepared.tallies) {
      return null;
    }
  }
  for (const { topology } of tallies) {
    const label = topology.key;
    // Where each node is its own domain, its count becomes a tag, and only having the label is a trait.
    if (topology.unique) traits.set(`has ${label}`, (node) => labelOf(node.labels, label) !== undefined);
    else traits.set(`in ${label}`, (node) => labelOf(node.labels, label));
  }

  const cellKey = [profile.name, ...traits.keys()].sort().join('\n');
  return getOrCreate(kept(cluster).rankings, `${key}\n${cellKey}`, () => {
    const cells = getOrCreate(kept(cluster).cells, cellKey, () => new Cells([...traits.values()]));
    return new Ranking(cluster, { cellOf: (node) => cells.of(node), rate: rater(localChecks, absolutes) });
  });
}

function rater(
  checks: readonly NodeCheck[],
  scores: readonly Weighted<AbsoluteScore>[],
): (node: ClusterNode) => number {
  return (node) => {
    for (const check of checks) {
      const status = check.status(node);
      if (status !== PASS) return status === RESOLVABLE ? CROWDED : INFEASIBLE;
    }
    let total = 0;
    for (const { weight, prepared } of scores) total += weight * prepared.score(node);
    return total;
  };
}
