// The flags and their defaults. Mirrors cluster-autoscaler/config/flags/flags.go.
import { listed } from '../../base/words.js';
import { CLUSTER_AUTOSCALER_IMAGE } from '../../kubernetes/custom/cluster-autoscaler.js';
import type { Cluster } from '../../model/cluster.js';
import type { Warnings } from '../../model/warnings.js';
import { scalingGroupRules } from '../../providers/index.js';
import { invocationOf } from '../controller-flags.js';
import { Flags } from '../flags.js';
import { parseRange, type Range, type Total, totalsOf } from './totals.js';

export const PROGRAM = 'cluster-autoscaler';
const SECOND = 1000;
const MINUTE = 60 * SECOND;

const EXPANDERS = ['random', 'least-waste', 'least-nodes', 'most-pods', 'priority'] as const;
export type ExpanderName = (typeof EXPANDERS)[number];

/** They bear on logs, clients, retries or where the groups are found, and not on which nodes come and go. */
const HARMLESS = new RegExp(
  '^(v|vmodule|address|namespace|regional|profiling|user-agent|kubernetes|kubeconfig|estimator|cluster-name' +
    '|(also)?log.*|stderrthreshold|leader-elect.*|cloud-.*|clusterapi-.*|kube-(api|client)-.*|aws-.*|gce-.*' +
    '|node-group-auto-discovery|write-status-configmap|status-config-map-name|record-duplicated-events|emit-.*' +
    '|debugging-.*|max-(inactivity|failing-time|node-provision-time|bulk-soft-taint-.*)|.*-backoff-.*' +
    '|scale-down-(delay-after-(delete|failure)|delay-type-local|.*candidates-.*)|unremovable-node-recheck-timeout' +
    '|cordon-node-before-terminating|daemonset-eviction-.*|frequent-loops-enabled|node-delet.*)$',
);

/** Times are in milliseconds. */
export interface Options {
  readonly nodes: readonly (Range & { readonly id: string })[];
  readonly scanInterval: number;
  readonly newPodDelay: number;
  readonly priorityCutoff: number;
  readonly expanders: readonly ExpanderName[];
  readonly maxNodesTotal: number;
  readonly maxNodesPerScaleUp: number;
  readonly totals: readonly Total[];
  readonly okUnreadyCount: number;
  readonly maxUnreadyPercentage: number;
  readonly forcesDaemonSets: boolean;
  readonly enforcesMinimum: boolean;
  readonly ignoredTaints: readonly string[];
  /** Null where it is off. */
  readonly balancing: Balancing | null;
  readonly scaleDown: ScaleDownOptions;
}

export interface Balancing {
  readonly onlyLabels: readonly string[];
  readonly ignoredLabels: readonly string[];
  readonly memoryRatio: number;
  readonly allocatableRatio: number;
  readonly freeRatio: number;
}

export interface ScaleDownOptions {
  readonly isEnabled: boolean;
  readonly removesUnready: boolean;
  readonly threshold: number;
  readonly gpuThreshold: number;
  /** Whether a node that is exactly at the threshold may go. */
  readonly includesThreshold: boolean;
  readonly ignoresDaemonSets: boolean;
  readonly ignoresMirrorPods: boolean;
  readonly skipsSystemPods: boolean;
  readonly skipsLocalStorage: boolean;
  readonly skipsCustomControllers: boolean;
  readonly minReplicas: number;
  /** The age from which a kube-system pod with no budget may be evicted. */
  readonly systemPodTimeout: number;
  readonly unneededTime: number;
  readonly unreadyTime: number;
  readonly delayAfterAdd: number;
  readonly maxGraceSeconds: number;
  readonly drainParallelism: number;
  readonly parallelism: number;
}

export function readOptions(cluster: Cluster, warnings: Warnings): Options {
  const { managedFlags = [], differingLabels = [], gpuLabel } = scalingGroupRules(cluster.snapshotNodes);
  const invocation = invocationOf(cluster, CLUSTER_AUTOSCALER_IMAGE);
  // Each release is made for the Kubernetes of the same number.
  const minor = Number.isFinite(invocation.minor) ? invocation.minor : cluster.version.minor;
  const flags = new Flags(PROGRAM, [...(invocation.isInCluster ? [] : managedFlags), ...invocation.flags], warnings);
  const options: Options = {
    nodes: flags.all('nodes').flatMap((text) => groupIn(text, flags)),
    scanInterval: flags.duration('scan-interval', 10 * SECOND),
    newPodDelay: flags.duration('new-pod-scale-up-delay', 0),
    priorityCutoff: flags.number('expendable-pods-priority-cutoff', -10),
    expanders: expandersOf(flags, minor >= 33 ? 'least-waste' : 'random'),
    maxNodesTotal: count(flags, 'max-nodes-total', 0) || Infinity,
    maxNodesPerScaleUp: count(flags, 'max-nodes-per-scaleup', 1000) || Infinity,
    totals: totalsOf(flags, gpuLabel),
    okUnreadyCount: count(flags, 'ok-total-unready-count', 3),
    maxUnreadyPercentage: flags.number('max-total-unready-percentage', 45),
    forcesDaemonSets: flags.boolean('force-ds', false),
    enforcesMinimum: flags.boolean('enforce-node-group-min-size', false),
    ignoredTaints: ['ignore-taint', 'startup-taint', 'status-taint'].flatMap((name) => flags.all(name)),
    balancing: balancingOf(flags, differingLabels),
    scaleDown: scaleDownOf(flags, minor, invocation.patch),
  };
  if (!flags.boolean('scale-up-from-zero', true)) flags.warn('--scale-up-from-zero', 'is only modelled as true');
  flags.warnOfUnread((name) => HARMLESS.test(name));
  return options;
}

function count(flags: Flags, name: string, fallback: number): number {
  return flags.value(name, fallback, 'a whole number', (text) => (/^\d+$/.test(text) ? Number(text) : null));
}

function groupIn(text: string, flags: Flags): Options['nodes'] {
  const [, bounds = '', id] = /^(\d+:\d+):(.+)$/.exec(text) ?? [];
  const range = parseRange(bounds);
  if (range !== null && id !== undefined) return [{ id, ...range }];
  flags.warn(`--nodes=${text}`, 'is not MIN:MAX:NAME, and is left out');
  return [];
}

function expandersOf(flags: Flags, fallback: ExpanderName): ExpanderName[] {
  const names = flags.all('expander').at(-1)?.split(',') ?? [fallback];
  const known = names.flatMap((name) => EXPANDERS.find((expander) => expander === name) ?? []);
  const others = names.filter((name) => !known.some((expander) => expander === name)).map((name) => `"${name}"`);
  if (others.length > 0) {
    const modelled = listed(EXPANDERS, Infinity);
    flags.warn('--expander', `names ${listed(others, 3)}, which is left out: only ${modelled} are modelled`);
  }
  return known;
}

function balancingOf(flags: Flags, differingLabels: readonly string[]): Balancing | null {
  const balancing = {
    onlyLabels: flags.all('balancing-label'),
    ignoredLabels: [...differingLabels, ...flags.all('balancing-ignore-label')],
    memoryRatio: flags.number('memory-difference-ratio', 0.015),
    allocatableRatio: flags.number('max-allocatable-difference-ratio', 0.05),
    freeRatio: flags.number('max-free-difference-ratio', 0.05),
  };
  return flags.boolean('balance-similar-node-groups', false) ? balancing : null;
}

function scaleDownOf(flags: Flags, minor: number, patch: number): ScaleDownOptions {
  return {
    isEnabled: flags.boolean('scale-down-enabled', true),
    removesUnready: flags.boolean('scale-down-unready-enabled', true),
    threshold: flags.number('scale-down-utilization-threshold', 0.5),
    gpuThreshold: flags.number('scale-down-gpu-utilization-threshold', 0.5),
    includesThreshold: minor >= 35 || (minor === 34 && patch >= 3) || (minor === 33 && patch >= 4),
    ignoresDaemonSets: flags.boolean('ignore-daemonsets-utilization', false),
    ignoresMirrorPods: flags.boolean('ignore-mirror-pods-utilization', false),
    skipsSystemPods: flags.boolean('skip-nodes-with-system-pods', true),
    skipsLocalStorage: flags.boolean('skip-nodes-with-local-storage', true),
    skipsCustomControllers: flags.boolean('skip-nodes-with-custom-controller-pods', true),
    minReplicas: count(flags, 'min-replica-count', 0),
    // The program spells it so.
    systemPodTimeout: flags.duration('blocking-system-pod-distruption-timeout', minor >= 33 ? 60 * MINUTE : Infinity),
    unneededTime: flags.duration('scale-down-unneeded-time', 10 * MINUTE),
    unreadyTime: flags.duration('scale-down-unready-time', 20 * MINUTE),
    delayAfterAdd: flags.duration('scale-down-delay-after-add', 10 * MINUTE),
    maxGraceSeconds: count(flags, 'max-graceful-termination-sec', 600),
    drainParallelism: count(flags, 'max-drain-parallelism', 1) || 1,
    parallelism: count(flags, 'max-scale-down-parallelism', count(flags, 'max-empty-bulk-delete', 10)) || 1,
  };
}
