// Mirrors cluster-autoscaler/cloudprovider/clusterapi/: clusterapi_utils.go and clusterapi_unstructured.go.
import { parseQuantity } from '../../base/quantity.js';
import { MACHINE_GROUP_KINDS, type MachineGroup } from '../../kubernetes/custom/cluster-autoscaler.js';
import { type Labels, type NodeObject, plainKind, type Taint } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { Warnings } from '../../model/warnings.js';
import { ARCH_LABEL, type Blueprint, OS_LABEL } from '../../providers/index.js';

const BOUND = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-';
const CAPACITY = 'capacity.cluster-autoscaler.kubernetes.io/';
const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'] as const;

export interface MachineGroupSpec {
  readonly id: string;
  readonly min: number;
  readonly max: number;
  /** What its annotations say of a node; null if they lack its CPU or memory. */
  readonly blueprint: Blueprint | null;
}

export function machineGroupsIn({ objects }: Cluster): MachineGroup[] {
  return MACHINE_GROUP_KINDS.flatMap((kind) => objects.listEverywhere(kind)).filter(
    // A MachineDeployment hands its annotations down to its MachineSets.
    ({ metadata }) =>
      metadata.annotations?.[`${BOUND}max-size`] !== undefined &&
      !metadata.ownerReferences?.some(({ kind }) => kind === 'MachineDeployment'),
  );
}

export function specOf({ kind, metadata }: MachineGroup, warnings: Warnings): MachineGroupSpec | null {
  const { name, namespace = '', annotations = {} } = metadata;
  const id = `${plainKind(kind)}/${namespace}/${name}`;
  const complain = (problem: string): null => {
    warnings.add('NODE_GROUP_NOT_UNDERSTOOD', id, `${id} ${problem}.`);
    return null;
  };
  const [min = NaN, max = NaN] = ['min-size', 'max-size']
    .map((bound) => annotations[BOUND + bound] ?? '')
    .map((text) => (/^\d+$/.test(text) ? Number(text) : NaN));
  if (!(min <= max)) return complain(`needs whole numbers in ${BOUND}min-size and max-size, so it is not autoscaled`);
  return { id, min, max, blueprint: blueprintIn(annotations, complain) };
}

function blueprintIn(annotations: Labels, complain: (problem: string) => null): Blueprint | null {
  const stated = (key: string): string | undefined => annotations[CAPACITY + key];
  if (stated('cpu') === undefined || stated('memory') === undefined) return null;
  const keys = {
    cpu: 'cpu',
    memory: 'memory',
    pods: 'maxPods',
    'ephemeral-storage': 'ephemeral-disk',
    [stated('gpu-type') ?? 'nvidia.com/gpu']: 'gpu-count',
  };
  const capacity: Record<string, string> = { pods: '110' };
  for (const [resource, key] of Object.entries(keys)) {
    const amount = stated(key);
    if (amount === undefined) continue;
    if ((parseQuantity(amount) ?? -1n) < 0n) return complain(`has no quantity in ${CAPACITY}${key}`);
    capacity[resource] = amount;
  }
  const items = (key: string): string[] => stated(key)?.split(',').filter(Boolean) ?? [];
  const taints = items('taints').flatMap(taintIn);
  if (taints.length < items('taints').length) return complain(`needs key=value:Effect in ${CAPACITY}taints`);
  const labels = items('labels').map((item) => [item.split('=')[0] ?? '', item.split('=')[1] ?? ''] as const);
  return {
    labels: { [OS_LABEL]: 'linux', [ARCH_LABEL]: 'amd64', ...Object.fromEntries(labels) },
    taints,
    capacity,
    allocatable: capacity,
  };
}

function taintIn(text: string): Taint[] {
  const [, key, value, given] = /^([^=:]+)(?:=([^:]*))?:(\w+)$/.exec(text.trim()) ?? [];
  const effect = EFFECTS.find((known) => known === given);
  return key === undefined || effect === undefined ? [] : [{ key, value, effect }];
}

/** A node names its MachineSet or MachinePool, and a MachineDeployment's sets have its name and one more word. */
export function isMachineOf(id: string, { metadata: { annotations = {} } }: NodeObject): boolean {
  const [kind, , name] = id.split('/');
  const owner = annotations['cluster.x-k8s.io/owner-name'];
  if (owner === undefined) return false;
  if (kind === 'MachineDeployment') return owner.slice(0, owner.lastIndexOf('-')) === name;
  return kind === annotations['cluster.x-k8s.io/owner-kind'] && owner === name;
}
