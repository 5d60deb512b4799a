import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { getOrCreate } from '../../engine/base/collections.js';
import type { QuestionOptions } from '../../engine/contract/question.js';
import { clusterSettings, type ClusterSettings } from '../../engine/contract/settings.js';
import { patchedSettings } from '../../engine/contract/settings-patch.js';
import { ask, checkSettings, type Cluster } from '../../engine/index.js';
import { takenBy } from '../../ingest/index.js';
import type { Fields } from '../../ingest/values.js';
import { createHost } from '../../runtime/host.js';
import { loadDump } from '../../runtime/load-cluster.js';
import { reduceDump } from '../../runtime/reduced-dump.js';
import { hostFor } from '../../runtime/solver.js';
import { dumpFiles, STDIO } from '../files.js';
import { moment, time } from '../output/words.js';
import { CliError, type Session } from '../session.js';
import { validated } from '../validated.js';
import type { Planner } from './planner.js';
import { shippedTables } from '../../runtime/type-tables.js';

/** Answers from a dump, with the engine in this process. */
export async function localPlanner(
  paths: readonly string[],
  patch: Fields | undefined,
  session: Session,
): Promise<Planner> {
  // A fault in the settings should show before a large dump is read.
  settingsFrom(patch);
  const startedAt = Date.now();
  const dump = await reduceDump(dumpFiles(paths, session));
  const [first = STDIO] = paths;
  const name = first === STDIO ? 'stdin' : basename(resolve(first));
  const host = createHost({ salt: dump.salt });
  for (const { message } of dump.warnings) session.note(`warning: ${message}`);
  const isDated = dump.heartbeatAt !== undefined || Date.parse(dump.takenAt) < startedAt;
  const clusters = new Map<string, Cluster>();
  return {
    takenBy: takenBy(dump),
    async ask(question, request) {
      const { kubernetesVersion: version, maxSnapshotAgeSeconds: maxAge, settings }: QuestionOptions = request;
      if (maxAge !== undefined) refuseIfOlder(isDated ? takenBy(dump) : await writtenAt(paths, session), maxAge);
      const cluster = getOrCreate(clusters, JSON.stringify([version, settings]), () =>
        loadDump(name, dump, settingsFrom(settings), version),
      );
      return ask(cluster, question, request, await hostFor(question, host));
    },
  };
}

function refuseIfOlder(takenAt: number, maxSeconds: number): void {
  if (Date.now() - takenAt <= maxSeconds * 1000) return;
  const when = moment(new Date(takenAt).toISOString());
  throw new CliError(`The dump is of ${when} or earlier, and so older than the ${time(maxSeconds)} of --max-age`);
}

/** A copy or a checkout makes a file look new, so this is the last resort. */
async function writtenAt(paths: readonly string[], session: Session): Promise<number> {
  if (paths.includes(STDIO)) throw new CliError('The dump has no heartbeats, so --max-age cannot tell how old it is');
  session.note('warning: The dump has no heartbeats, so --max-age goes by when its file was written.');
  return Math.min(...(await Promise.all(paths.map(async (path) => (await stat(path)).mtimeMs))));
}

/** A dump has no settings of its own, so a patch is all of them. */
export function settingsFrom(patch: Fields = {}): ClusterSettings {
  const settings = validated(clusterSettings, patchedSettings({}, patch));
  checkSettings(settings, shippedTables);
  return settings;
}
