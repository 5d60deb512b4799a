// Run with --expose-gc and a dump's path. Prints the bytes that the snapshot holds once it is loaded, as in a worker.
import { createReadStream } from 'node:fs';
import { loadDump } from '../src/runtime/load-cluster.js';
import { reduceDump } from '../src/runtime/reduced-dump.js';

function bytesInUse(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const content = createReadStream(process.argv[2] ?? '', { highWaterMark: 2 ** 20 });
const dump = await reduceDump([{ name: '', content }]);

const before = bytesInUse();
const cluster = loadDump('bench', dump);
console.log(JSON.stringify({ bytes: bytesInUse() - before, estimatedBytes: cluster.estimatedBytes }));
