import assert from 'node:assert/strict';
import type { Change } from '../../src/engine/contract/changes.js';
import { Lab } from '../../test/support/engine.js';
import { CLUSTERS } from '../clusters.js';
import { duration, printTable, target, times } from '../report.js';
import type { Suite } from './suite.js';

const SIZES = [150, 1000];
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

/** How far the plans are from their lower bound, and what they take. It asks the engine in this process. */
export const consolidation: Suite = async ({ nodes: most }) => {
  const rows = [['Cluster', 'Saves', 'Before', 'After', 'Bound', 'Above it', 'CPU time', 'Of drainability', 'Targets']];
  for (const nodes of SIZES.filter((size, i) => i === 0 || size <= most)) {
    for (const [name, objectsOf] of Object.entries({ Plain: CLUSTERS.plain, Mixed: CLUSTERS.mixed })) {
      for (const settings of [{}, PRICED]) {
        const lab = await Lab.of([...objectsOf(nodes)], { settings, solver: true });
        const [, yardstick] = withCpuTime(() => lab.ask('drainability', { ignoreDaemonSets: true }));
        const [plan, ms] = withCpuTime(() => lab.ask('consolidate', {}));
        const changes = plan.changes as Change[];
        assert.ok(lab.ask('drain', { nodes: plan.nodesRemoved, changes, ignoreDaemonSets: true }).recovered);

        const [before, after, bound] =
          plan.objective === 'COST'
            ? [plan.hourlyCostBefore, plan.hourlyCostAfter, plan.hourlyCostLowerBound]
            : [plan.nodesBefore, plan.nodesAfter, plan.nodesLowerBound];
        assert.ok(before && after && bound);
        const gap = after / bound - 1;
        const targets = [target('10%', gap <= 0.1), ...(nodes >= 1000 ? [target('10×', ms < 10 * yardstick)] : [])];
        rows.push([
          `${name}, ${nodes} nodes`,
          plan.objective.toLowerCase(),
          ...[before, after, bound].map((figure) => String(Number(figure.toFixed(1)))),
          `${(100 * gap).toFixed(1)}%`,
          duration(ms),
          times(ms / yardstick),
          targets.join('; '),
        ]);
      }
    }
  }
  printTable('Consolidation', rows);
};
