import { z } from 'zod';
import { InputError } from '../../engine/base/input-error.js';
import { drainRequest } from '../../engine/contract/drain.js';
import { fitRequest } from '../../engine/contract/fit.js';
import { headroomRequest } from '../../engine/contract/headroom.js';
import { peakRequest } from '../../engine/contract/peak.js';
import { resilienceRequest } from '../../engine/contract/resilience.js';
import { parseSelector } from '../../engine/kubernetes/selectors.js';
import { allowPreemption } from '../answers/gist.js';

/** A watch is asked of every snapshot, under the stored settings, and keeps no plan. */
const OF_ONE_ASKING = { snapshot: true, maxSnapshotAgeSeconds: true, settings: true, save: true } as const;

/** The questions that have a verdict. Each is a field of the request, while headroom's fields are the request's own. */
const judged = z.strictObject({
  fit: fitRequest
    .omit({ ...OF_ONE_ASKING, verdicts: true })
    .extend({ allowPreemption })
    .meta({ id: 'WatchedFit', description: 'Watches whether a manifest fits.' })
    .optional(),
  drain: drainRequest
    .omit({ ...OF_ONE_ASKING, context: true })
    .meta({ id: 'WatchedDrain', description: 'Watches whether a drain completes, and its workloads recover.' })
    .optional(),
  resilience: resilienceRequest
    .omit(OF_ONE_ASKING)
    .meta({ id: 'WatchedResilience', description: 'Watches whether workloads recover from every loss.' })
    .optional(),
  peak: peakRequest
    .omit(OF_ONE_ASKING)
    .extend({ allowPreemption })
    .meta({ id: 'WatchedPeak', description: 'Watches whether every replica of the peak starts.' })
    .optional(),
});
const JUDGED = judged.keyof().options;

export const watchedQuestion = z
  .enum(['headroom', ...JUDGED])
  .meta({ id: 'WatchedQuestion', description: 'What a watch asks.' });
export type WatchedQuestion = z.output<typeof watchedQuestion>;

export const watchRequest = headroomRequest
  .pick({ manifest: true, namespace: true, workload: true, changes: true, sidecars: true })
  .extend(judged.shape)
  .meta({
    id: 'WatchRequest',
    description: 'What a watch asks of each new snapshot: headroom, or else one of fit, drain, resilience and peak.',
  });
export type WatchRequest = z.output<typeof watchRequest>;

export function questionIn(request: WatchRequest): WatchedQuestion {
  return JUDGED.find((name) => request[name] !== undefined) ?? 'headroom';
}

/** Refuses at once what no snapshot could answer. */
export function checkWatch(request: WatchRequest): void {
  const question = questionIn(request);
  if (question === 'headroom') {
    if ((request.manifest === undefined) !== (request.workload === undefined)) return;
    const message = 'Give either "manifest" or "workload", or else one of "fit", "drain", "resilience" and "peak"';
    throw InputError.at('INVALID_REQUEST', 'manifest', message);
  }
  const other = watchRequest.keyof().options.find((field) => field !== question && request[field] !== undefined);
  if (other !== undefined) {
    throw InputError.at(
      'INVALID_REQUEST',
      other,
      `A watch holds one question, and all its fields go inside "${question}"`,
    );
  }
  const { drain, resilience } = request;
  if (drain && !drain.nodes?.length === (drain.selector === undefined)) {
    throw InputError.at('INVALID_REQUEST', 'drain.nodes', 'Give either "nodes" or "selector"');
  }
  parseSelector((drain ?? resilience)?.selector ?? '', `${question}.selector`);
  parseSelector(drain?.podSelector ?? '', 'drain.podSelector');
}

/** The version that the snapshot must be loaded for. */
export function versionAskedBy(request: WatchRequest): string | undefined {
  const question = questionIn(request);
  return question === 'headroom' ? undefined : request[question]?.kubernetesVersion;
}
