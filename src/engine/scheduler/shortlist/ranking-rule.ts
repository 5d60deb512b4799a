import { getOrCreate } from '../../base/collections.js';
import { LayoutCache } from '../../model/node-table.js';
import type { ClusterNode } from '../../model/node.js';
import type { Cycle, Weighted } from '../cycle.js';
import { type AbsoluteScore, type NodeCheck, PASS } from '../plugin.js';
import { INFEASIBLE, Ranking } from './ranking.js';

/** Something in which the nodes of one cell must agree. */
type Traits = Map<string, (node: ClusterNode) => number>;

const cellTables = new LayoutCache<Int32Array>(64);
const rankings = new LayoutCache<Ranking>(128);

/** The ranking that serves this cycle; null where one of its plugins declares no dependencies. */
export function rankingFor({ cluster, profile, checks, scoring: { scores }, tallies }: Cycle): Ranking | null {
  const localChecks: NodeCheck[] = [];
  const absolutes: Weighted<AbsoluteScore>[] = [];
  const traits: Traits = new Map();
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
    // Where each node is its own domain, its count becomes a tag, and only having the label is a trait.
    if (topology.unique) traits.set(`has ${topology.key}`, (node) => Number(topology.covers(node)));
    else traits.set(`in ${topology.key}`, (node) => topology.domainOf(node));
  }

  const { nodes } = cluster;
  const cellKey = [profile.name, ...traits.keys()].sort().join('\n');
  return rankings.get(nodes, `${key}\n${cellKey}`, () => {
    const cells = cellTables.get(nodes, cellKey, () => cellsOf(nodes.indexed, traits));
    return new Ranking(cluster, { cells, rate: rater(localChecks, absolutes) });
  });
}

function rater(
  checks: readonly NodeCheck[],
  scores: readonly Weighted<AbsoluteScore>[],
): (node: ClusterNode) => number {
  return (node) => {
    for (const check of checks) if (check.status(node) !== PASS) return INFEASIBLE;
    let total = 0;
    for (const { weight, prepared } of scores) total += weight * prepared.score(node);
    return total;
  };
}

/** Numbers the distinct combinations of traits, by splitting the cells on one trait after another. */
function cellsOf(nodes: readonly ClusterNode[], traits: Traits): Int32Array {
  const cells = new Int32Array(nodes.length);
  for (const traitOf of traits.values()) {
    const split = new Map<number, number>();
    for (const node of nodes) {
      cells[node.index] = getOrCreate(split, traitOf(node) * nodes.length + (cells[node.index] ?? 0), () => split.size);
    }
  }
  return cells;
}
