import { counted } from '../base/words.js';
import type { AutoscalerSettings } from '../contract/autoscaling.js';
import type { Change, NodeTarget } from '../contract/changes.js';
import { InputError } from '../base/input-error.js';
import type { ResourceQuota } from '../kubernetes/index.js';
import { annotate } from '../model/annotations.js';
import type { Cluster } from '../model/cluster.js';
import { groupBy } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId } from '../model/pod.js';
import { describeWorkload, type Workload } from '../model/workload.js';
import { applyWorkload, deleteWorkload, startApplied } from '../simulation/apply-workload.js';
import { writeScale } from '../simulation/controllers/writing.js';
import type { Session } from '../simulation/session.js';
import { settlePendingPods, Simulation } from '../simulation/simulation.js';
import { clearLastRun, finishHook, inOrderOfInstalling, isPassingHook } from './hooks.js';
import { prepareManifest } from './manifest.js';
import { prepareNodes } from './new-nodes.js';
import { setPoolBounds } from './pool-bounds.js';
import { refusalToApply } from './refused-objects.js';
import { owesPod } from './replacements.js';
import { uncreatedPods } from './uncreated.js';
import { scaledReplicas } from './replica-count.js';

const MOST_WARNINGS = 10;

/** Applies what-if steps in order. The cluster comes to rest after each, and Pending pods take the room that it opens. */
export function applyChanges(session: Session, changes: readonly Change[] = []): void {
  for (const [i, change] of changes.entries()) {
    const mayEaseQuotas = change.apply ?? change.scale ?? change.deleteWorkload;
    const quotaUse = mayEaseQuotas && podsUnderQuotas(session.cluster);
    if (change.setPoolBounds) setPoolBounds(session.cluster, change.setPoolBounds, `changes[${i}].setPoolBounds`);
    if (change.setAutoscaler) reconfigure(session.cluster, change.setAutoscaler);
    const simulation = new Simulation(session, { autoscale: false });
    // A new node's DaemonSet pods are in place before it is Ready for any other.
    if (!change.addNodes) simulation.queue.resumePending();
    applyChange(simulation, change, `changes[${i}]`);
    if (change.addNodes) {
      simulation.run();
      simulation.queue.resumePending();
    }
    simulation.queue.wake();
    simulation.run();
    if (quotaUse) retryRefusedPods(simulation, quotaUse);
  }
  // The autoscaler sees the changes as one, so that a later one, such as a new NodePool, holds for the pods of all.
  if (session.autoscaler && changes.some(movesPods)) settlePendingPods(session);
}

/** The others only reconfigure the autoscaler or what it reads. The question itself then shows what comes of that. */
function movesPods({ setAutoscaler, setPoolBounds: bounds, annotate: annotations }: Change): boolean {
  return (setAutoscaler ?? bounds ?? annotations) === undefined;
}

function reconfigure(cluster: Cluster, { kind, version, flags = [] }: AutoscalerSettings): void {
  const before = cluster.settings.autoscaler;
  // One program's flags and version mean nothing to the other.
  const kept = kind === undefined || kind === (before?.kind ?? kind) ? before : undefined;
  const autoscaler = {
    kind: kind ?? kept?.kind,
    version: version ?? kept?.version,
    flags: [...(kept?.flags ?? []), ...flags],
  };
  cluster.journal.set(cluster, 'settings', { ...cluster.settings, autoscaler });
}

function applyAnnotations(cluster: Cluster, change: NonNullable<Change['annotate']>, path: string): void {
  const { workload, set = {}, remove: removed = [], ...target } = change;
  if (workload && (target.node ?? target.selector) !== undefined) {
    throw InputError.at('INVALID_REQUEST', path, 'Give one of "node", "selector" and "workload"');
  }
  const edits = new Map([...removed.map((key) => [key, null] as const), ...Object.entries<string | null>(set)]);
  const subjects = workload
    ? [cluster.workloads.require(workload, `${path}.workload`)]
    : targetedNodes(cluster, target, path);
  for (const subject of subjects) annotate(cluster, subject, edits);
}

/** For each quota: the pods of its namespace, whose going is what frees it. */
function podsUnderQuotas(cluster: Cluster): Map<ResourceQuota, number> {
  const podsIn = (namespace = ''): number =>
    cluster.shapes.inNamespace(namespace).reduce((sum, { pods }) => sum + pods.size, 0);
  return new Map(
    cluster.objects.listEverywhere('ResourceQuota').map((quota) => [quota, podsIn(quota.metadata.namespace)]),
  );
}

/** A controller that a quota has been refusing sleeps, so it is woken where a quota is new or has eased. */
function retryRefusedPods(simulation: Simulation, before: ReadonlyMap<ResourceQuota, number>): void {
  const { cluster, controllers } = simulation;
  for (const [quota, pods] of before.size > 0 ? podsUnderQuotas(cluster) : []) {
    if (pods >= (before.get(quota) ?? Infinity)) continue;
    for (const workload of cluster.workloads.inNamespace(quota.metadata.namespace ?? '')) {
      const { current } = workload;
      if (current && !current.type.runsToCompletion && owesPod(current)) controllers.syncSoon(workload);
    }
  }
  simulation.run();
}

/** The answer is about something else, so nothing else in it would show that a change strands pods. */
export function warnOfStrandedPods(session: Session): void {
  const { cluster, scheduler, warnings } = session;
  const refused = cluster.workloads.all.filter(({ controllers }) =>
    controllers.some(({ refusal }) => refusal !== null),
  );
  for (const { workload, count, cause } of uncreatedPods(session, refused)) {
    const message = `The changes leave ${counted(count, 'pod')} uncreated: ${cause}`;
    warnings.add('CHANGE_LEAVES_PODS_UNCREATED', describeWorkload(workload.ref), message);
  }
  const stranded = [...cluster.pending].filter((pod) => pod.simulated).sort(byPodId);
  for (const [workload, pods] of [...groupBy(stranded, (pod) => pod.workload)].slice(0, MOST_WARNINGS)) {
    const [first] = pods;
    const message = `The changes leave ${counted(pods.length, 'pod')} without a node: ${first ? scheduler.explain(first) : ''}`;
    warnings.add('CHANGE_LEAVES_PODS_PENDING', describeWorkload(workload.ref), message);
  }
}

function applyChange(simulation: Simulation, change: Change, path: string): void {
  const { session, cluster, nodes, events } = simulation;
  const { addNodes, removeNode, cordon, uncordon, label, taint, setMaxPods, scale, apply } = change;
  const forEachNode = (key: keyof Change, target: NodeTarget, act: (node: ClusterNode) => void): void =>
    targetedNodes(cluster, target, `${path}.${key}`).forEach(act);

  for (const node of addNodes ? prepareNodes(simulation, addNodes, `${path}.addNodes`) : []) {
    node.isAssumed = true;
    nodes.join(node);
  }
  if (removeNode) forEachNode('removeNode', removeNode, (node) => nodes.remove(node));
  if (cordon) forEachNode('cordon', cordon, (node) => nodes.cordon(node));
  if (uncordon) forEachNode('uncordon', uncordon, (node) => nodes.uncordon(node));
  if (setMaxPods) forEachNode('setMaxPods', setMaxPods, (node) => nodes.setMaxPods(node, setMaxPods.maxPods));
  if (label) {
    forEachNode('label', label, (node) => {
      const kept = Object.entries(node.labels).filter(([key]) => !label.remove?.includes(key));
      nodes.relabel(node, { ...Object.fromEntries(kept), ...label.set });
    });
  }
  if (taint) {
    const { add = [], remove = [] } = taint;
    forEachNode('taint', taint, (node) => {
      const kept = node.taints.filter(
        ({ key, effect }) => !remove.includes(key) && !add.some((it) => it.key === key && it.effect === effect),
      );
      nodes.setTaints(node, [...kept, ...add]);
    });
  }
  if (scale) {
    const workload = cluster.workloads.require(scale.workload, `${path}.scale.workload`);
    if (!canScale(workload))
      throw InputError.at(
        'INVALID_REQUEST',
        `${path}.scale.workload`,
        `${describeWorkload(workload.ref)} cannot be scaled`,
      );
    const replicas = scaledReplicas(session, workload.ref, scale.replicas);
    session.checkReplicas(replicas, `${path}.scale.replicas`);
    writeScale(cluster, workload, replicas);
    events.workloadChanged.emit(workload);
  }
  if (change.deleteWorkload) {
    const { workload } = change.deleteWorkload;
    deleteWorkload(simulation, cluster.workloads.require(workload, `${path}.deleteWorkload.workload`));
  }
  if (change.annotate) applyAnnotations(cluster, change.annotate, `${path}.annotate`);
  if (apply) {
    const { workloads } = prepareManifest(session, { ...apply, keepsSuspended: true }, `${path}.apply.manifest`);
    for (const object of inOrderOfInstalling(workloads)) {
      clearLastRun(session, object);
      if (refusalToApply(session, object) !== null) continue;
      const applied = applyWorkload(session, object, false);
      startApplied(simulation, applied);
      simulation.run();
      if (isPassingHook(object)) finishHook(simulation, applied);
    }
  }
}

function targetedNodes({ nodes }: Cluster, { node, selector }: NodeTarget, path: string): ClusterNode[] {
  if (node !== undefined && selector === undefined) return [nodes.require(node, `${path}.node`)];
  if (node === undefined && selector !== undefined) return nodes.select(selector, `${path}.selector`);
  throw InputError.at('INVALID_REQUEST', path, 'Give either "node" or "selector"');
}

/** Whether a fix may propose it: the kind takes a new number, no operator would undo that, and it makes its pods. */
export function scalesByHand(workload: Workload): boolean {
  const isManaged = workload.object?.metadata.ownerReferences?.some(({ controller }) => controller) ?? false;
  return canScale(workload) && workload.type.scalesByHand && !isManaged && workload.unseenReplicas === 0;
}

export function canScale({ current, type }: Workload): boolean {
  return current !== null && current.replacesPods && current.type.hasReplicas && type.makes?.hasScale !== false;
}
