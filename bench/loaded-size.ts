// Run with --expose-gc and a dump's path. Prints the bytes that the snapshot holds once it is loaded, as in a worker.
import { createReadStream } from 'node:fs';
import { ClusterBuilder } from '../src/engine/index.js';
import { decodeChunk, readDump } from '../src/ingest/index.js';

function bytesInUse(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const chunks: Uint8Array[] = [];
const { kinds, kubernetesVersion } = await readDump(
  createReadStream(process.argv[2] ?? '', { highWaterMark: 2 ** 20 }),
  {
    onChunk: (chunk) => void chunks.push(chunk),
  },
);

function load() {
  const facts = { id: 'bench', cluster: 'bench', takenAt: new Date().toISOString(), kinds, kubernetesVersion };
  const builder = new ClusterBuilder(facts, {});
  for (const chunk of chunks) for (const object of decodeChunk(chunk)) builder.add(object);
  return builder.build();
}

const before = bytesInUse();
const cluster = load();
console.log(JSON.stringify({ bytes: bytesInUse() - before, estimatedBytes: cluster.estimatedBytes }));
