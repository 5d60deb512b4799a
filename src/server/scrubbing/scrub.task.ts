import { scrubChunk } from '../../ingest/index.js';
import type { Task } from '../platform/workers/task.js';

export const scrubStoredChunk: Task<{ chunk: Uint8Array; format: number }, Uint8Array | null> = {
  module: import.meta.url,
  name: 'scrubStoredChunk',
  run: ({ chunk, format }) => scrubChunk(chunk, format),
};
