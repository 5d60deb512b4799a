import assert from 'node:assert/strict';
import type { Change } from '../../src/engine/contract/changes.js';
import { Lab } from '../../test/support/engine.js';
import { CLUSTERS } from '../clusters.js';
import { counted, duration, measureTable, type Row, times } from '../report.js';
import type { Suite } from './suite.js';

const [SMALL, LARGE] = [150, 1000];
const COLUMNS = ['Before', 'After', 'Bound', 'Above it', 'CPU time', 'Of drainability'];
/** Made up, and in proportion to size, as within one family of a cloud. */
const PRICED = {
  instanceTypes: ['S5.2XLARGE32', 'S5.4XLARGE64', 'S5.8XLARGE128'].map((name, i) => ({
    name,
    vcpu: 8 * 2 ** i,
    memory: 32 * 2 ** (30 + i),
    hourlyPrice: 0.4 * 2 ** i,
  })),
};

function withCpuTime<T>(work: () => T): [T, number] {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1000];
}

/** A row without prices and one with them. Drainability reads no price, so it is timed once for both. */
function rowsOf(kind: 'plain' | 'mixed', nodes: number): Row[] {
  let yardstick: number | undefined;
  return Object.entries({ Nodes: {}, Cost: PRICED }).map(([objective, settings]) => ({
    name: `${objective} of the ${kind} cluster, ${counted(nodes)} nodes`,
    target: nodes === LARGE ? '10%, 10×' : '10%',
    async measure() {
      const lab = await Lab.of([...CLUSTERS[kind](nodes)], { settings, solver: true });
      yardstick ??= withCpuTime(() => lab.ask('drainability', { ignoreDaemonSets: true }))[1];
      const [plan, ms] = withCpuTime(() => lab.ask('consolidate', {}));
      assert.equal(plan.objective, objective.toUpperCase());
      // A large plan's drain would take as long again as its search.
      if (nodes === SMALL) {
        const changes = plan.changes as Change[];
        assert.ok(lab.ask('drain', { nodes: plan.nodesRemoved, changes, ignoreDaemonSets: true }).recovered);
      }

      const [before, after, bound] =
        plan.objective === 'COST'
          ? [plan.hourlyCostBefore, plan.hourlyCostAfter, plan.hourlyCostLowerBound]
          : [plan.nodesBefore, plan.nodesAfter, plan.nodesLowerBound];
      assert.ok(before && after && bound);
      const gap = after / bound - 1;
      const figures = [before, after, bound].map((figure) => counted(Number(figure.toFixed(1))));
      return {
        cells: [...figures, `${(100 * gap).toFixed(1)}%`, duration(ms), times(ms / yardstick)],
        isMet: gap <= 0.1 && (nodes === SMALL || ms < 10 * yardstick),
      };
    },
  }));
}

/** How far the plans are from their lower bound, and what they take. It asks the engine in this process. */
export const consolidation: Suite = ({ nodes: most }) => {
  const sizes = most >= LARGE ? [SMALL, LARGE] : [SMALL];
  const rows = sizes.flatMap((nodes) => [...rowsOf('plain', nodes), ...rowsOf('mixed', nodes)]);
  return measureTable('Consolidation', COLUMNS, rows);
};
