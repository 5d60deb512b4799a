import type { UpgradeRequest } from '../../../../src/engine/contract/upgrade.js';
import { MANAGED_UPGRADES } from '../../../../src/engine/providers/managed-upgrades.js';
import type { ManagedUpgrade } from '../../../../src/engine/providers/managed-upgrade.js';
import type { InputOf } from '../../api/ask.js';

export type Strategy = UpgradeRequest['strategy'];
export type UpgradeFields = InputOf<'upgrade'> & { nodes: string[]; strategy: Strategy };

export const STRATEGIES: Readonly<Record<Strategy, { label: string; course: string }>> = {
  IN_PLACE: { label: 'kubectl: in place', course: 'Each node is drained, upgraded and uncordoned.' },
  REPLACE: { label: 'kubectl: replace', course: 'Each node is drained and deleted, and a copy joins.' },
  EKS: { label: 'EKS: default', course: 'EKS surges in each zone, cordons all old nodes, and replaces them.' },
  EKS_MINIMAL: { label: 'EKS: minimal', course: 'EKS cordons all old nodes, and replaces them with no surge.' },
  GKE_SURGE: { label: 'GKE: surge', course: 'GKE takes one zone at a time, and forces pods out after an hour.' },
  GKE_BLUE_GREEN: {
    label: 'GKE: blue-green',
    course: 'GKE doubles the pool, drains the old nodes in batches, soaks, and deletes them.',
  },
  AKS: { label: 'AKS', course: 'AKS adds spares, drains and reimages the nodes, and drains the spares last.' },
  TKE_REINSTALL: { label: 'TKE: reinstall', course: 'TKE drains and reinstalls one node at a time.' },
  TKE_IN_PLACE: { label: 'TKE: in place', course: 'TKE restarts each kubelet in turn, and drains nothing.' },
  KARPENTER_DRIFT: {
    label: 'Karpenter: drift',
    course: "Karpenter replaces the nodes at the pace of the NodePool's budgets.",
  },
};

export const isKubectl = (strategy: Strategy): strategy is 'IN_PLACE' | 'REPLACE' =>
  strategy === 'IN_PLACE' || strategy === 'REPLACE';

/** The engine's own table says which settings a cloud has, and their defaults. */
export function cloudOf(strategy: Strategy): ManagedUpgrade | null {
  return isKubectl(strategy) || strategy === 'KARPENTER_DRIFT' ? null : MANAGED_UPGRADES[strategy];
}

/** Only the fields that the form shows for the strategy. The server refuses the others. */
export function requestOf(fields: UpgradeFields): InputOf<'upgrade'> {
  const { nodes, strategy, changes, nodeAwaySeconds, cloud: settings, timeoutSeconds, context } = fields;
  if (isKubectl(strategy)) return { ...fields, cloud: undefined };
  const cloud = cloudOf(strategy);
  if (cloud === null) return { nodes, strategy, changes };
  const timeout = cloud.ranges.timeoutSeconds && { timeoutSeconds };
  return { nodes, strategy, changes, nodeAwaySeconds, context, cloud: settings, ...timeout };
}
