import type { ManagedUpgrade } from '../managed-upgrade.js';

// From "Upgrading a Cluster" in TKE's documentation, and the API's UpgradeClusterInstances.

const COMMON = {
  // TKE upgrades any list of machines, in a pool or not.
  poolLabels: [],
  defaults: { maxSurge: 0, maxUnavailable: 1, timeoutSeconds: 0, soakSeconds: 0, whenBlocked: 'STOP' },
  ranges: {},
  whenBlocked: ['STOP'],
} as const;

export const tkeReinstallUpgrade: ManagedUpgrade = {
  ...COMMON,
  title: "TKE's reinstall",
  caveat:
    'TKE documents no timeout and no rule for budgets: evictions are taken to respect them, and to be retried for ever. ' +
    'Its check of MaxNotReadyPercent is not modelled.',
  waves: ({ nodes }) => nodes.map((node) => ({ sparesLastReplicas: true, steps: [{ node, successor: node }] })),
  call: () =>
    "TKE's UpgradeClusterInstances needs the cluster's ID and the machines' login settings, which no snapshot shows.",
};

export const tkeInPlaceUpgrade: ManagedUpgrade = {
  ...COMMON,
  title: "TKE's upgrade in place",
  caveat:
    'TKE restarts only the kubelet and kube-proxy. Containers are taken to run on, which some new kubelets do not allow.',
  waves: ({ nodes }) => nodes.map((node) => ({ removal: 'NONE', steps: [{ node, successor: node }] })),
  call: () => "TKE's UpgradeClusterInstances needs the cluster's ID, which no snapshot shows.",
};
