import { Injectable } from '@nestjs/common';
import { ClustersService } from '../clusters/clusters.service.js';
import { byGroup, capacityRowOf, parseGrouping } from '../../engine/views/totals.js';
import { byResource } from '../../engine/views/usage.js';
import type { CapacityRow } from '../../engine/contract/capacity.js';
import type { Warning } from '../../engine/contract/common.js';
import { InputError } from '../../engine/base/input-error.js';
import { groupBy } from '../../engine/base/collections.js';
import { isEmptySelector, parseSelector } from '../../engine/kubernetes/selectors.js';
import { UploadsService } from '../snapshots/uploads.service.js';
import type { HistoryAnswer, HistoryQuery } from './capacity.schemas.js';
import { KEPT_DIMENSIONS, snapshotTotals } from './capacity.task.js';
import { NEIGHBOURS_COMPARED, strangeNodesWarnings } from './strange-nodes.js';
import { type Extent, type Point, type Range, type TotalRow, TotalsRepository } from './totals.repository.js';

export const MAX_ROWS = 100_000;
/** Summing over nodes takes fewer points on a large cluster, so that no request holds the database for long. */
const MAX_NODES_SUMMED = 250_000;

/** The samples that stand for a range of time. */
export interface Timeline extends Pick<HistoryAnswer, 'snapshot' | 'stepSeconds'> {
  readonly points: readonly Point[];
  readonly extent: Extent;
}

function dateOf(text: string | undefined): Date | undefined {
  return text === undefined ? undefined : new Date(text);
}

/** The shortest step, in whole seconds, that leaves at most `maxPoints`; null if there are no more than that. */
function stepSecondsFor({ points, first, last }: Extent, maxPoints: number): number | null {
  if (points <= maxPoints || first === null || last === null) return null;
  return Math.floor((last.getTime() - first.getTime()) / 1000 / maxPoints) + 1;
}

function warningsFor({ lost }: Extent): Warning[] {
  if (lost === 0) return [];
  const message = `Totals by node went with ${lost} deleted snapshot${lost === 1 ? '' : 's'} in this range. Those by cluster, pool, zone and namespace remain, for a request without a selector.`;
  return [{ code: 'NODE_HISTORY_DELETED', severity: 'INFO', subject: null, message }];
}

function rowsOf(points: readonly Point[], totals: readonly TotalRow[]): CapacityRow[] {
  const bySample = groupBy(totals, ({ sample }) => sample);
  return points.flatMap(({ id, takenAt }) => {
    const time = takenAt.toISOString();
    const rows = bySample.get(id)?.sort((a, b) => byGroup(a, b) || byResource(a, b)) ?? [];
    return rows.map((row) => capacityRowOf(time, row, row));
  });
}

/** Stores each new snapshot's totals, and reads them back as history. Reading takes no worker. */
@Injectable()
export class HistoryService {
  constructor(
    private readonly totals: TotalsRepository,
    private readonly clusters: ClustersService,
    uploads: UploadsService,
  ) {
    uploads.addStep({
      task: snapshotTotals,
      warnings: async ({ clusterName, takenAt }, { nodeNames }) =>
        strangeNodesWarnings(
          clusterName,
          nodeNames,
          await totals.nodesAround(clusterName, takenAt, NEIGHBOURS_COMPARED),
        ),
      write: (transaction, { id }, output) => totals.write(transaction, id, output),
    });
  }

  async history(cluster: string, query: HistoryQuery): Promise<HistoryAnswer> {
    const grouping = parseGrouping(query.groupBy);
    const selector = parseSelector(query.selector ?? '', 'selector');
    const needsNodes = !isEmptySelector(selector) || !KEPT_DIMENSIONS.some((kept) => kept === grouping.by);
    if (needsNodes && grouping.by === 'NAMESPACE') {
      const message = 'History by namespace is kept for whole clusters only. `capacity` takes a selector with it';
      throw InputError.at('INVALID_REQUEST', 'selector', message);
    }
    const { points, extent, snapshot, stepSeconds } = await this.timeline(cluster, query, needsNodes);

    const slice = { samples: points.map(({ id }) => id), grouping, resources: query.resources, limit: MAX_ROWS + 1 };
    const totals = await (needsNodes
      ? this.totals.sumsOverNodes(cluster, selector, slice)
      : this.totals.keptTotals(slice));
    if (totals.length > MAX_ROWS) {
      const advice = 'Lower `maxPoints`, or narrow `resources`, `selector` or the range';
      throw InputError.at('TOO_MANY_ROWS', '', `The answer would have more than ${MAX_ROWS} rows. ${advice}`);
    }
    return { snapshot, stepSeconds, warnings: warningsFor(extent), rows: rowsOf(points, totals) };
  }

  async timeline(
    cluster: string,
    query: Pick<HistoryQuery, 'from' | 'to' | 'maxPoints'>,
    needsNodes = false,
  ): Promise<Timeline> {
    const range: Range = { cluster, from: dateOf(query.from), to: dateOf(query.to), needsNodes };
    if (range.from && range.to && range.from > range.to)
      throw InputError.at('INVALID_REQUEST', 'from', 'Is after `to`');

    const extent = await this.totals.extentOf(range);
    if (extent.points === 0) await this.clusters.get(cluster);
    const affordable = needsNodes ? Math.ceil(MAX_NODES_SUMMED / (extent.mostNodes ?? 0)) : Infinity;
    const stepSeconds = stepSecondsFor(extent, Math.min(query.maxPoints, affordable));
    const stepMs = stepSeconds === null ? 1 : stepSeconds * 1000;
    const points = extent.last ? await this.totals.pointsIn(range, extent.last, stepMs) : [];
    const newest = points.at(-1);
    const snapshot = newest ? { id: newest.id, cluster, takenAt: newest.takenAt.toISOString() } : null;
    return { points, extent, snapshot, stepSeconds };
  }
}
