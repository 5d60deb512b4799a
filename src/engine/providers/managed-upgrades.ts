import type { CloudStrategy } from '../contract/upgrade.js';
import { aksUpgrade } from './aks/upgrade.js';
import { eksMinimalUpgrade, eksUpgrade } from './eks/upgrade.js';
import { gkeBlueGreenUpgrade, gkeSurgeUpgrade } from './gke/upgrade.js';
import type { ManagedUpgrade } from './managed-upgrade.js';
import { tkeInPlaceUpgrade, tkeReinstallUpgrade } from './tke/upgrade.js';

export const MANAGED_UPGRADES: Readonly<Record<CloudStrategy, ManagedUpgrade>> = {
  EKS: eksUpgrade,
  EKS_MINIMAL: eksMinimalUpgrade,
  GKE_SURGE: gkeSurgeUpgrade,
  GKE_BLUE_GREEN: gkeBlueGreenUpgrade,
  AKS: aksUpgrade,
  TKE_REINSTALL: tkeReinstallUpgrade,
  TKE_IN_PLACE: tkeInPlaceUpgrade,
};
