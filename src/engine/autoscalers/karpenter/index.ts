import type { Warning } from '../../contract/common.js';
import { KARPENTER_KINDS } from '../../kubernetes/custom/karpenter.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { Autoscaler } from '../../simulation/scaling/autoscaler.js';
import type { AutoscalerProgram } from '../program.js';
import { Config } from './config.js';
import { pinnedNodes } from './disruption/blockers.js';
import { Disruption } from './disruption/disruption.js';
import { replaceDrifted } from './disruption/drift-waves.js';
import { mostNodesLike } from './most-nodes.js';
import { Planner } from './planner.js';
import { poolLimitsOf } from './pool-limits.js';
import { provision } from './provisioning.js';
import { remediesFor } from './remedies.js';

// Karpenter, as kubernetes-sigs/karpenter v1.14 behaves. Paths in this folder's comments are that project's.

const KINDS = Object.keys(KARPENTER_KINDS) as readonly (keyof typeof KARPENTER_KINDS)[];

function autoscalerWith(config: Config): Autoscaler {
  const { batchIdle, batchMax } = config.options;
  return {
    kind: 'KARPENTER',
    name: 'Karpenter',
    get warnings(): readonly Warning[] {
      return config.warnings;
    },
    looksAt: ({ firstAt, lastAt }) => Math.min(lastAt + batchIdle, firstAt + batchMax),
    scaleUp: (fleet, pods) => provision(new Planner(fleet.plane.session, config), fleet, pods),
    remedies: ({ cluster }, pod) => remediesFor(cluster, config, pod),
    scaleDown: (session, patience) => new Disruption(new Planner(session, config), patience).run(),
    replaceDrifted: (fleet, nodes) => replaceDrifted(new Planner(fleet.plane.session, config), fleet, nodes),
    mostNodesLike: (members) => mostNodesLike(config, members),
    poolLimits: () => poolLimitsOf(config),
    pinnedNodes: ({ cluster }) => pinnedNodes(cluster, config),
  };
}

/** One for each state of its objects, and within that for each of the settings that a change can put in place. */
const configured = derived(
  () => new WeakMap<Cluster['settings'], Autoscaler>(),
  ({ objects }: Cluster) => Math.max(...KINDS.map((kind) => objects.versionOf(kind))),
);

export const karpenter: AutoscalerProgram = {
  kind: 'KARPENTER',
  isShownBy: ({ objects }) => objects.has('NodePool.karpenter.sh'),
  configuredIn(cluster) {
    const known = configured(cluster);
    const autoscaler = known.get(cluster.settings) ?? autoscalerWith(new Config(cluster));
    known.set(cluster.settings, autoscaler);
    return autoscaler;
  },
};
