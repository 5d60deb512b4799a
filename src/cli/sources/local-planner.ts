import { basename, resolve } from 'node:path';
import type { QuestionOptions } from '../../engine/contract/question.js';
import { clusterSettings, type ClusterSettings } from '../../engine/contract/settings.js';
import { ask, checkSettings } from '../../engine/index.js';
import { createHost } from '../../runtime/host.js';
import { loadDump } from '../../runtime/load-cluster.js';
import { reduceDump } from '../../runtime/reduced-dump.js';
import { hostFor } from '../../runtime/solver.js';
import { dumpFiles, readFields, STDIO } from '../files.js';
import type { Session } from '../session.js';
import { validated } from '../validated.js';
import type { Planner } from './planner.js';
import { shippedTables } from '../../runtime/type-tables.js';

/** Answers from a dump, with the engine in this process. */
export async function localPlanner(
  paths: readonly string[],
  settingsFile: string | undefined,
  session: Session,
): Promise<Planner> {
  const settings = await readSettings(settingsFile, session);
  const dump = await reduceDump(dumpFiles(paths, session));
  const [first = STDIO] = paths;
  const name = first === STDIO ? 'stdin' : basename(resolve(first));
  const host = createHost({ salt: dump.salt });
  for (const { message } of dump.warnings) session.note(`warning: ${message}`);
  return {
    async ask(question, request) {
      const { kubernetesVersion }: QuestionOptions = request;
      return ask(loadDump(name, dump, settings, kubernetesVersion), question, request, await hostFor(question, host));
    },
  };
}

export async function readSettings(file: string | undefined, session: Session): Promise<ClusterSettings> {
  if (file === undefined) return {};
  const settings = validated(clusterSettings, await readFields(file, '--settings', session));
  checkSettings(settings, shippedTables);
  return settings;
}
