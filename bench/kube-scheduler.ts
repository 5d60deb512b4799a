import assert from 'node:assert/strict';
import { get } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ControlPlane } from '../test/support/kubernetes/control-plane.js';
import { freePorts } from '../test/support/kubernetes/programs.js';
import { until } from '../test/support/kubernetes/wait.js';
import type { Raw } from '../test/support/objects.js';
import { newDeployment, RACE_RULES, type RaceWorkload } from './cluster.js';

/** Milliseconds: scoring every node as Stowage does, and sampling nodes as it does by default. */
export type SchedulerTimes = Record<RaceWorkload, { everyNode: number; sampled: number }>;

const PROFILES = [{ schedulerName: 'sampled' }, { schedulerName: 'every-node', percentageOfNodesToScore: 100 }];
/** The most that etcd takes in one transaction. */
const BATCH = 128;
/** Where the API server keeps the kinds that bear on placing a pod without disks. */
const KEYS: Readonly<Record<string, string>> = {
  Namespace: 'namespaces',
  Node: 'minions',
  Pod: 'pods',
  Service: 'services/specs',
};

/** Without what the scheduler never reads, which is most of a pod. */
function slim(object: Raw): Raw {
  if (object.kind !== 'Pod') return object;
  const spec = object.spec as { containers: Record<string, unknown>[] };
  const containers = spec.containers.map(({ name, image, ports, resources }) => ({ name, image, ports, resources }));
  return { ...object, spec: { ...spec, containers }, status: { phase: (object.status as { phase: string }).phase } };
}

/** Writes straight to etcd, since the API server would take many minutes. Returns the number of bound pods. */
async function store(plane: ControlPlane, objects: Iterable<Raw>): Promise<number> {
  const base64 = (value: string): string => Buffer.from(value).toString('base64');
  const puts: object[] = [];
  const flush = async (): Promise<void> => {
    const body = JSON.stringify({ success: puts.splice(0) });
    const response = await fetch(`${plane.etcdUrl}/v3/kv/txn`, { method: 'POST', body });
    const answer = await response.text();
    assert.ok(response.ok, answer);
  };
  let boundPods = 0;
  for (const object of objects) {
    const { kind, metadata } = object;
    if (KEYS[kind] === undefined) continue;
    if (kind === 'Pod' && (object.spec as { nodeName?: string }).nodeName) boundPods++;
    const key = ['/registry', KEYS[kind], metadata.namespace ?? [], metadata.name].flat().join('/');
    puts.push({ requestPut: { key: base64(key), value: base64(JSON.stringify(slim(object))) } });
    if (puts.length === BATCH) await flush();
  }
  await flush();
  return boundPods;
}

function fetchText(port: number, path: string): Promise<string> {
  return new Promise((resolve) => {
    const read = (response: NodeJS.ReadableStream) => void text(response).then(resolve, () => resolve(''));
    get({ host: '127.0.0.1', port, path, rejectUnauthorized: false }, read).on('error', () => resolve(''));
  });
}

/** The algorithm's time leaves out the API server and binding. */
async function metricsOf(port: number): Promise<{ seconds: number; attempts: number; pods: number; unplaced: number }> {
  const metrics = await fetchText(port, '/metrics');
  const read = (name: string): number => Number(new RegExp(`^scheduler_${name} (.*)$`, 'm').exec(metrics)?.[1] ?? 0);
  return {
    seconds: read('scheduling_algorithm_duration_seconds_sum'),
    attempts: read('scheduling_algorithm_duration_seconds_count'),
    pods: read('\\w*cache_size{type="pods"}'),
    unplaced: read('pending_pods{queue="unschedulable"}'),
  };
}

async function pendingPods(
  plane: ControlPlane,
  workload: RaceWorkload,
  profile: string,
  count: number,
): Promise<Raw[]> {
  const name = `${workload}-${profile}-${count}`;
  const declared = newDeployment(name, count, { rules: RACE_RULES[workload](name) });
  const { uid, namespace } = (await plane.api.create({ ...declared, kind: 'ReplicaSet' })).metadata;
  const { metadata, spec } = declared.spec.template;
  const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name, uid, controller: true }];
  return Array.from({ length: count }, (_, i) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, name: `${name}-${i}`, namespace, ownerReferences },
    spec: { ...spec, schedulerName: profile },
  }));
}

/** How long the real scheduler takes to place `replicas` of each race workload, going by its first `sample`. */
export async function timeKubeScheduler(
  cluster: Iterable<Raw>,
  replicas: number,
  sample: number,
): Promise<SchedulerTimes> {
  const plane = await ControlPlane.start();
  try {
    const boundPods = await store(plane, cluster);
    const [port = 0] = await freePorts(1);
    const scheduler = plane.startScheduler({
      // Bindings trickle, so that they do not compete with the algorithm for processors.
      config: { clientConnection: { kubeconfig: plane.kubeconfig, qps: 1, burst: 60 }, profiles: PROFILES },
      flags: [`--secure-port=${port}`, '--authorization-always-allow-paths=/metrics,/readyz'],
    });
    await until('the scheduler to know every pod', async () => (await metricsOf(port)).pods === boundPods, 600);

    const time = async (workload: RaceWorkload, profile: string, count = sample): Promise<number> => {
      const pods = await pendingPods(plane, workload, profile, count);
      await sleep(1000);
      const before = await metricsOf(port);
      // Paused while the pods are created, for the same reason.
      scheduler.process.kill('SIGSTOP');
      for (const pod of pods) await plane.api.create(pod);
      scheduler.process.kill('SIGCONT');
      const finished = async () => {
        const now = await sleep(1000).then(() => metricsOf(port));
        return now.attempts >= before.attempts + count && now;
      };
      const after = await until('the replicas', finished, 900);
      assert.equal(after.unplaced, 0, 'kube-scheduler left replicas Pending');
      return ((after.seconds - before.seconds) * 1000 * replicas) / count;
    };
    const both = async (workload: RaceWorkload) => ({
      sampled: await time(workload, 'sampled'),
      everyNode: await time(workload, 'every-node'),
    });
    // Its first cycle copies the whole cluster, which scaling would charge several times.
    await time('plain', 'sampled', 5);
    return { plain: await both('plain'), constrained: await both('constrained') };
  } finally {
    await plane.stop();
  }
}
