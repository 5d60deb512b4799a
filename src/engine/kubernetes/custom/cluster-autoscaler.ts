import type { Typed } from '../meta.js';

export const STATUS_MAP = 'cluster-autoscaler-status';
export const PRIORITY_MAP = 'cluster-autoscaler-priority-expander';
export const CLUSTER_AUTOSCALER_IMAGE = /cluster-autoscaler(?!-operator)[^/]*$/;

/** No plain ConfigMap is a kind of a snapshot, so no code can keep one by mistake. */
export const AUTOSCALER_MAP = 'ConfigMap.cluster-autoscaler';

export interface NodeGroupStatus {
  readonly name: string;
  readonly minSize: number;
  readonly maxSize: number;
  /** How many nodes the cloud has been asked for. */
  readonly target: number;
  readonly inBackoff: boolean;
}

export interface GroupPriority {
  readonly priority: number;
  /** Regular expressions for the names of groups. */
  readonly patterns: readonly string[];
}

/** What ingest has read out of one of the two ConfigMaps. A list is absent where the text could not be understood. */
export interface AutoscalerMap extends Typed<typeof AUTOSCALER_MAP> {
  readonly nodeGroups?: readonly NodeGroupStatus[];
  readonly priorities?: readonly GroupPriority[];
}

export const MACHINE_GROUP_KINDS = [
  'MachineDeployment.cluster.x-k8s.io',
  'MachineSet.cluster.x-k8s.io',
  'MachinePool.cluster.x-k8s.io',
] as const;

/** Only the metadata is kept, whose annotations have the bounds and the size of a node. */
export type MachineGroup =
  | Typed<'MachineDeployment.cluster.x-k8s.io'>
  | Typed<'MachineSet.cluster.x-k8s.io'>
  | Typed<'MachinePool.cluster.x-k8s.io'>;

const CLUSTER_API = { group: 'cluster.x-k8s.io', version: 'v1beta2', namespaced: true } as const;

export const CLUSTER_AUTOSCALER_KINDS = {
  [AUTOSCALER_MAP]: { group: '', plural: 'configmaps', namespaced: true, names: [STATUS_MAP, PRIORITY_MAP] },
  'MachineDeployment.cluster.x-k8s.io': { ...CLUSTER_API, plural: 'machinedeployments' },
  'MachineSet.cluster.x-k8s.io': { ...CLUSTER_API, plural: 'machinesets' },
  'MachinePool.cluster.x-k8s.io': { ...CLUSTER_API, plural: 'machinepools' },
} as const;
