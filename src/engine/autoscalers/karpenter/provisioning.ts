import { getOrCreate } from '../../base/collections.js';
import type { NodeClaim } from '../../kubernetes/custom/karpenter.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { limitOnNodesLike, nodeFrom } from '../../providers/index.js';
import { Phase, toMilliseconds } from '../../simulation/event-queue.js';
import type { Fleet, NodeOrder, ScaleUp } from '../../simulation/scaling/autoscaler.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import { isCurrentlyReschedulable } from './disruption/blockers.js';
import { INITIALIZED } from './labels.js';
import { orderFor } from './launch.js';
import { isDeleting, isInitialized, lastingTaints } from './nodes.js';
import { nodesInLine, Plan } from './plan.js';
import type { Planner } from './planner.js';
import type { Refusal } from './requirements.js';
import { faultOfClaims } from './volumes.js';

/** A Pending pod brings on another batch after this long. */
const REQUEUE = 10_000;
/** A claim that has no node by then is given up. */
const REGISTRATION_TIMEOUT = 15 * 60_000;

function orderOfClaim({ config, session: { cluster } }: Planner, { metadata, spec, status }: NodeClaim): NodeOrder[] {
  const age = cluster.takenAt - Date.parse(metadata.creationTimestamp ?? '');
  const isComing = status?.nodeName === undefined && !metadata.deletionTimestamp && age < REGISTRATION_TIMEOUT;
  const pool = isComing ? config.poolOf({ labels: metadata.labels ?? {} }) : undefined;
  const { allocatable, capacity = allocatable } = status ?? {};
  if (pool === undefined || allocatable === undefined || capacity === undefined) return [];
  const { base } = config.offerTo(pool);
  const labels = { ...base.labels, ...pool.labels, ...metadata.labels };
  const object = nodeFrom(metadata.name, { ...base, labels, taints: spec?.taints ?? [], capacity, allocatable });
  return [{ pool: pool.name, object, provisionSeconds: Math.max(0, config.provisionSeconds(pool) - age / 1000) }];
}

/** The NodeClaims that were launched just before the snapshot, and have no node in it, get theirs first. */
function resumeLaunches(planner: Planner, fleet: Fleet): void {
  if (scalingOf(planner.session.cluster).launches.size > 0) return;
  fleet.launch(planner.config.claims.flatMap((claim) => orderOfClaim(planner, claim)));
}

/** A node of the snapshot that has registered, and that pods now wait for, loses its startup taints. */
function finishStarting({ config }: Planner, { plane }: Fleet, node: ClusterNode): void {
  const pool = config.poolOf(node);
  if (pool === undefined || !node.present || !node.alive || isInitialized(config, node)) return;
  plane.clock.after(toMilliseconds(config.provisionSeconds(pool)), Phase.CLUSTER, () => {
    if (!node.present || isInitialized(config, node)) return;
    plane.nodes.setTaints(node, lastingTaints(config, node));
    plane.nodes.relabel(node, { ...node.labels, [INITIALIZED]: 'true' });
  });
}

/** Why the cloud turns an order down: the settings' bound on its pool, or its address ranges. Null if it does not. */
function boundOn({ plane: { cluster }, upcoming }: Fleet, { object }: NodeOrder): string | null {
  const { network, nodePools } = cluster.settings;
  if (network === undefined && nodePools === undefined) return null;
  const nodes = [...cluster.nodes.all, ...upcoming].map((node) => node.object);
  const limit = limitOnNodesLike(object, nodes, cluster);
  return limit !== null && limit.room < 1 ? `No node can join, because of ${limit.bound}. ${limit.remedy}.` : null;
}

/** The pods of nodes that are on their way out, for which room is found before they are evicted. */
export function podsOfDeletingNodes({ plane }: Fleet): Pod[] {
  const { cluster, clock } = plane;
  const pods = cluster.nodes.all.filter(isDeleting).flatMap((node) => node.pods);
  return pods.filter((pod) => isCurrentlyReschedulable(cluster, pod, clock.time));
}

/** One batch. Mirrors pkg/controllers/provisioning/provisioner.go. */
export function provision(planner: Planner, fleet: Fleet, pending: readonly Pod[]): ScaleUp {
  const { cluster } = planner.session;
  const refusals = new Map<Pod, string>();
  const valid = pending.filter((pod) => {
    const fault = pod.claims.length > 0 ? faultOfClaims(cluster, pod) : null;
    if (fault !== null) refusals.set(pod, `Ignoring pod, ${fault}`);
    return fault === null;
  });
  resumeLaunches(planner, fleet);
  const pods = [...valid, ...podsOfDeletingNodes(fleet)];
  const plan = new Plan(planner, { pods, nodes: nodesInLine(planner, fleet), mostClaims: fleet.room });

  const words = new Map<Refusal, string>();
  for (const [pod, refusal] of plan.refused) {
    refusals.set(
      pod,
      getOrCreate(words, refusal, () => `Failed to schedule pod, ${refusal()}`),
    );
  }
  // Where kube-scheduler sees it otherwise, the pod stays Pending, and this is all that Karpenter says.
  for (const [pod, { name, present }] of plan.placed)
    if (present) refusals.set(pod, `Pod should schedule on: node/${name}`);
  for (const node of new Set(plan.placed.values())) finishStarting(planner, fleet, node);

  let launched = 0;
  for (const claim of plan.claims) {
    for (const order of orderFor(planner, claim)) {
      const bound = boundOn(fleet, order);
      if (bound === null) launched += fleet.launch([order]).length;
      else for (const pod of claim.pods) refusals.set(pod, bound);
    }
  }
  // Claims are charged and counted for all that they might become, so the next batch may find room that this
  // one did not.
  return { refusals, againAfter: launched > 0 && plan.refused.size > 0 ? REQUEUE : undefined };
}
