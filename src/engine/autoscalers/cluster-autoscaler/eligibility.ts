// What keeps a node before its pods are looked at. Mirrors, in cluster-autoscaler/:
// processors/nodes/pre_filtering_processor.go, core/scaledown/eligibility/eligibility.go and simulator/utilization/info.go.
import { counted, number } from '../../base/words.js';
import type { Fix } from '../../contract/common.js';
import { annotationOf } from '../../model/annotations.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import { type Census, machineOf } from './census.js';
import { ANNOTATION_PREFIX, fixBy, withFlag } from './fixes.js';
import { isUp } from './health.js';
import type { NodeGroup } from './node-groups.js';
import type { Options, ScaleDownOptions } from './options.js';
import { flagOf, GPU } from './totals.js';

const DISABLED = `${ANNOTATION_PREFIX}scale-down-disabled`;
/** Nobody would raise the threshold further, since no node would then have room for a burst. */
const HIGHEST_SUGGESTED = 0.8;

export const keep = (reason: string, message: string, ...remedies: Fix[]): Fate => ({
  action: 'KEEP',
  reason,
  message,
  remedies,
});

export function isDaemonPod(cluster: Cluster, pod: Pod): boolean {
  const isMarked = annotationOf(cluster, pod, `${ANNOTATION_PREFIX}daemonset-pod`) === 'true';
  return isMarked || pod.controller.type.kind === 'DaemonSet';
}

export function keptByMinimum({ name, min }: NodeGroup, size: number): Fate | null {
  if (size > min) return null;
  const lowered = [...new Set([Math.max(0, size - 1), 0])].map((minNodes) =>
    fixBy(`Lower the minimum of ${name} from ${min} to ${minNodes}.`, { setPoolBounds: { pool: name, minNodes } }),
  );
  return keep('NodeGroupMinSizeReached', `${name} has ${counted(size, 'node')}, and its minimum is ${min}`, ...lowered);
}

export function keptByTotals(census: Census, node: ClusterNode, { totals }: Options): Fate | null {
  for (const total of totals) {
    const amount = total.min === 0 ? 0 : total.amountIn(machineOf(node));
    const left = census.amountOf(total) - amount;
    if (amount === 0 || left >= total.min) continue;
    const message = `Without it the cluster would be below the minimum of ${flagOf(total)}`;
    const lowered = withFlag(flagOf({ ...total, min: Math.max(0, Math.floor(left)) }));
    return keep('MinimalResourceLimitExceeded', message, lowered);
  }
  return null;
}

export function keptByAnnotation(cluster: Cluster, node: ClusterNode): Fate | null {
  if (annotationOf(cluster, node, DISABLED) !== 'true') return null;
  const remedy = fixBy(`Remove the annotation ${DISABLED} from ${node.name}.`, {
    annotate: { node: node.name, remove: [DISABLED] },
  });
  return keep('ScaleDownDisabledAnnotation', `The node has the annotation ${DISABLED}`, remedy);
}

export function keptByState(cluster: Cluster, node: ClusterNode, options: ScaleDownOptions): Fate | null {
  if (!options.removesUnready && !isUp(node)) {
    return keep('ScaleDownUnreadyDisabled', 'The node is not Ready', withFlag('--scale-down-unready-enabled=true'));
  }
  const hasGpus = cluster.nodes.resources.get(GPU).allocatable.at(node) > 0;
  const threshold = hasGpus ? options.gpuThreshold : options.threshold;
  const { resource, share } = (hasGpus ? [GPU] : ['memory', 'cpu'])
    .map((name) => ({ resource: name, share: utilization(cluster, node, name, options) }))
    .reduce((most, next) => (next.share > most.share ? next : most));
  if (share < threshold || (share === threshold && options.includesThreshold)) return null;

  const percent = (ratio: number): string => `${number(Math.round(ratio * 1000) / 10)}%`;
  const message = `${percent(share)} of its ${resource} is requested, and the threshold is ${percent(threshold)}`;
  const higher = (Math.floor(share * 20) + 1) / 20;
  const flag = `--scale-down-${hasGpus ? 'gpu-' : ''}utilization-threshold=${higher}`;
  return keep('NotUnderutilized', message, ...(higher <= HIGHEST_SUGGESTED ? [withFlag(flag)] : []));
}

/** What ignored pods request is taken out of the allocatable amount too. */
function utilization(cluster: Cluster, node: ClusterNode, name: string, options: ScaleDownOptions): number {
  const { ignoresDaemonSets, ignoresMirrorPods } = options;
  const isIgnored = (pod: Pod): boolean =>
    (ignoresDaemonSets && isDaemonPod(cluster, pod)) || (ignoresMirrorPods && pod.notes?.mirror === true);
  const ignored = node.pods.reduce((sum, pod) => sum + (isIgnored(pod) ? pod.shape.request(name) : 0), 0);
  const { requested, allocatable } = cluster.nodes.resources.get(name);
  const used = requested.at(node) - ignored;
  return used === 0 ? 0 : used / Math.max(1, allocatable.at(node) - ignored);
}
