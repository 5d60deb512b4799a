import { drainRequest } from '../contract/drain.js';
import { fitRequest } from '../contract/fit.js';
import type { Host } from '../inputs.js';
import type { Cluster } from '../model/cluster.js';
import { HOSTNAME, ZONE } from '../kubernetes/labels.js';
import { Session } from '../simulation/session.js';
import { ask } from './ask.js';
import { drainOptionsOf, nodesToDrain, simulateDrain } from './drain/simulate-drain.js';
import { simulateFit } from './fit/simulate-fit.js';

/** About a second's work. More makes the first answers no quicker. */
const ROUNDS = 12;
const REPLICAS = 300;

const labels = { app: 'rehearsal' };
const labelSelector = { matchLabels: labels };
const CONSTRAINTS = {
  affinity: {
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOSTNAME, labelSelector }] },
  },
  topologySpreadConstraints: [{ topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector }],
};

/** V8 discards compiled code when the last object of a class that it knows is collected, so one of each stays. */
const specimens: object[] = [];

function manifestWith(rules: object, replicas = REPLICAS): string {
  const containers = [{ name: 'app', image: 'app:1', resources: { requests: { cpu: '10m', memory: '16Mi' } } }];
  const template = { metadata: { labels }, spec: { containers, ...rules } };
  const spec = { replicas, selector: labelSelector, template };
  return JSON.stringify({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: labels.app }, spec });
}

/**
 * Asks some fits of a cluster that has just been loaded. That builds what its first question would have to, and has V8
 * compile again what was compiled for another cluster's objects.
 */
export function rehearseFits(cluster: Cluster, rounds: number, host: Host): void {
  const replicas = Math.min(REPLICAS, Math.ceil(cluster.nodes.all.length / 2));
  for (let round = 0; round < rounds; round++) {
    for (const rules of [{}, CONSTRAINTS]) {
      const answer = ask(
        cluster,
        'fit',
        fitRequest.parse({ manifest: manifestWith(rules, replicas), verdicts: false }),
        host,
      );
      // The search for fixes is long, and no usual question's path.
      if (!answer.fits) return;
    }
  }
}

/**
 * Asks the usual questions until V8 has compiled the engine, which is three times slower before that.
 * The cluster should be small, since it stays in memory, and `nodes` should cover its zones.
 */
export function rehearse(cluster: Cluster, nodes: readonly string[], host: Host): void {
  const changes = nodes.map((like) => ({ addNodes: { like, count: Math.ceil(REPLICAS / nodes.length) } }));
  const plain = fitRequest.parse({ manifest: manifestWith({}), changes });
  const constrained = fitRequest.parse({ manifest: manifestWith(CONSTRAINTS), changes });
  const drain = drainRequest.parse({ nodes, ignoreDaemonSets: true, deleteEmptyDirData: true });
  for (let round = 0; round < ROUNDS; round++) {
    for (const fit of [plain, constrained]) ask(cluster, 'fit', { ...fit, verdicts: round % 2 === 0 }, host);
    ask(cluster, 'drain', drain, host);
  }
  cluster.fork(() => {
    const session = new Session(cluster, host, {});
    specimens.push(
      simulateFit(session, constrained),
      simulateDrain(session, nodesToDrain(cluster, drain), drainOptionsOf(drain), true),
    );
  });
}
