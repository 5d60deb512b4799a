import type { NodeObject } from '../kubernetes/index.js';
import type { Pod } from '../model/pod.js';
import { bareBlueprint, blueprintOfNode, nodeFrom } from './blueprint.js';
import type { PodMachines } from './provider.js';
import { ALL_PROVIDERS } from './registry.js';

export function podMachinesFor(schedulerName: string | undefined): PodMachines | undefined {
  if (schedulerName === undefined) return undefined;
  return ALL_PROVIDERS.find(({ podMachines }) => podMachines?.schedulerName === schedulerName)?.podMachines;
}

/** The node that the service makes for one pod. `models` are the cluster's serverless nodes. */
export function nodeForPod(service: PodMachines, { serial }: Pod, models: readonly NodeObject[]): NodeObject {
  const model = models[serial % models.length];
  const blueprint = model ? blueprintOfNode(model) : bareBlueprint(undefined);
  const capacity = { ...blueprint.capacity, ...service.largest, pods: '1' };
  return nodeFrom(`${service.name}-new-${serial}`, { ...blueprint, capacity, allocatable: capacity });
}
