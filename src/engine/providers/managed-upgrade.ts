import type { UpgradeSettings, WhenBlocked } from '../contract/upgrade.js';
import type { Labels } from '../kubernetes/index.js';
import type { ClusterNode } from '../model/node.js';

/** How a cloud upgrades one pool by itself. All of it is from the vendors' documentation, and none was run. */
export interface ManagedUpgrade {
  readonly title: string;
  /** The labels by which a node shows that it is in one of the cloud's pools. */
  readonly poolLabels: readonly string[];
  readonly defaults: UpgradeSettings;
  /** The numbers that the cloud lets one set, each with its least and its most. */
  readonly ranges: Readonly<Partial<Record<Exclude<keyof UpgradeSettings, 'whenBlocked'>, readonly [number, number]>>>;
  readonly whenBlocked: readonly WhenBlocked[];
  /** What the cloud says when it gives up on a node. */
  readonly failure?: string;
  /** Where the real upgrade may differ. */
  readonly caveat: string;
  waves(pool: UpgradedPool, settings: UpgradeSettings): CloudWave[];
  /** The words of each command that starts it, or why they cannot be written. */
  call(target: CallTarget, settings: UpgradeSettings): readonly (readonly string[])[] | string;
}

export interface UpgradedPool {
  /** In the order in which to take them. */
  readonly nodes: readonly ClusterNode[];
  /** Makes a node like this one and named after it, which stays out of sight until a wave has it join. */
  readonly copyOf: (node: ClusterNode, suffix: string) => ClusterNode;
}

export interface CloudStep {
  readonly node: ClusterNode;
  /** What takes its place: the node itself with a new image, a new one, or nothing. */
  readonly successor: ClusterNode | null;
}

/** In the order in which it happens. */
export interface CloudWave {
  readonly waitSeconds?: number;
  /** These join before anything is drained, unless `surgesMeanwhile`. */
  readonly surge?: readonly ClusterNode[];
  readonly surgesMeanwhile?: boolean;
  /** Beside those that it drains. */
  readonly cordons?: readonly ClusterNode[];
  /** It refuses a node that has all the pods of a workload. */
  readonly sparesLastReplicas?: boolean;
  readonly steps: readonly CloudStep[];
  /** How pods are taken off; by eviction unless this says otherwise. */
  readonly removal?: 'DELETION' | 'NONE';
  /** In place of the settings' own. */
  readonly whenBlocked?: WhenBlocked;
  /** The nodes stay, cordoned and with whatever pods could not be evicted, for a later wave. */
  readonly keepsNodes?: boolean;
  /** Between a node's drain and its end. */
  readonly pauseSeconds?: number;
}

export interface CallTarget {
  readonly pool: string;
  /** Those of one of its nodes. */
  readonly labels: Labels;
  readonly kubeletVersions: readonly string[];
  readonly controlPlaneVersion: string | null;
  /** The kubeconfig context, in which some clouds spell out the cluster's name. */
  readonly context: string | undefined;
  /** Whether no other pool's call has to wait for this one. */
  readonly isLast: boolean;
}

export const REGION_LABEL = 'topology.kubernetes.io/region';
