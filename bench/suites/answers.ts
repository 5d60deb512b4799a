import type { Bench } from '../bench.js';
import { DRAIN, DRAINABILITY, FINDINGS, NODE_LOSS, PREEMPTION, UPGRADE, ZONE_LOSS } from '../catalog.js';
import type { Question } from '../questions.js';
import { counted, duration, measureTable, type Row, times } from '../report.js';
import type { Suite } from './suite.js';

const MOST_SLOWDOWN = 4;

function mixedBesidePlain(bench: Bench, nodes: number, question: Question): Row {
  return {
    name: question.name,
    target: `At most ${MOST_SLOWDOWN}×`,
    async measure() {
      const plain = (await (await bench.site('plain', nodes)).costOf(question)).ms;
      const mixed = (await (await bench.site('mixed', nodes)).costOf(question)).ms;
      return { cells: [duration(mixed), duration(plain), times(mixed / plain)], isMet: mixed <= MOST_SLOWDOWN * plain };
    },
  };
}

/** kube-scheduler does none of this work. Its plain fit only says how fast the machine is. */
function withinShare(bench: Bench, question: Question, divisor: number): Row {
  return {
    name: question.name,
    target: `Under 1/${divisor} of kube-scheduler's plain fit, at 5,000 nodes`,
    async measure() {
      const { ms } = await (await bench.site('plain', bench.nodes)).costOf(question);
      const yardstick = (await bench.scheduler('plain', bench.nodes))?.plain.everyNode;
      if (yardstick === undefined) return { cells: [duration(ms)] };
      const limit = yardstick / divisor;
      return { cells: [duration(ms), duration(limit)], isMet: bench.nodes === 5000 ? ms < limit : undefined };
    },
  };
}

/** That disks, Jobs and Pending pods are no cliff, and that the long questions keep to their limits. */
export const answers: Suite = async (bench) => {
  const questions = [DRAIN, FINDINGS, DRAINABILITY, NODE_LOSS, ZONE_LOSS, UPGRADE];
  for (const nodes of [bench.nodes / 5, bench.nodes]) {
    const rows = questions.map((question) => mixedBesidePlain(bench, nodes, question));
    await measureTable(`Answers on ${counted(nodes)} nodes`, ['Mixed', 'Plain', 'Ratio'], rows);
  }
  await measureTable(
    `Long questions on ${counted(bench.nodes)} plain nodes`,
    ['Time', 'Limit'],
    [withinShare(bench, DRAINABILITY, 50), withinShare(bench, ZONE_LOSS, 10), withinShare(bench, PREEMPTION, 100)],
  );
};
