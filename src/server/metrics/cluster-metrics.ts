import { Gauge, Registry } from 'prom-client';
import { rounded, unitOf } from '../../engine/views/usage.js';
import { severity } from '../../engine/contract/common.js';
import { drainOutcome } from '../../engine/contract/drain.js';
import type { Dimension, GroupTotal } from '../generated/prisma/client.js';
import { type FindingCount, findingsWith } from './audit.task.js';
import { COST_HELP, reportCosts } from './cost-metrics.js';
import type { ClusterFigures, Figures, WatchFigures } from './metrics.repository.js';

type Labels = Record<string, string>;

/** Every gauge about a cluster, without the prefix `stowage_`. */
const HELP = {
  snapshot_age_seconds: 'The age of the latest snapshot.',
  snapshot_timestamp_seconds: 'When the latest snapshot was taken.',
  nodes: 'Nodes, without serverless ones.',
  pending_pods: 'Pods that have no node.',
  capacity_allocatable: 'What the nodes offer to pods.',
  capacity_requested: 'What the pods on the nodes request.',
  capacity_free: 'Allocatable less requested.',
  pool_nodes: "A pool's nodes.",
  pool_allocatable: "What a pool's nodes offer to pods.",
  pool_requested: "What the pods on a pool's nodes request.",
  pool_free: 'Allocatable less requested, in a pool.',
  zone_nodes: "A zone's nodes.",
  zone_allocatable: "What a zone's nodes offer to pods.",
  zone_requested: "What the pods on a zone's nodes request.",
  zone_free: 'Allocatable less requested, in a zone.',
  namespace_requested: "What a namespace's pods hold on nodes.",
  ...COST_HELP,
  undrainable_nodes: 'Nodes whose drain would not complete, by its outcome.',
  unrecoverable_nodes: 'Nodes whose drain would complete, but leave a replica that is not Ready again.',
  drain_check_snapshot_timestamp_seconds: 'When the snapshot behind the figures on drains was taken.',
  agreement_checked: 'Facts of the snapshot that were put to the model.',
  agreement_agreed: 'Those of them that the model gives too.',
  findings: 'Risks in how the cluster is set up, by severity.',
  findings_by_code: 'The same by code; a code that has none is absent.',
  headroom_replicas: 'How many more replicas of a watched workload would start.',
  headroom_current_replicas: 'The replicas of a watched workload that have a node.',
  headroom_autoscaler_shortfall_replicas: "How many of its HorizontalPodAutoscaler's maxReplicas would not start.",
  watch_passed: 'Whether the newest verdict of a watched fit, drain, resilience or peak is a yes.',
  watch_verdict: 'That verdict, as a label.',
  watch_failed: 'Whether the newest result of a watch is an error.',
  watch_snapshot_timestamp_seconds: 'When the snapshot behind the newest result of a watch was taken.',
};

type Report = (name: keyof typeof HELP, labels: Labels, value: number) => void;

const PREFIXES = { CLUSTER: 'capacity', POOL: 'pool', ZONE: 'zone', NAMESPACE: 'namespace' } as const satisfies Record<
  Dimension,
  string
>;

const secondsOf = (time: Date): number => time.getTime() / 1000;

function reportFindings(report: Report, cluster: string, findings: readonly FindingCount[]): void {
  for (const level of severity.options) report('findings', { cluster, severity: level }, findingsWith(level, findings));
  for (const { count, ...labels } of findings) report('findings_by_code', { cluster, ...labels }, count);
}

function reportCluster(report: Report, figures: ClusterFigures, now: Date): void {
  const { cluster, takenAt, drainCheck, checkedSnapshotAt } = figures;
  report('snapshot_age_seconds', { cluster }, (now.getTime() - takenAt.getTime()) / 1000);
  report('snapshot_timestamp_seconds', { cluster }, secondsOf(takenAt));
  report('nodes', { cluster }, figures.nodes);
  report('pending_pods', { cluster }, figures.pendingPods);
  reportCosts(report, cluster, figures.costs ?? {});
  for (const { code, checked, agreed } of figures.audit?.agreement ?? []) {
    report('agreement_checked', { cluster, check: code }, checked);
    report('agreement_agreed', { cluster, check: code }, agreed);
  }
  if (figures.audit?.findings) reportFindings(report, cluster, figures.audit.findings);
  if (drainCheck === null || checkedSnapshotAt === null) return;
  for (const outcome of drainOutcome.options) {
    if (outcome !== 'COMPLETED') report('undrainable_nodes', { cluster, outcome }, drainCheck.outcomes[outcome] ?? 0);
  }
  report('unrecoverable_nodes', { cluster }, drainCheck.unrecovered);
  report('drain_check_snapshot_timestamp_seconds', { cluster }, secondsOf(checkedSnapshotAt));
}

function reportTotal(report: Report, cluster: string, total: GroupTotal): void {
  const prefix = PREFIXES[total.dimension];
  const group = prefix === 'capacity' ? { cluster } : { cluster, [prefix]: total.name ?? '' };
  if (prefix === 'pool' || prefix === 'zone') report(`${prefix}_nodes`, group, total.nodes ?? 0);
  total.resources.forEach((resource, index) => {
    const labels = { ...group, resource, unit: unitOf(resource).toLowerCase() };
    const [allocatable = 0, requested = 0] = [total.allocatable[index], total.requested[index]];
    report(`${prefix}_requested`, labels, requested);
    if (prefix === 'namespace') return;
    report(`${prefix}_allocatable`, labels, allocatable);
    report(`${prefix}_free`, labels, rounded(resource, allocatable - requested));
  });
}

function reportWatch(report: Report, { cluster, watch, takenAt, outcome }: WatchFigures): void {
  report('watch_failed', { cluster, watch }, Number(outcome.error !== null));
  report('watch_snapshot_timestamp_seconds', { cluster, watch }, secondsOf(takenAt));
  const { question, verdict, passed } = outcome;
  if (question && verdict) {
    report('watch_passed', { cluster, watch, question }, Number(passed));
    report('watch_verdict', { cluster, watch, question, verdict }, 1);
  }
  for (const { namespace, kind, name, additionalReplicas, currentReplicas, autoscaler } of outcome.workloads) {
    const labels = { cluster, watch, namespace, kind, workload: name };
    report('headroom_replicas', labels, additionalReplicas);
    report('headroom_current_replicas', labels, currentReplicas);
    if (autoscaler) report('headroom_autoscaler_shortfall_replicas', labels, autoscaler.shortfall);
  }
}

/** A registry for one scrape, so that it holds only what its caller may see, and nothing that is gone. */
export function clusterMetrics({ clusters, totals, watches }: Figures, now: Date): Registry {
  const registry = new Registry();
  const gauges = new Map<string, Gauge>();
  const report: Report = (name, labels, value) => {
    const gauge =
      gauges.get(name) ??
      new Gauge({ name: `stowage_${name}`, help: HELP[name], labelNames: Object.keys(labels), registers: [registry] });
    gauges.set(name, gauge);
    gauge.set(labels, value);
  };
  const names = new Map(clusters.map(({ id, cluster }) => [id, cluster]));
  for (const cluster of clusters) reportCluster(report, cluster, now);
  for (const total of totals) reportTotal(report, names.get(total.sampleId) ?? '', total);
  for (const watch of watches) reportWatch(report, watch);
  return registry;
}
