import { sumOf } from '../../engine/base/collections.js';
import type { FitRequest } from '../../engine/contract/fit.js';
import { headlineOf } from '../../engine/headline/index.js';
import { ask } from '../../engine/index.js';
import { type IngestLimits, readManifest } from '../../ingest/index.js';
import { fitGist } from '../answers/gist.js';
import type { Task } from '../platform/workers/task.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';
import type { FleetFitRow } from './fleet.schemas.js';

export type FitFigures = Omit<FleetFitRow, 'cluster' | 'labels' | 'snapshotId' | 'takenAt' | `error${string}`>;

export interface MemberFit {
  readonly request: FitRequest;
  readonly allowPreemption: boolean | undefined;
}

/** Throws if no cluster could read the manifest. */
export const checkManifest: Task<{ manifest: string; limits: IngestLimits }, null> = {
  module: import.meta.url,
  name: 'checkManifest',
  run({ manifest, limits }) {
    readManifest(manifest, { salt: 'unused', limits, path: 'manifest' });
    return null;
  },
};

export const fitOnMember = snapshotTask<MemberFit, FitFigures>(
  import.meta.url,
  'fitOnMember',
  ({ request, allowPreemption }, { cluster, host }) => {
    const answer = ask(cluster, 'fit', request, host);
    const { verdict, workloads, bill, warnings } = answer;
    const { passed, reasons } = fitGist(answer, allowPreemption);
    const { text, severity } = headlineOf('fit', answer, {
      request,
      ageSeconds: (Date.now() - cluster.takenAt) / 1000,
    });
    return {
      verdict,
      passed,
      headline: text,
      safety: severity,
      requested: sumOf(workloads, ({ requested }) => requested),
      placed: sumOf(workloads, ({ placed }) => placed),
      nodesAdded: bill?.nodesAdded ?? 0,
      hourlyCost: bill?.hourlyCost ?? null,
      monthlyCost: bill?.monthlyCost ?? null,
      currency: bill?.currency ?? null,
      message: reasons[0] ?? null,
      warnings,
    };
  },
);
