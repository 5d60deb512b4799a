import type { Bench } from '../bench.js';
import type { RaceWorkload } from '../cluster.js';
import type { ClusterKind } from '../clusters.js';
import { raceReplicas } from '../questions.js';
import { counted, duration, measureTable, type Row, speedUp } from '../report.js';
import type { Suite } from './suite.js';

const COLUMNS = ['Stowage', 'kube-scheduler, every node', 'Speed-up', 'With its default sampling', 'Speed-up'];
/** By the number of nodes, against a kube-scheduler that scores every node of the plain cluster. */
const WANTED = new Map([
  [5000, 5000],
  [1000, 500],
]);

function race(bench: Bench, kind: ClusterKind, nodes: number, workload: RaceWorkload): Row {
  const wanted = WANTED.get(nodes);
  return {
    name: `${counted(raceReplicas(nodes))} ${workload} replicas on ${counted(nodes)} ${kind} nodes`,
    target: kind === 'plain' ? (wanted ? `${counted(wanted)}×` : '5,000× at 5,000 nodes, 500× at 1,000') : undefined,
    async measure() {
      const ms = (await bench.site(kind, nodes)).opening.firstFits[workload];
      const theirs = (await bench.scheduler(kind, nodes))?.[workload];
      if (!theirs) return { cells: [duration(ms)] };
      const beside = [theirs.everyNode, theirs.sampled].flatMap((each) => [duration(each), speedUp(each / ms)]);
      return { cells: [duration(ms), ...beside], isMet: wanted ? theirs.everyNode / ms >= wanted : undefined };
    },
  };
}

/** What a user gets, beside the real scheduler. A fit is the only question on which the two do the same work. */
export const headline: Suite = (bench) => {
  const clusters = [
    ['mixed', bench.nodes],
    ['plain', bench.nodes],
    ['plain', bench.nodes / 5],
  ] as const;
  return measureTable(
    "A fresh server's first fits",
    COLUMNS,
    clusters.flatMap(([kind, nodes]) => [race(bench, kind, nodes, 'plain'), race(bench, kind, nodes, 'constrained')]),
  );
};
