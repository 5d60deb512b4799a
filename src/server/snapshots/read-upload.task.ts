import type { MessagePort } from 'node:worker_threads';
import { InputError } from '../../engine/base/input-error.js';
import {
  type DumpOptions,
  type DumpSummary,
  filesInForm,
  type IngestLimits,
  isForm,
  readDumpFiles,
} from '../../ingest/index.js';
import { receiveBytes } from '../platform/workers/byte-channel.js';
import type { Task } from '../platform/workers/task.js';

export type StatedFacts = Pick<DumpOptions, 'kinds' | 'kubernetesVersion' | 'takenAt'>;

interface Upload {
  readonly port: MessagePort;
  readonly contentType: string;
  readonly options: StatedFacts;
  readonly limits: IngestLimits;
  readonly maxStoredBytes: number;
}

export interface ReducedDump extends DumpSummary {
  readonly chunks: readonly Uint8Array<ArrayBuffer>[];
  readonly storedBytes: number;
}

/**
 * Reduces a dump to its stored chunks. They are a small part of it, and so can wait in memory:
 * no transaction is open while the client sends.
 */
export const readUpload: Task<Upload, ReducedDump> = {
  module: import.meta.url,
  name: 'readUpload',
  async run({ port, contentType, options, limits, maxStoredBytes }, { checkpoint, transfer }) {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let storedBytes = 0;
    const onChunk = (chunk: Uint8Array): void => {
      checkpoint();
      storedBytes += chunk.length;
      if (storedBytes > maxStoredBytes) {
        const message = `Stored, it would have more than ${maxStoredBytes} bytes; see STOWAGE_MAX_STORED_BYTES`;
        throw InputError.at('SNAPSHOT_TOO_LARGE', '', message);
      }
      chunks.push(new Uint8Array(chunk));
    };
    const content = receiveBytes(port);
    const files = isForm(contentType) ? filesInForm(content, contentType) : [{ name: '', content }];
    const summary = await readDumpFiles(files, { ...options, limits, onChunk });
    chunks.forEach(transfer);
    return { ...summary, chunks, storedBytes };
  },
};
