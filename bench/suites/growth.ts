import { DRAIN, DRAINABILITY, FINDINGS, FIT, HEADROOM, NODE_LOSS, posted, UPGRADE, ZONE_LOSS } from '../catalog.js';
import type { Question } from '../questions.js';
import { counted, duration, measureTable, megabytes, type Row, times } from '../report.js';
import type { Cost, Site } from '../site.js';
import type { Suite } from './suite.js';

const VIEWS = [posted('Capacity', 'capacity'), posted('Cost', 'cost'), posted('Pod limits', 'pod-limits')];
const QUESTIONS = [FIT, HEADROOM, DRAIN, ...VIEWS, posted('Agreement', 'agreement')];
const SWEEPS = [FINDINGS, DRAINABILITY, NODE_LOSS, ZONE_LOSS, UPGRADE];

function uploadCost({ opening: { upload, peakBytes } }: Site): Promise<Cost> {
  return Promise.resolve({ ms: upload.ms, bytes: peakBytes });
}

/** Ten times the nodes should cost about ten times as much, and no more. */
export const growth: Suite = (bench) => {
  const [few, many] = [bench.nodes / 10, bench.nodes];
  const row = (name: string, most: number, costOn: (site: Site) => Promise<Cost>): Row => ({
    name,
    target: `At most ${most}×`,
    async measure() {
      const from = await costOn(await bench.site('mixed', few));
      const to = await costOn(await bench.site('mixed', many));
      const [time, memory] = [to.ms / from.ms, to.bytes / from.bytes];
      return {
        cells: [
          `${duration(from.ms)} to ${duration(to.ms)}`,
          times(time),
          `${megabytes(from.bytes)} to ${megabytes(to.bytes)}`,
          times(memory),
        ],
        isMet: Math.max(time, memory) <= most,
      };
    },
  });
  const rows = (questions: readonly Question[], most: number): Row[] =>
    questions.map((question) => row(question.name, most, (site) => site.costOf(question)));
  return measureTable(
    `Growth from ${counted(few)} to ${counted(many)} mixed nodes`,
    ['Time', 'Growth', 'Memory', 'Growth'],
    [row('Upload', 12, uploadCost), ...rows(QUESTIONS, 12), ...rows(SWEEPS, 15)],
  );
};
