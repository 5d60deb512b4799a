import type { Cluster } from '../../model/cluster.js';
import { countOf } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { formatUnits } from '../../model/requests.js';
import { isServerless } from '../../providers/index.js';
import { type PodCounts, podCountsOf } from '../pod-limits.js';
import { aboutNode, type Audit, type Observation } from './audit.js';

const NEARLY_FULL = 0.9;
/** Less idle CPU than this share of a node is not worth a finding. */
const STRANDED_CPU_SHARE = 0.25;

type Verdict = Pick<Observation, 'code' | 'severity' | 'message'>;
type Check = (counts: PodCounts, node: ClusterNode, cluster: Cluster) => Verdict | null;

const slotsAboveAddresses: Check = ({ maxPods, safeMaxPods, podIps, hostNetworkPods }, _node, { network }) => {
  // Where each pod requests its address as a resource, the scheduler does count addresses.
  const isCounted = Object.keys(network.injectedRequests({ spec: { containers: [] } }, {})).length > 0;
  if (safeMaxPods === null || maxPods <= safeMaxPods || isCounted) return null;
  const message = `It has ${maxPods} pod slots, but only ${podIps ?? 0} pod IPs and ${hostNetworkPods} hostNetwork pod(s). A pod beyond ${safeMaxPods} would be bound, and never start.`;
  return { code: 'MAX_PODS_ABOVE_POD_IPS', severity: 'WARNING', message };
};

const shortOfSlots: Check = ({ pods, maxPods }) => {
  if (pods === 0 || pods < NEARLY_FULL * maxPods) return null;
  const message = `${pods} of its ${maxPods} pod slots are taken.`;
  return { code: 'NODE_SHORT_OF_POD_SLOTS', severity: pods >= maxPods ? 'WARNING' : 'INFO', message };
};

const shortOfAddresses: Check = ({ usedPodIps, podIps }, node) => {
  if (podIps === null || usedPodIps === 0 || usedPodIps < NEARLY_FULL * podIps) return null;
  const waiting = countOf(node.pods, (pod) => pod.withoutIp);
  return {
    code: 'NODE_SHORT_OF_POD_IPS',
    severity: waiting > 0 ? 'ERROR' : usedPodIps >= podIps ? 'WARNING' : 'INFO',
    message: `Its pods need ${usedPodIps} of its ${podIps} pod IPs${waiting > 0 ? `, and ${waiting} of them cannot start` : ''}.`,
  };
};

const strandedCpu: Check = ({ pods, maxPods, usedPodIps, podIps }, node, { nodes }) => {
  const exhausted = pods >= maxPods ? 'pod slot' : usedPodIps >= (podIps ?? Infinity) ? 'pod IP' : null;
  const cpu = nodes.resources.get('cpu');
  const [free, total] = [cpu.free(node), cpu.allocatable.at(node)];
  if (exhausted === null || free <= 0 || free < STRANDED_CPU_SHARE * total) return null;
  const message = `${formatUnits('cpu', free)} of its ${formatUnits('cpu', total)} cores are free, and no new pod can use them: it has no ${exhausted} left.`;
  return { code: 'CPU_STRANDED', severity: 'WARNING', message };
};

const CHECKS = [slotsAboveAddresses, shortOfSlots, shortOfAddresses, strandedCpu];

export const podRoom: Audit = ({ cluster }, { namespace }) => {
  const machines = namespace === undefined ? cluster.nodes.all.filter(({ object }) => !isServerless(object)) : [];
  return machines.flatMap((node) => {
    const counts = podCountsOf(cluster, node);
    const { safeMaxPods: maxPods } = counts;
    const remedies =
      maxPods === null || maxPods === counts.maxPods
        ? []
        : [{ description: `Set its max pods to ${maxPods}`, changes: [{ setMaxPods: { node: node.name, maxPods } }] }];
    return CHECKS.flatMap((check) => {
      const verdict = check(counts, node, cluster);
      const isMended = (): boolean => check(podCountsOf(cluster, node), node, cluster) === null;
      return verdict === null ? [] : { ...verdict, ...aboutNode(node), mending: { remedies, isMended } };
    });
  });
};
