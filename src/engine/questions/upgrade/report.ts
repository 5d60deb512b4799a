import { upgradeCommands } from '../../commands/upgrade.js';
import type { DrainedNode } from '../../contract/drain.js';
import type { UpgradeAnswer, Wave } from '../../contract/upgrade.js';
import type { Pod } from '../../model/pod.js';
import { refusedReplacements } from '../drain/autoscaler-hints.js';
import { disruptedPods, impactsOf } from '../drain/recovery.js';
import { reportDrain } from '../drain/report.js';
import type { Body } from '../question.js';
import { movesOf } from './moves.js';
import type { WaveRun } from './rolling-upgrade.js';
import type { Upgrade, UpgradeRun } from './simulate-upgrade.js';
import { blockedBy } from './surge-limit.js';

export function reportUpgrade(run: UpgradeRun, upgrade: Upgrade): Body<UpgradeAnswer> {
  const report = reportWaves(run);
  const steps = run.waves.flatMap(({ plan }) => plan.steps);
  const cordoned = new Set(steps.filter(({ uncordons }) => !uncordons).map(({ node }) => node.name));
  const plan = { ...report, ...upgradeCommands({ ...report, cordoned }, upgrade.options) };
  return upgrade.stoppedBy === null ? plan : blockedBy(upgrade.stoppedBy, plan);
}

/** What every strategy's answer has. It has no commands yet. */
export function reportWaves(run: UpgradeRun): Body<UpgradeAnswer> {
  const { simulation } = run;
  const report = reportDrain(run);
  const reached = new Set(report.nodes.map(({ name }) => name));
  const unreached = new Map(run.waves.flatMap(unreachedNodes).map((node) => [node.name, node]));
  const moves = movesOf(simulation);
  return {
    ...report,
    durationSeconds: run.waves.at(-1)?.endedAtSeconds ?? null,
    command: '',
    noCommandReason: null,
    nodes: [...report.nodes, ...[...unreached.values()].filter(({ name }) => !reached.has(name))],
    workloads: impactsOf(simulation, [...disruptedPods(simulation), ...podsLeftBehind(run)]),
    hints: [...report.hints, ...refusedReplacements(simulation.session).map(({ hint }) => hint)],
    waves: run.waves.map(toWave),
    moves,
    totalMoves: moves.reduce((sum, { moves: count }) => sum + count, 0),
    forcedPods: [],
    firstBlocker: report.blockers[0] ?? null,
  };
}

function toWave({ plan, startedAtSeconds, endedAtSeconds }: WaveRun): Wave {
  const late = plan.steps.flatMap(({ node, successor }) => (successor === node ? [] : (successor ?? [])));
  return {
    nodes: plan.steps.map(({ node }) => node.name),
    addedNodes: [...plan.surge, ...late].map(({ name }) => name),
    startedAtSeconds,
    endedAtSeconds,
    commands: [],
  };
}

/** A pod that no drain takes, such as one outside the pod selector, is down while its node is away. */
function podsLeftBehind({ pods, simulation: { recorder } }: UpgradeRun): Pod[] {
  return pods.filter((pod) => !pod.belongsToNode && recorder.readyAt.has(pod));
}

function unreachedNodes({ plan, startedAtSeconds }: WaveRun): DrainedNode[] {
  if (startedAtSeconds !== null) return [];
  return plan.steps.map(({ node }) => ({
    name: node.name,
    outcome: 'BLOCKED',
    startedAtSeconds,
    endedAtSeconds: null,
  }));
}
