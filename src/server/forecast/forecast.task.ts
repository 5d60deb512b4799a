import type { ForecastAnswer, ForecastRequest } from '../../engine/contract/forecast.js';
import { forecastOf, type History } from '../../engine/forecast/index.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

/** The history comes as JSON, which the main thread passes on without opening it. */
export const forecast = snapshotTask<{ history: string; request: ForecastRequest }, ForecastAnswer>(
  import.meta.url,
  'forecast',
  ({ history, request }, { cluster, host }) => forecastOf(cluster, JSON.parse(history) as History, request, host),
);
