import { AUTOSCALER_MAP, type AutoscalerMap, STATUS_MAP } from '../../kubernetes/custom/cluster-autoscaler.js';
import type { Cluster } from '../../model/cluster.js';
import type { Warnings } from '../../model/warnings.js';
import type { Blueprint } from '../../providers/index.js';
import { machineGroupsIn, specOf } from './cluster-api.js';
import type { Options } from './options.js';

/** A node group as the program knows it, which is without its nodes. */
export interface DeclaredGroup {
  /** The cloud's name for it. */
  readonly id: string;
  readonly min: number;
  readonly max: number;
  /** How many nodes it should have, where the status says. */
  readonly target?: number;
  readonly inBackoff?: boolean;
  readonly blueprint?: Blueprint | null;
}

/** The program may run in any namespace, and most often does in kube-system. */
export function autoscalerMap({ objects }: Cluster, name: string): AutoscalerMap | undefined {
  const usual = objects.get(AUTOSCALER_MAP, name, 'kube-system');
  return usual ?? objects.listEverywhere(AUTOSCALER_MAP).find(({ metadata }) => metadata.name === name);
}

/** The status only repeats what the flags and annotations say, so those win: a question may have changed them. */
export function declaredGroups(cluster: Cluster, options: Options, warnings: Warnings): DeclaredGroup[] {
  const status = autoscalerMap(cluster, STATUS_MAP);
  if (status && !status.nodeGroups) {
    const message = `The ConfigMap ${STATUS_MAP} is in neither of its known formats, so its node groups are left out.`;
    warnings.add('NODE_GROUP_NOT_UNDERSTOOD', STATUS_MAP, message);
  }
  const reported = (status?.nodeGroups ?? []).map(({ name, minSize, maxSize, target, inBackoff }) => ({
    id: name,
    min: minSize,
    max: maxSize,
    target,
    inBackoff,
  }));
  const machines = machineGroupsIn(cluster).flatMap((object) => specOf(object, warnings) ?? []);
  const groups = new Map<string, DeclaredGroup>();
  for (const group of [...reported, ...machines, ...options.nodes]) {
    groups.set(group.id, { ...groups.get(group.id), ...group });
  }
  return [...groups.values()];
}
