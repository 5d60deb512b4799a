import { counted } from '../base/words.js';
import type { ForecastAnswer, ForecastRequest } from '../contract/forecast.js';
import type { Host } from '../inputs.js';
import type { Cluster } from '../model/cluster.js';
import { Warnings } from '../model/warnings.js';
import { curveOf } from './curve.js';
import type { History } from './history.js';
import { outlookOf } from './outlook.js';
import { dateOf, dayOf } from './series.js';
import { subjectsOf } from './subjects.js';

export type { History } from './history.js';

/** When does each pool, address range and watch run out? `cluster` is the latest snapshot of the history. */
export function forecastOf(
  cluster: Cluster,
  history: History,
  request: ForecastRequest,
  host: Pick<Host, 'checkpoint'>,
): ForecastAnswer {
  const today = dayOf(cluster.takenAt);
  const rows = subjectsOf(cluster, history, request).map((subject) => {
    host.checkpoint();
    const row = outlookOf(subject, today, request.horizonDays);
    return request.curves && row.reason === null
      ? { ...row, curve: curveOf(subject, today, request.horizonDays) }
      : row;
  });
  const isRefused = rows.every(({ reason }) => reason !== null);
  const warnings = new Warnings();
  warnings.addAll(cluster.warnings);
  if (!isRefused && cluster.pending.size > 0) {
    const message = `The demand of ${counted(cluster.pending.size, 'Pending pod')} is in no pool's history, and is left out.`;
    warnings.add('PENDING_DEMAND_LEFT_OUT', null, message, 'INFO');
  }
  const { id, cluster: name, takenAt } = cluster.facts;
  return {
    snapshot: { id, cluster: name, takenAt },
    horizonDate: dateOf(today + request.horizonDays),
    reason: isRefused ? (rows[0]?.reason ?? 'The latest snapshot has no nodes.') : null,
    warnings: warnings.list(),
    rows,
  };
}
