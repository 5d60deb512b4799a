import { createReadStream } from 'node:fs';
import { ClusterBuilder, rehearse } from '../../engine/index.js';
import type { KubeObject } from '../../engine/kubernetes/index.js';
import { decodeChunk, readDump, readManifest, validateObject } from '../../ingest/index.js';
import { packageFile } from '../../runtime/package.js';
import type { Task } from '../platform/workers/task.js';
import './answer.task.js';

const ONE_NODE_A_ZONE = ['general-1', 'general-2', 'general-3'];

/** Has a thread import all that a question needs, and rehearse on the demo cluster. */
export const warmUp: Task<null, null> = {
  module: import.meta.url,
  name: 'warmUp',
  async run(_, { checkpoint }) {
    // A thread's first transfer, as of an answer, discards all compiled code that uses typed arrays. So it comes first.
    const buffer = new ArrayBuffer(1);
    structuredClone(buffer, { transfer: [buffer] });

    // By way of chunks, since compiled code suits only objects that were made in the same way.
    const objects: KubeObject[] = [];
    const dump = createReadStream(packageFile('examples/demo-cluster.json'));
    const { salt, kinds, kubernetesVersion } = await readDump(dump, {
      onChunk: (chunk) => void objects.push(...decodeChunk(chunk)),
    });
    const takenAt = new Date().toISOString();
    const builder = new ClusterBuilder({ id: 'demo', cluster: 'demo', takenAt, kubernetesVersion, kinds }, {});
    for (const object of objects) builder.add(object);
    rehearse(builder.build(), ONE_NODE_A_ZONE, {
      readManifest: (text, path) => readManifest(text, { salt, path }),
      validateObject,
      checkpoint,
      maxReplicas: Infinity,
    });
    return null;
  },
};
