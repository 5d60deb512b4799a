import { createReadStream } from 'node:fs';
import { drainRequest } from '../engine/contract/drain.js';
import { fitRequest } from '../engine/contract/fit.js';
import { ask, type Cluster, ClusterBuilder } from '../engine/index.js';
import type { Host } from '../engine/inputs.js';
import type { KubeObject } from '../engine/kubernetes/index.js';
import { HOSTNAME, ZONE } from '../engine/model/labels.js';
import { decodeChunk, readDump, readManifest, validateObject } from '../ingest/index.js';
import { packageFile } from '../platform/package.js';
import type { Task } from '../platform/workers/task.js';
import './answer.task.js';

/** About a second's work. More makes the first answers no quicker. */
const ROUNDS = 12;
const REPLICAS = 300;
/** One in each zone of the demo cluster. */
const NODES = ['general-1', 'general-2', 'general-3'];

const labels = { app: 'rehearsal' };
const labelSelector = { matchLabels: labels };
const CONSTRAINTS = {
  affinity: {
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOSTNAME, labelSelector }] },
  },
  topologySpreadConstraints: [{ topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector }],
};

function manifestWith(rules: object): string {
  const containers = [{ name: 'app', image: 'app:1', resources: { requests: { cpu: '10m', memory: '16Mi' } } }];
  const template = { metadata: { labels }, spec: { containers, ...rules } };
  const spec = { replicas: REPLICAS, selector: labelSelector, template };
  return JSON.stringify({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: labels.app }, spec });
}

/** By way of chunks, since compiled code suits only objects that were made in the same way. */
async function demoCluster(): Promise<Cluster> {
  const objects: KubeObject[] = [];
  const { kinds, kubernetesVersion } = await readDump(createReadStream(packageFile('examples/demo-cluster.json')), {
    onChunk: (chunk) => void objects.push(...decodeChunk(chunk)),
  });
  const takenAt = new Date().toISOString();
  const builder = new ClusterBuilder({ id: 'demo', cluster: 'demo', takenAt, kubernetesVersion, kinds }, {});
  for (const object of objects) builder.add(object);
  return builder.build();
}

/** Makes a thread import and compile the engine, which is three times slower until then. The answers are thrown away. */
export const rehearse: Task<null, null> = {
  module: import.meta.url,
  name: 'rehearse',
  async run(_, { checkpoint }) {
    const cluster = await demoCluster();
    const host: Host = {
      readManifest: (text, path) => readManifest(text, { salt: '', path }),
      validateObject,
      checkpoint,
      maxReplicas: Infinity,
    };
    const changes = NODES.map((like) => ({ addNodes: { like, count: REPLICAS / NODES.length } }));
    const drain = drainRequest.parse({ nodes: NODES, ignoreDaemonSets: true, deleteEmptyDirData: true });
    for (let round = 0; round < ROUNDS; round++) {
      for (const manifest of [manifestWith({}), manifestWith(CONSTRAINTS)]) {
        ask(cluster, 'fit', fitRequest.parse({ manifest, changes, verdicts: round % 2 === 0 }), host);
      }
      ask(cluster, 'drain', drain, host);
    }
    return null;
  },
};
