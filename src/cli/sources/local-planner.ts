import { basename, resolve } from 'node:path';
import { clusterSettings, type ClusterSettings } from '../../engine/contract/settings.js';
import { ask, checkSettings, ClusterBuilder } from '../../engine/index.js';
import type { Host } from '../../engine/inputs.js';
import { decodeChunk, readManifest, validateObject } from '../../ingest/index.js';
import { dumpFiles, readFields, STDIO } from '../files.js';
import type { Session } from '../session.js';
import { validated } from '../validated.js';
import type { Planner } from './planner.js';
import { reduceDump } from './reduced-dump.js';

const MAX_REPLICAS = 200_000;

/** Answers from a dump, with the engine in this process. */
export async function localPlanner(
  paths: readonly string[],
  settingsFile: string | undefined,
  session: Session,
): Promise<Planner> {
  const settings = await readSettings(settingsFile, session);
  const { chunks, salt, takenAt, kinds, kubernetesVersion, warnings } = await reduceDump(dumpFiles(paths, session), {});
  const [first = STDIO] = paths;
  const name = first === STDIO ? 'stdin' : basename(resolve(first));
  const builder = new ClusterBuilder({ id: 'local', cluster: name, takenAt, kinds, kubernetesVersion }, settings);
  for (const chunk of chunks) for (const object of decodeChunk(chunk)) builder.add(object);
  const cluster = builder.build();
  const host: Host = {
    readManifest: (text, path) => readManifest(text, { salt, path }),
    validateObject,
    checkpoint: () => undefined,
    maxReplicas: MAX_REPLICAS,
  };
  for (const { message } of warnings) session.note(`warning: ${message}`);
  return { ask: (question, request) => Promise.resolve(ask(cluster, question, request, host)) };
}

export async function readSettings(file: string | undefined, session: Session): Promise<ClusterSettings> {
  if (file === undefined) return {};
  const settings = validated(clusterSettings, await readFields(file, '--settings', session));
  checkSettings(settings);
  return settings;
}
