import type { JSX } from 'preact';
import { AgreementView } from '../views/agreement/agreement-view.js';
import { ClusterView } from '../views/cluster/cluster-view.js';
import { CostView } from '../views/cost/cost-view.js';
import { DevicesView } from '../views/devices/devices-view.js';
import { DrainView } from '../views/drain/drain-view.js';
import { UpgradeView } from '../views/drain/upgrade-view.js';
import { FitView } from '../views/fit/fit-view.js';
import { FleetView } from '../views/fleet/fleet-view.js';
import { ForecastView } from '../views/forecast/forecast-view.js';
import { HistoryView } from '../views/history/history-view.js';
import { MaxPodsView } from '../views/max-pods/max-pods-view.js';
import { MigrateView } from '../views/migrate/migrate-view.js';
import { PeakView } from '../views/peak/peak-view.js';
import { PlansView } from '../views/plans/plans-view.js';
import { ResilienceView } from '../views/resilience/resilience-view.js';
import { ConsolidateView } from '../views/savings/consolidate-view.js';
import { ScaleDownView } from '../views/savings/scale-down-view.js';
import { SettingsView } from '../views/settings/settings-view.js';

export const GROUPS = ['Overview', 'Workloads', 'Nodes', 'Outlook', 'More'] as const;

export interface View {
  /** Its place in the address: `#/drain`. */
  path: string;
  label: string;
  group: (typeof GROUPS)[number];
  /** The least that it needs. A view of `questions` has the choice of snapshot and the what-if changes above it. */
  needs: 'nothing' | 'cluster' | 'snapshot' | 'questions';
  /** For questions about the snapshot as it was taken. */
  ignoresChanges?: boolean;
  Page: (props: { cluster: string; params: URLSearchParams }) => JSX.Element;
}

/** In the order of the navigation. */
export const VIEWS: readonly View[] = [
  { path: 'cluster', label: 'Cluster', group: 'Overview', needs: 'questions', Page: ClusterView },
  { path: 'history', label: 'History', group: 'Overview', needs: 'snapshot', Page: HistoryView },
  { path: 'devices', label: 'Devices', group: 'Overview', needs: 'questions', Page: DevicesView },
  {
    path: 'agreement',
    label: 'Agreement',
    group: 'Overview',
    needs: 'questions',
    Page: AgreementView,
    ignoresChanges: true,
  },

  { path: 'fit', label: 'Fit', group: 'Workloads', needs: 'questions', Page: FitView },
  { path: 'peak', label: 'Peak', group: 'Workloads', needs: 'questions', Page: PeakView },

  { path: 'drain', label: 'Drain', group: 'Nodes', needs: 'questions', Page: DrainView },
  { path: 'upgrade', label: 'Upgrade', group: 'Nodes', needs: 'questions', Page: UpgradeView },
  { path: 'resilience', label: 'Resilience', group: 'Nodes', needs: 'questions', Page: ResilienceView },
  { path: 'scale-down', label: 'Scale-down', group: 'Nodes', needs: 'questions', Page: ScaleDownView },
  { path: 'consolidate', label: 'Consolidate', group: 'Nodes', needs: 'questions', Page: ConsolidateView },
  { path: 'migrate', label: 'Migrate', group: 'Nodes', needs: 'questions', Page: MigrateView },

  { path: 'cost', label: 'Cost', group: 'Outlook', needs: 'questions', Page: CostView },
  { path: 'forecast', label: 'Forecast', group: 'Outlook', needs: 'snapshot', Page: ForecastView },
  { path: 'fleet', label: 'Fleet', group: 'Outlook', needs: 'nothing', Page: FleetView },

  { path: 'plans', label: 'Plans', group: 'More', needs: 'cluster', Page: PlansView },
  { path: 'settings', label: 'Settings', group: 'More', needs: 'cluster', Page: SettingsView },
  { path: 'max-pods', label: 'Max pods', group: 'More', needs: 'nothing', Page: MaxPodsView },
];
