import type {
  CloudStrategy,
  UpgradeRequest,
  UpgradeSettings,
  WhenBlocked,
} from '../../../../src/engine/contract/upgrade.js';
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

export interface CloudSettings {
  /** The numbers that can be set, each with its default. */
  numbers: Partial<Omit<UpgradeSettings, 'whenBlocked'>>;
  /** The default first. */
  endings: readonly [WhenBlocked, ...WhenBlocked[]];
}

const EKS: CloudSettings = { numbers: { maxUnavailable: 1 }, endings: ['STOP', 'FORCE'] };
const TKE: CloudSettings = { numbers: {}, endings: ['STOP'] };

/** A test holds this to the providers' own tables, which would bring most of the engine into the bundle. */
export const CLOUDS: Readonly<Record<CloudStrategy, CloudSettings>> = {
  EKS,
  EKS_MINIMAL: EKS,
  GKE_SURGE: { numbers: { maxSurge: 1, maxUnavailable: 0 }, endings: ['FORCE'] },
  GKE_BLUE_GREEN: { numbers: { maxUnavailable: 1, soakSeconds: 3600 }, endings: ['FORCE'] },
  AKS: {
    numbers: { maxSurge: 1, maxUnavailable: 0, timeoutSeconds: 1800, soakSeconds: 0 },
    endings: ['STOP', 'QUARANTINE', 'FORCE'],
  },
  TKE_REINSTALL: TKE,
  TKE_IN_PLACE: TKE,
};

export function cloudOf(strategy: Strategy): CloudSettings | null {
  return isKubectl(strategy) || strategy === 'KARPENTER_DRIFT' ? null : CLOUDS[strategy];
}

/** Only the fields that the form shows for the strategy. The server refuses the others. */
export function requestOf(fields: UpgradeFields): InputOf<'upgrade'> {
  const { nodes, strategy, changes, nodeAwaySeconds, cloud: settings, timeoutSeconds, context } = fields;
  if (isKubectl(strategy)) return { ...fields, cloud: undefined };
  const cloud = cloudOf(strategy);
  if (cloud === null) return { nodes, strategy, changes };
  const timeout = 'timeoutSeconds' in cloud.numbers && { timeoutSeconds };
  return { nodes, strategy, changes, nodeAwaySeconds, context, cloud: settings, ...timeout };
}
