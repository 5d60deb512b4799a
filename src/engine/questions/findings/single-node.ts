import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { PASS } from '../../scheduler/plugin.js';
import type { Session } from '../../simulation/session.js';
import { aboutWorkload, addNodeLike, type Audit, type Observation, type PlacedPod, placedPods } from './audit.js';

/** The filters that a node fails however empty it is. */
const LASTING_FILTERS = new Set([
  'NodeUnschedulable',
  'TaintToleration',
  'NodeAffinity',
  'VolumeBinding',
  'VolumeZone',
]);

/** Whether a node other than its own could take the pod, if only it were empty. */
function hasAlternative({ cluster, scheduler }: Session, pod: PlacedPod): boolean {
  const { nodes } = cluster;
  const profile = scheduler.profileOf(pod.shape);
  const checks = profile.filters.flatMap((filter) => {
    const prepared = LASTING_FILTERS.has(filter.name) ? filter.prepare(pod, cluster, profile) : null;
    return prepared && 'status' in prepared ? prepared : [];
  });
  const isLargeEnough = (node: ClusterNode): boolean =>
    pod.shape.demands.every(({ name, amount }) => amount <= nodes.resources.get(name).allocatable.at(node));
  return nodes.all.some(
    (node) => node !== pod.node && checks.every((check) => check.status(node) === PASS) && isLargeEnough(node),
  );
}

/** Pods of one shape have the same choice, unless their volumes tie them down. */
function representatives(pods: readonly PlacedPod[]): PlacedPod[] {
  const isLike = (pod: Pod, other: Pod | undefined): boolean => pod.claims.length === 0 && pod.shape === other?.shape;
  return pods.filter((pod, i) => pod.controller.replacesPods && !isLike(pod, pods[i - 1]));
}

export const singleEligibleNode: Audit = (session, { workloads }) =>
  workloads.flatMap((workload): Observation[] => {
    session.host.checkpoint();
    const pods = session.cluster.nodes.all.length > 1 ? representatives(placedPods(workload)) : [];
    const tied = pods.find((pod) => !hasAlternative(session, pod));
    if (tied === undefined) return [];
    const rules = tied.claims.length > 0 ? 'volumes, node affinity' : 'node affinity';
    return [
      {
        code: 'SINGLE_ELIGIBLE_NODE',
        severity: 'WARNING',
        ...aboutWorkload(workload, tied.node),
        message: `No node but ${tied.node.name} could take ${tied.id}, given its ${rules}, tolerations and size. It is down for as long as that node is.`,
        mending: {
          remedies: [addNodeLike(tied.node)],
          isMended: (trial) => pods.every((pod) => hasAlternative(trial, pod)),
        },
      },
    ];
  });

export const replicasOnOneNode: Audit = ({ cluster }, { workloads }) =>
  workloads.flatMap((workload): Observation[] => {
    const pods = placedPods(workload).filter(({ controller }) => controller.kind !== 'Job');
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
