import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { selectsNode } from '../../kubernetes/selectors.js';
import { PASS } from '../../scheduler/framework/plugin.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { aboutWorkload, addNodeLike, type Audit, type Observation, type PlacedPod, placedPods } from './audit.js';

/** The filters that a node fails however empty it is. */
const LASTING_FILTERS = new Set([
  'NodeUnschedulable',
  'TaintToleration',
  'NodeAffinity',
  'VolumeBinding',
  'VolumeZone',
]);

/** The one node that could take the pod if it were empty; null where several could, or none. */
function onlyNodeFor({ cluster, scheduler }: Session, pod: PlacedPod): ClusterNode | null {
  const { nodes } = cluster;
  const profile = scheduler.profileOf(pod.shape);
  const checks = profile.filters.flatMap((filter) => {
    const prepared = LASTING_FILTERS.has(filter.name) ? filter.prepare(pod, cluster, profile) : null;
    return prepared && 'status' in prepared ? prepared : [];
  });
  const isLargeEnough = (node: ClusterNode): boolean =>
    pod.shape.demands.every(({ name, amount }) => amount <= nodes.resources.get(name).allocatable.at(node));
  // Its own node counts even while it is cordoned, but not once its labels have drifted.
  let only = selectsNode(pod.shape.spec, pod.node) ? pod.node : null;
  for (const node of nodes.all) {
    if (node === pod.node || !checks.every((check) => check.status(node) === PASS) || !isLargeEnough(node)) continue;
    if (only !== null) return null;
    only = node;
  }
  return only;
}

/** Pods of one shape have the same choice, unless their volumes tie them down. */
function representatives(pods: readonly PlacedPod[]): PlacedPod[] {
  const isLike = (pod: Pod, other: Pod | undefined): boolean => pod.claims.length === 0 && pod.shape === other?.shape;
  return pods.filter((pod, i) => pod.controller.replacesPods && !isLike(pod, pods[i - 1]));
}

function isReplacedByAutoscaler(session: Session, { workload }: Pod, node: ClusterNode): boolean {
  if (session.autoscaler === null) return false;
  return session.trial((trial) => {
    const simulation = new Simulation(trial);
    simulation.nodes.remove(node);
    simulation.run();
    return workload.pods.every((pod) => pod.bound || !pod.simulated);
  });
}

export const singleEligibleNode: Audit = (session, { workloads }) =>
  workloads.flatMap((workload): Observation[] => {
    session.host.checkpoint();
    const pods = session.cluster.nodes.all.length > 1 ? representatives(placedPods(workload)) : [];
    const tied = pods.find((pod) => onlyNodeFor(session, pod) !== null);
    const node = tied && onlyNodeFor(session, tied);
    if (!node || isReplacedByAutoscaler(session, tied, node)) return [];
    const rules = tied.claims.length > 0 ? 'volumes, node affinity' : 'node affinity';
    return [
      {
        code: 'SINGLE_ELIGIBLE_NODE',
        severity: 'WARNING',
        ...aboutWorkload(workload, node),
        message: `No node but ${node.name} could take ${tied.id}, given its ${rules}, tolerations and size. While that node is down, the pod cannot be replaced.`,
        mending: {
          remedies: [addNodeLike(node)],
          isMended: (trial) => pods.every((pod) => onlyNodeFor(trial, pod) === null),
        },
      },
    ];
  });

export const replicasOnOneNode: Audit = ({ cluster }, { workloads }) =>
  workloads.flatMap((workload): Observation[] => {
    const pods = placedPods(workload).filter(({ controller }) => !controller.type.runsToCompletion);
    const [first] = pods;
    if (first === undefined || pods.length < 2 || cluster.nodes.all.length < 2) return [];
    if (pods.some(({ node }) => node !== first.node)) return [];
    return [
      {
        code: 'ALL_REPLICAS_ON_ONE_NODE',
        severity: 'WARNING',
        ...aboutWorkload(workload, first.node),
        message: `All ${pods.length} replicas run on ${first.node.name}, and would be lost with it. A topology spread constraint on kubernetes.io/hostname keeps them apart.`,
      },
    ];
  });
