import { countOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import type { PeakAnswer, PeakRequest, PeakScenario, WorkloadPeak } from '../../contract/peak.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byWorkload, type Workload } from '../../model/workload.js';
import { zoneOf } from '../../providers/index.js';
import { writeScale } from '../../simulation/controllers/writing.js';
import { closeZone } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods, type Simulation } from '../../simulation/simulation.js';
import { scalingReport } from '../added-nodes.js';
import { disruptedPods } from '../drain/recovery.js';
import { resumedSimulation } from '../drain/simulate-drain.js';
import { verdictOf } from '../fit/verdict.js';
import type { Question } from '../question.js';
import { startLoss } from '../resilience/resilience.js';
import { preemptionsBy } from '../workload-outcome.js';
import { type Demand, demandsOf } from './demand.js';
import { hasPlace, shortfallOf } from './shortfall.js';

interface PeakRun {
  readonly simulation: Simulation;
  readonly lostNodes: readonly ClusterNode[];
  /** Those that are scaled, and those that lose a pod. */
  readonly demands: ReadonlyMap<Workload, Demand>;
  readonly fails: boolean;
}

const startedOf = ({ pods }: Workload, { wanted }: Demand): number => Math.min(wanted, countOf(pods, hasPlace));

/** What happens if every workload scales up at once? */
export const peak: Question<PeakRequest, PeakAnswer> = (session, request) => {
  const { cluster } = session;
  const { simulation, lostNodes, demands, fails } = simulatePeak(session, request);
  const preemptions = preemptionsBy(simulation, () => true);
  const pods = [...simulation.recorder.readyAt.keys()];
  const workloads = [...demands].map(([workload, demand]) => fateOf(simulation, workload, demand)).sort(byWorkload);
  return {
    ...verdictOf(cluster, { pods, fails, isUnmodelled: false, preempts: preemptions.length > 0 }),
    wanted: workloads.reduce((sum, { wanted }) => sum + wanted, 0),
    started: workloads.reduce((sum, { started }) => sum + started, 0),
    durationSeconds: workloads.reduce((latest, { readyAtSeconds }) => Math.max(latest, readyAtSeconds), 0),
    workloads,
    preemptions,
    lostNodes: lostNodes.map(({ name }) => name),
    ...scalingReport(cluster, (clock) => clock === simulation.clock),
    timing: session.timing.report(),
  };
};

/** Whether every replica of the peak starts, and no other pod loses its place for good. It leaves no trace. */
export function peakFits(session: Session, scenario: PeakScenario): boolean {
  return session.trial((trial) =>
    [...simulatePeak(trial, scenario).demands].every(([it, demand]) => startedOf(it, demand) === demand.wanted),
  );
}

function simulatePeak(session: Session, scenario: PeakScenario): PeakRun {
  const { cluster } = session;
  const { lostZone } = scenario;
  const demands = demandsOf(session, scenario);
  settlePendingPods(session);
  const lostNodes = lostZone === undefined ? [] : nodesIn(cluster, lostZone);
  if (lostZone !== undefined) closeZone(cluster, lostZone);
  const placed = new Map(cluster.workloads.all.map((workload) => [workload, countOf(workload.pods, hasPlace)]));
  const residents = lostNodes.flatMap((node) => node.pods.filter(hasPlace));

  const simulation = resumedSimulation(session, {});
  if (lostNodes.length > 0) startLoss(simulation, lostNodes, scenario.nodeDeletedAfterSeconds);
  for (const [workload, { wanted }] of [...demands].sort(([a], [b]) => byWorkload(a.ref, b.ref))) {
    writeScale(cluster, workload, wanted);
    simulation.events.workloadChanged.emit(workload);
  }
  simulation.run();

  const scaled = new Set(demands.keys());
  const victims = new Set(simulation.recorder.preemptions.flatMap((it) => it.victims.map((pod) => pod.workload)));
  for (const { workload, belongsToNode } of [...residents, ...disruptedPods(simulation)]) {
    const current = placed.get(workload) ?? 0;
    if (!belongsToNode && !scaled.has(workload)) demands.set(workload, { basis: 'PRESENT', current, wanted: current });
  }
  // A workload of low priority is there to give way.
  const counted = [...demands].filter(([workload]) => scaled.has(workload) || !victims.has(workload));
  const fails = counted.some(([workload, demand]) => startedOf(workload, demand) < demand.wanted);
  return { simulation, lostNodes, demands, fails };
}

function nodesIn({ nodes, snapshotNodes }: Cluster, zone: string): ClusterNode[] {
  const zones = new Set([...snapshotNodes, ...nodes.all.map(({ object }) => object)].flatMap((it) => zoneOf(it) ?? []));
  if (zones.has(zone)) return nodes.all.filter(({ labels }) => zoneOf({ metadata: { labels } }) === zone);
  const known = zones.size === 0 ? 'no zones' : `the zones ${[...zones].sort().join(', ')}`;
  throw InputError.at('NODE_NOT_FOUND', 'lostZone', `No node is in the zone "${zone}"; the cluster has ${known}`);
}

function fateOf({ session, recorder }: Simulation, workload: Workload, demand: Demand): WorkloadPeak {
  const started = startedOf(workload, demand);
  const times = workload.pods.filter(hasPlace).map((pod) => recorder.readyAt.get(pod) ?? 0);
  return {
    ...workload.ref,
    ...demand,
    started,
    readyAtSeconds: times.reduce((latest, time) => Math.max(latest, time), 0),
    ...(started < demand.wanted
      ? shortfallOf(session, workload)
      : { message: null, limitedBy: [], autoscalerMessage: null }),
  };
}
