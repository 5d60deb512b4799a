import { getOrCreate } from '../../base/collections.js';
import type { ClusterSettings } from '../../contract/settings.js';
import { AUTOSCALER_MAP, MACHINE_GROUP_KINDS, STATUS_MAP } from '../../kubernetes/custom/cluster-autoscaler.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { Autoscaler } from '../../simulation/scaling/autoscaler.js';
import type { AutoscalerProgram } from '../program.js';
import { type Configuration, configurationOf } from './configuration.js';
import { autoscalerMap } from './declared-groups.js';
import type { NodeGroup } from './node-groups.js';
import { PROGRAM } from './options.js';
import { pinnedNodes } from './pinned-nodes.js';
import { ScaleDown } from './scale-down.js';
import { scaleUpRemedies } from './scale-up-remedies.js';
import { scaleUp } from './scale-up.js';

/** The program lets the oldest pod wait this long, in case more are coming. */
const POD_AGE = 2000;

const configured = derived(
  () => new WeakMap<ClusterSettings, Autoscaler & Configuration>(),
  ({ objects }: Cluster) =>
    MACHINE_GROUP_KINDS.reduce((sum, kind) => sum + objects.versionOf(kind), objects.versionOf(AUTOSCALER_MAP)),
);

function autoscalerOf(cluster: Cluster): Autoscaler & Configuration {
  return getOrCreate(configured(cluster), cluster.settings, (): Autoscaler & Configuration => {
    const config = configurationOf(cluster);
    const { scanInterval, newPodDelay } = config.options;
    return {
      ...config,
      kind: 'CLUSTER_AUTOSCALER',
      name: PROGRAM,
      // Where its scan stands is not known, so a pod is taken to have just missed one.
      looksAt: ({ firstAt }) => firstAt + Math.max(scanInterval, POD_AGE, newPodDelay),
      scaleUp: (fleet, pods) => scaleUp(config, fleet, pods),
      remedies: (session, pod) => scaleUpRemedies(session, config, pod),
      scaleDown: (session) => new ScaleDown(session, config).run(),
      mostNodesLike: (members) => config.groups.mostNodesLike(members),
      pinnedNodes: () => pinnedNodes(cluster, config),
    };
  });
}

export function nodeGroupsIn(cluster: Cluster): readonly NodeGroup[] {
  return autoscalerOf(cluster).groups.all;
}

export const clusterAutoscaler: AutoscalerProgram = {
  kind: 'CLUSTER_AUTOSCALER',
  isShownBy: (cluster) => autoscalerMap(cluster, STATUS_MAP) !== undefined,
  configuredIn: autoscalerOf,
};
