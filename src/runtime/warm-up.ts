import { createReadStream } from 'node:fs';
import { rehearse } from '../engine/index.js';
import { createHost } from './host.js';
import { loadDump } from './load-cluster.js';
import { packageFile } from './package.js';
import { reduceDump } from './reduced-dump.js';

const ONE_NODE_A_ZONE = ['general-1', 'general-2', 'general-3'];

/** Rehearses on the demo cluster, so that V8 has compiled the engine before this thread's first question. */
export async function warmUpEngine(checkpoint: () => void): Promise<void> {
  // A thread's first transfer, as of an answer, discards all compiled code that uses typed arrays. So it comes first.
  const buffer = new ArrayBuffer(1);
  structuredClone(buffer, { transfer: [buffer] });

  // By way of chunks, since compiled code suits only objects that were made in the same way.
  const dump = await reduceDump([{ name: '', content: createReadStream(packageFile('examples/demo-cluster.json')) }]);
  rehearse(loadDump('demo', dump), ONE_NODE_A_ZONE, createHost({ salt: dump.salt, checkpoint }));
}
