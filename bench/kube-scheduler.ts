import { get } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ControlPlane } from '../test/support/kubernetes/control-plane.js';
import { freePorts } from '../test/support/kubernetes/programs.js';
import { until } from '../test/support/kubernetes/wait.js';
import type { Raw } from '../test/support/objects.js';
import { clusterObjects, newDeployment, RACE_RULES, type RaceWorkload } from './cluster.js';
import { raceReplicas } from './questions.js';

const PARALLEL_REQUESTS = 16;
/** The scheduler reads no others of the generated kinds. */
const KINDS = ['Node', 'ReplicaSet', 'Pod'];

async function createAll(plane: ControlPlane, objects: Iterable<Raw>, kinds: readonly string[]): Promise<void> {
  const iterator = objects[Symbol.iterator]();
  const work = async () => {
    for (let next = iterator.next(); !next.done; next = iterator.next()) {
      if (kinds.includes(next.value.kind)) await plane.api.create(next.value);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
}

function fetchText(port: number, path: string): Promise<string> {
  return new Promise((resolve) => {
    const read = (response: NodeJS.ReadableStream) => void text(response).then(resolve, () => resolve(''));
    get({ host: '127.0.0.1', port, path, rejectUnauthorized: false }, read).on('error', () => resolve(''));
  });
}

/** The time that the scheduler has spent in its algorithm, which leaves out the API server and binding. */
async function algorithmTotals(port: number): Promise<{ seconds: number; pods: number }> {
  const metrics = await fetchText(port, '/metrics');
  const read = (suffix: string) =>
    Number(new RegExp(`^scheduler_scheduling_algorithm_duration_seconds_${suffix} (.*)$`, 'm').exec(metrics)?.[1] ?? 0);
  return { seconds: read('sum'), pods: read('count') };
}

/** How many milliseconds the real scheduler takes to place each race workload, scoring every node as Stowage does. */
export async function timeKubeScheduler(nodes: number): Promise<Record<RaceWorkload, number>> {
  const plane = await ControlPlane.start();
  try {
    await createAll(plane, clusterObjects({ nodes }), ['Namespace']);
    await createAll(plane, clusterObjects({ nodes }), KINDS);
    const [port = 0] = await freePorts(1);
    const scheduler = plane.startScheduler({
      // Bindings trickle, so that they do not compete with the algorithm for processors.
      config: { clientConnection: { kubeconfig: plane.kubeconfig, qps: 1, burst: 60 }, percentageOfNodesToScore: 100 },
      flags: [`--secure-port=${port}`, '--authorization-always-allow-paths=/metrics,/readyz'],
    });
    await until('the scheduler', async () => (await fetchText(port, '/readyz')) === 'ok', 600);

    const time = async (name: RaceWorkload): Promise<number> => {
      const replicas = raceReplicas(nodes);
      const set = await plane.api.create({
        ...newDeployment(name, replicas, { rules: RACE_RULES[name](name) }),
        kind: 'ReplicaSet',
      });
      const { metadata, spec } = set.spec.template;
      const ownerReferences = [
        { apiVersion: 'apps/v1', kind: 'ReplicaSet', name, uid: set.metadata.uid, controller: true },
      ];
      const pods = Array.from({ length: replicas }, (_, i) => ({
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { ...metadata, name: `${name}-${i}`, namespace: set.metadata.namespace, ownerReferences },
        spec,
      }));
      await sleep(1000);
      const before = await algorithmTotals(port);
      // Paused while the pods are created, for the same reason.
      scheduler.process.kill('SIGSTOP');
      await createAll(plane, pods, ['Pod']);
      scheduler.process.kill('SIGCONT');
      const finished = async () => {
        const totals = await sleep(1000).then(() => algorithmTotals(port));
        return totals.pods >= before.pods + replicas && totals;
      };
      return ((await until('the replicas', finished, 900)).seconds - before.seconds) * 1000;
    };
    return { plain: await time('plain'), constrained: await time('constrained') };
  } finally {
    await plane.stop();
  }
}
