import type { ExplainRequest, NodeVerdict, Patch } from '../../contract/fit.js';
import { InputError } from '../../base/input-error.js';
import type { PodObject } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { getOrCreate, groupBy } from '../../base/collections.js';
import type { PodShape } from '../../model/pod-shape.js';
import { Pod } from '../../model/pod.js';
import { isTarget } from '../../model/workload-table.js';
import { byWorkload, type Workload } from '../../model/workload.js';
import { nodeVerdicts } from '../../scheduler/verdicts.js';
import { inQueueOrder } from '../../scheduler/queue-order.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { applyPatch } from '../json-patch.js';

/** The pods of one workload that are explained. */
export interface PodGroup {
  readonly workload: Workload;
  /** The first of them, as the snapshot has it. */
  readonly original: Pod;
  /** As they were put to the scheduler. */
  readonly pods: readonly Pod[];
  readonly verdicts: NodeVerdict[];
}

export interface Explanation {
  readonly simulation: Simulation;
  readonly groups: readonly PodGroup[];
}

/** Puts the pods that are asked about to the scheduler, beside all that wait. */
export function simulateExplanation(session: Session, request: ExplainRequest): Explanation {
  const { cluster } = session;
  const isAsked = scopeOf(cluster, request);
  const asked =
    request.pod === undefined
      ? waitingPods(session).filter((pod) => isAsked(pod.workload))
      : [requirePod(cluster, request.pod)];
  const patches = request.patches ?? [];
  for (const [i, { workload }] of patches.entries()) cluster.workloads.require(workload, `patches[${i}].workload`);

  const patched = new Map<PodShape, PodShape>();
  const prepare = (pod: Pod): Pod => {
    // A pod that waits for an address is never moved, whatever room other nodes have.
    if (pod.bound && (request.pod === undefined || pod.withoutIp)) return pod;
    const shape = getOrCreate(patched, pod.shape, () => patchedShape(session, pod, patches));
    return awaitingNode(session, pod, shape);
  };
  const groups = [...groupBy(asked, (pod) => pod.workload)]
    .sort(([a], [b]) => byWorkload(a.ref, b.ref))
    .flatMap(([workload, originals]) => {
      const [original] = originals;
      return original ? { workload, original, pods: originals.map(prepare) } : [];
    })
    .map((group): PodGroup => ({ ...group, verdicts: request.verdicts ? verdictsOn(session, group.pods) : [] }));

  const simulation = new Simulation(session);
  for (const { workload, pods } of groups) {
    // Its controller would delete the copy of a pod that has finished, or that has been replaced already.
    if (request.pod !== undefined) simulation.controllers.suspend(workload);
    for (const pod of pods) if (!pod.bound) simulation.queue.add(pod);
  }
  simulation.queue.resumePending();
  simulation.queue.wake();
  simulation.run();
  return { simulation, groups };
}

/** Tells the workloads whose Pending pods are asked about. */
export function scopeOf(cluster: Cluster, { namespace, workload }: ExplainRequest): (workload: Workload) => boolean {
  if (namespace !== undefined && cluster.lists('Namespace') && !cluster.objects.get('Namespace', namespace)) {
    throw InputError.at('INVALID_REQUEST', 'namespace', `The snapshot has no namespace "${namespace}"`);
  }
  const only = workload && cluster.workloads.require(workload, 'workload');
  return (each) => each === (only ?? each) && each.ref.namespace === (namespace ?? each.ref.namespace);
}

/** `jobs/report` may be a pod in the namespace `jobs`, or a Job. A request can give both readings. */
export function withOneSubject(cluster: Cluster, request: ExplainRequest): ExplainRequest {
  const { pod, workload } = request;
  if (pod === undefined || workload === undefined) return request;
  const [namespace = '', name = ''] = pod.includes('/') ? pod.split('/') : ['default', pod];
  return { ...request, [cluster.findPod(namespace, name) ? 'workload' : 'pod']: undefined };
}

/** Those that wait, then those that did until the question's changes gave them a node, or that have one and no address. */
function waitingPods({ cluster, initiallyPending }: Session): Pod[] {
  const placed = initiallyPending.filter((pod) => pod.bound && pod.active && !pod.gone);
  const unaddressed = cluster.nodes.all.flatMap(({ podIps, pods }) =>
    podIps === null ? [] : pods.filter((pod) => pod.withoutIp && pod.active),
  );
  return [...[...cluster.pending].sort(inQueueOrder), ...[...new Set([...placed, ...unaddressed])].sort(inQueueOrder)];
}

function verdictsOn(session: Session, [first]: readonly Pod[]): NodeVerdict[] {
  const { cluster, scheduler } = session;
  return first ? cluster.fork(() => nodeVerdicts(scheduler.cycleFor(awaitingNode(session, first, first.shape)))) : [];
}

function requirePod(cluster: Cluster, id: string): Pod {
  const slash = id.indexOf('/');
  const [namespace, name] = [slash < 0 ? 'default' : id.slice(0, slash), id.slice(slash + 1)];
  const pod = cluster.findPod(namespace, name);
  if (pod === undefined) throw InputError.at('POD_NOT_FOUND', 'pod', `The snapshot has no pod "${namespace}/${name}"`);
  return pod;
}

/** What `patches` see of a pod. */
export function podObject({ name, shape: { namespace, template } }: Pod): PodObject {
  return { apiVersion: 'v1', kind: 'Pod', metadata: { ...template.metadata, name, namespace }, spec: template.spec };
}

function patchedShape({ cluster, host }: Session, pod: Pod, patches: readonly Patch[]): PodShape {
  const original = podObject(pod);
  const edited = patches.reduce<unknown>(
    (object, patch, i) =>
      isTarget(patch.workload, pod.workload.ref) ? applyPatch(object, patch, `patches[${i}].path`) : object,
    original,
  );
  if (edited === original) return pod.shape;
  const checked = host.validateObject(edited, 'patches');
  if (checked.kind !== 'Pod') throw InputError.at('INVALID_PATCH', 'patches', 'A patch cannot change the kind');
  return cluster.addShape(pod.shape.namespace, checked);
}

/** The pod itself if it waits for a node as it is; otherwise a copy that takes its place. */
function awaitingNode({ cluster, scheduler }: Session, pod: Pod, shape: PodShape): Pod {
  if (cluster.pending.has(pod) && shape === pod.shape) return pod;
  const copy = new Pod(cluster.nextSerial(), pod.name, shape, pod.controller);
  copy.claims = pod.claims;
  copy.ownClaims = pod.ownClaims;
  copy.pinnedTo = pod.pinnedTo;
  copy.createdAt = pod.createdAt;
  copy.outdated = pod.outdated;
  scheduler.remove(pod);
  cluster.addPod(copy);
  return copy;
}
