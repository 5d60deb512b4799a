import { Injectable } from '@nestjs/common';
import { InputError } from '../../engine/base/input-error.js';
import { counted, listed } from '../../engine/base/words.js';
import type { Warning } from '../../engine/contract/common.js';
import type { PriceSource } from '../../engine/contract/prices.js';
import { Warnings } from '../../engine/model/warnings.js';
import { KEPT_DIMENSIONS } from '../capacity/capacity.task.js';
import { HistoryService, MAX_ROWS } from '../capacity/history.service.js';
import { UploadsService } from '../snapshots/uploads.service.js';
import { CostRepository } from './cost.repository.js';
import type { CostHistoryAnswer, CostHistoryQuery } from './cost.schemas.js';
import { snapshotCosts } from './cost.task.js';

function warningsFor(missing: number, sources: readonly PriceSource[]): Warning[] {
  const warnings = new Warnings();
  if (missing > 0) {
    const message = `This range has ${counted(missing, 'snapshot')} from before costs were stored. \`cost\` can price any that is still there.`;
    warnings.add('COST_HISTORY_MISSING', null, message, 'INFO');
  }
  const currencies = [...new Set(sources.map(({ currency }) => currency ?? 'an unnamed currency'))];
  if (currencies.length > 1) {
    warnings.add('CURRENCY_CHANGED', null, `The rows are in ${listed(currencies, 3)}, and are not converted.`);
  }
  return warnings.list();
}

/** Stores each new snapshot's costs, and reads them back as history. Reading takes no worker. */
@Injectable()
export class CostHistoryService {
  constructor(
    private readonly costs: CostRepository,
    private readonly histories: HistoryService,
    uploads: UploadsService,
  ) {
    // `HistoryService` was built first, so its step has written the sample by then.
    uploads.addStep({
      task: snapshotCosts,
      write: (transaction, { id }, totals) => costs.write(transaction, id, totals),
    });
  }

  async history(cluster: string, query: CostHistoryQuery): Promise<CostHistoryAnswer> {
    const dimension = KEPT_DIMENSIONS.find((kept) => kept === query.groupBy.toUpperCase()) ?? 'CLUSTER';
    const { points, snapshot, stepSeconds } = await this.histories.timeline(cluster, query);
    const samples = points.map(({ id }) => id);
    if ((await this.costs.countRows(samples, dimension)) > MAX_ROWS) {
      const message = `The answer would have more than ${MAX_ROWS} rows. Lower \`maxPoints\`, or narrow the range`;
      throw InputError.at('TOO_MANY_ROWS', '', message);
    }
    const figures = await this.costs.figuresOf(samples, dimension);
    const sources = samples.flatMap((id) => figures.get(id)?.priceSources ?? []);
    const priceSources = [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()];
    const rows = points.flatMap(
      ({ id, takenAt }) => figures.get(id)?.rows.map((row) => ({ takenAt: takenAt.toISOString(), ...row })) ?? [],
    );
    const warnings = warningsFor(points.length - figures.size, priceSources);
    return { snapshot, stepSeconds, warnings, rows, priceSources };
  }
}
