import { timeRace } from '../questions.js';
import { duration, megabytes, printTable, target, times } from '../report.js';
import { withService } from '../service.js';
import type { Suite } from './suite.js';

const MOST_GROWTH = 12;

/** Ten times the nodes should cost about ten times as much, and no more. Each size gets a new server. */
export const growth: Suite = async ({ nodes, dump }) => {
  const small = Math.floor(nodes / 10);
  const rows = [['Measure', `${small} nodes`, `${nodes} nodes`, 'Growth', 'Target']];
  for (const format of ['json', 'yaml'] as const) {
    const measure = async (size: number) => {
      const file = await dump(format, size);
      return withService(async (service) => {
        const cluster = `growth-${format}-${size}`;
        const { ms } = await service.upload(cluster, file);
        return { upload: ms, memory: service.peakBytes, fit: await timeRace(service, cluster, size, 'plain') };
      });
    };
    const [from, to] = [await measure(small), await measure(nodes)];
    for (const name of ['upload', 'memory', 'fit'] as const) {
      const show = name === 'memory' ? megabytes : duration;
      const ratio = to[name] / from[name];
      rows.push([
        `${format.toUpperCase()} ${name}`,
        show(from[name]),
        show(to[name]),
        times(ratio),
        target('at most 12×', ratio <= MOST_GROWTH),
      ]);
    }
  }
  printTable('Growth', rows);
};
