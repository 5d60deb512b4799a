import { inGroupsOf } from '../../base/collections.js';
import { type CloudWave, type ManagedUpgrade, REGION_LABEL } from '../managed-upgrade.js';
import { POOL_LABEL } from './rules.js';

// From MicrosoftDocs/azure-aks-docs, articles/aks/upgrade-aks-node-pools-rolling.md and upgrade-options.md.

/** The default name of the nodes' resource group. Where a part has an underscore of its own, it cannot be read back. */
const NODE_RESOURCE_GROUP = /^MC_(?<group>[^_]+)_(?<name>[^_]+)_(?<region>[^_]+)$/;

const versionOf = (text: string | null): string | undefined => /^v?(\d+\.\d+\.\d+)/.exec(text ?? '')?.[1];

export const aksUpgrade: ManagedUpgrade = {
  title: 'AKS',
  poolLabels: [POOL_LABEL],
  defaults: { maxSurge: 1, maxUnavailable: 0, timeoutSeconds: 1800, soakSeconds: 0, whenBlocked: 'STOP' },
  ranges: { maxSurge: [0, 1000], maxUnavailable: [0, 1000], timeoutSeconds: [300, 86_400], soakSeconds: [0, 1800] },
  whenBlocked: ['STOP', 'QUARANTINE', 'FORCE'],
  failure: 'The drain timeout elapsed',
  caveat: 'AKS does not define its order, nor the zones of its surge nodes.',

  /** `maxUnavailable` counts only where there is no surge. A reimaged node is the spare of the next wave. */
  waves({ nodes, copyOf }, { maxSurge, maxUnavailable, soakSeconds, whenBlocked }) {
    const surge = nodes.slice(0, maxSurge).map((node) => copyOf(node, 'surge'));
    const removal = whenBlocked === 'FORCE' ? 'DELETION' : undefined;
    const waves = inGroupsOf(nodes, maxSurge || maxUnavailable).map((group, i): CloudWave => ({
      ...(i === 0 && { surge }),
      steps: group.map((node) => ({ node, successor: node })),
      removal,
      pauseSeconds: soakSeconds,
    }));
    const shrinking: CloudWave = { steps: surge.map((node) => ({ node, successor: null })), removal };
    return surge.length === 0 ? waves : [...waves, shrinking];
  },

  call({ pool, labels, kubeletVersions, controlPlaneVersion }, settings) {
    const { group, name, region } =
      NODE_RESOURCE_GROUP.exec(labels['kubernetes.azure.com/cluster'] ?? '')?.groups ?? {};
    if (group === undefined || name === undefined || region !== labels[REGION_LABEL]) {
      return "The name of the nodes' resource group does not tell the AKS cluster's own name and group.";
    }
    if (settings.whenBlocked === 'FORCE') return 'AKS is forced for the whole cluster and until a date of your choice.';
    const version = versionOf(controlPlaneVersion);
    if (version === undefined) return "The snapshot does not show the control plane's version, to which the pool goes.";
    const target = [`--resource-group=${group}`, `--cluster-name=${name}`, `--name=${pool}`];
    const flags = [
      `--max-surge=${settings.maxSurge}`,
      `--max-unavailable=${settings.maxSurge > 0 ? 0 : settings.maxUnavailable}`,
      `--drain-timeout=${Math.ceil(settings.timeoutSeconds / 60)}`,
      `--node-soak-duration=${Math.ceil(settings.soakSeconds / 60)}`,
      `--undrainable-node-behavior=${settings.whenBlocked === 'QUARANTINE' ? 'Cordon' : 'Schedule'}`,
    ];
    const isCurrent = kubeletVersions.every((it) => versionOf(it) === version);
    return [
      ['az', 'aks', 'nodepool', 'update', ...target, ...flags],
      [
        'az',
        'aks',
        'nodepool',
        'upgrade',
        ...target,
        isCurrent ? '--node-image-only' : `--kubernetes-version=${version}`,
      ],
    ];
  },
};
