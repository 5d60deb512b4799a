import { groupBy, inGroupsOf } from '../../base/collections.js';
import type { UpgradeSettings } from '../../contract/upgrade.js';
import type { ClusterNode } from '../../model/node.js';
import { type CloudWave, type ManagedUpgrade, REGION_LABEL, type UpgradedPool } from '../managed-upgrade.js';
import { zoneOf } from '../node-facts.js';
import { NODE_GROUP_LABEL } from './labels.js';

// From "Understand each phase of node updates" in the Amazon EKS User Guide.

const SURGE_PER_ZONE = 2;
/** For load balancers to let go of a drained node. */
const PAUSE_SECONDS = 60;
const CLUSTER_ARN = /^arn:aws[\w-]*:eks:(?<region>[\w-]+):\d+:cluster\/(?<name>[\w-]+)$/;

const COMMON = {
  poolLabels: [NODE_GROUP_LABEL],
  defaults: { maxSurge: 0, maxUnavailable: 1, timeoutSeconds: 900, soakSeconds: 0, whenBlocked: 'STOP' },
  ranges: { maxUnavailable: [1, 100] },
  whenBlocked: ['STOP', 'FORCE'],
  failure: 'PodEvictionFailure',
} as const;

/** All old nodes are cordoned at the start. The group's desired size stays, so each that is terminated is replaced. */
function replacing({ nodes, copyOf }: UpgradedPool, settings: UpgradeSettings, surge: ClusterNode[]): CloudWave[] {
  return inGroupsOf(nodes, settings.maxUnavailable).map((group, i) => ({
    ...(i === 0 && { surge, cordons: nodes }),
    steps: group.map((node) => ({ node, successor: copyOf(node, 'new') })),
    pauseSeconds: PAUSE_SECONDS,
  }));
}

/** The zones take turns: with two of them and maxUnavailable 5, they get three and two. */
function surgeOf({ nodes, copyOf }: UpgradedPool, { maxUnavailable }: UpgradeSettings): ClusterNode[] {
  const models = [...groupBy(nodes, ({ object }) => zoneOf(object)).values()].flatMap((zone) => zone.slice(0, 1));
  const count = Math.max(SURGE_PER_ZONE * models.length, maxUnavailable);
  return Array.from({ length: count }, (_, i) => {
    const model = models[i % models.length];
    return model ? [copyOf(model, `surge-${Math.floor(i / models.length) + 1}`)] : [];
  }).flat();
}

function callWith(updateStrategy: string): ManagedUpgrade['call'] {
  return ({ pool, labels, context, isLast }, { maxUnavailable, whenBlocked }) => {
    const { name = labels['alpha.eksctl.io/cluster-name'], region = labels[REGION_LABEL] } =
      CLUSTER_ARN.exec(context ?? '')?.groups ?? {};
    if (name === undefined || region === undefined) {
      return "The snapshot does not show the EKS cluster's name and region. Give its ARN as the context.";
    }
    if (!isLast) return "EKS's call returns before the update ends. Ask for one node group at a time.";
    const group = [`--region=${region}`, `--cluster-name=${name}`, `--nodegroup-name=${pool}`];
    const config = `--update-config=maxUnavailable=${maxUnavailable},updateStrategy=${updateStrategy}`;
    return [
      ['aws', 'eks', 'update-nodegroup-config', ...group, config],
      ['aws', 'eks', 'wait', 'nodegroup-active', ...group],
      ['aws', 'eks', 'update-nodegroup-version', ...group, ...(whenBlocked === 'FORCE' ? ['--force'] : [])],
    ];
  };
}

export const eksUpgrade: ManagedUpgrade = {
  ...COMMON,
  title: 'EKS',
  caveat: 'EKS takes the nodes in a random order, and may surge by fewer than two nodes in each zone.',
  waves(pool, settings) {
    const surge = surgeOf(pool, settings);
    // Auto Scaling shrinks the group again, and no budget stops that.
    const shrinking = surge.map((node): CloudWave => ({ steps: [{ node, successor: null }], whenBlocked: 'FORCE' }));
    return [...replacing(pool, settings, surge), ...shrinking];
  },
  call: callWith('DEFAULT'),
};

export const eksMinimalUpgrade: ManagedUpgrade = {
  ...COMMON,
  title: "EKS's minimal strategy",
  caveat: 'EKS takes the nodes in a random order.',
  waves: (pool, settings) => replacing(pool, settings, []),
  call: callWith('MINIMAL'),
};
