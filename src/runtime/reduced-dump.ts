import { readDumpFiles, type DumpFile, type DumpOptions, type DumpSummary } from '../ingest/index.js';

/** A dump without its secrets, in the form in which a server would store it. */
export interface ReducedDump extends DumpSummary {
  readonly takenAt: string;
  readonly chunks: readonly Uint8Array[];
}

export async function reduceDump(
  files: AsyncIterable<DumpFile> | Iterable<DumpFile>,
  options: DumpOptions = {},
): Promise<ReducedDump> {
  const startedAt = new Date().toISOString();
  const chunks: Uint8Array[] = [];
  const summary = await readDumpFiles(files, { ...options, onChunk: (chunk) => void chunks.push(chunk) });
  return { ...summary, takenAt: summary.takenAt ?? startedAt, chunks };
}
