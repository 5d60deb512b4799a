// Run with --expose-gc and a dump's path. Prints the bytes that the snapshot holds once it is loaded, as in a worker.
import { createReadStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadDump } from '../src/runtime/load-cluster.js';
import { reduceDump } from '../src/runtime/reduced-dump.js';

async function bytesInUse(): Promise<number> {
  // Buffers are freed a while after the collection that finds them unused.
  for (let round = 0; round < 3; round++) await sleep(100).then(() => globalThis.gc?.());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const dump = await reduceDump([{ name: '', content: createReadStream(process.argv[2] ?? '') }]);

// Printed at the end, the dump and the cluster stay in memory until then.
const before = await bytesInUse();
const cluster = loadDump('bench', dump);
console.log(
  JSON.stringify({
    bytes: (await bytesInUse()) - before,
    estimatedBytes: cluster.estimatedBytes,
    chunks: dump.chunks.length,
  }),
);
