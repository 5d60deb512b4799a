import type { DrainedNode } from '../../contract/drain.js';
import type { UpgradeAnswer, Wave } from '../../contract/upgrade.js';
import type { Pod } from '../../model/pod.js';
import { disruptedPods, impactsOf } from '../drain/recovery.js';
import { reportDrain } from '../drain/report.js';
import type { Body } from '../question.js';
import { taintCommand, waveCommands } from './commands.js';
import { movesOf } from './moves.js';
import type { WaveRun } from './rolling-upgrade.js';
import type { Upgrade, UpgradeRun } from './simulate-upgrade.js';

export function reportUpgrade(run: UpgradeRun, upgrade: Upgrade): Body<UpgradeAnswer> {
  const { simulation } = run;
  const report = reportDrain(run);
  const waves = run.waves.map((wave, i) => toWave(wave, upgrade, i === 0));
  const moves = movesOf(simulation);
  return {
    ...report,
    durationSeconds: waves.at(-1)?.endedAtSeconds ?? null,
    command: waves.flatMap(({ commands }) => commands).join('\n'),
    nodes: [...report.nodes, ...run.waves.flatMap(unreachedNodes)],
    workloads: impactsOf(simulation, [...disruptedPods(simulation), ...podsLeftBehind(run)]),
    waves,
    moves,
    totalMoves: moves.reduce((sum, { moves: count }) => sum + count, 0),
    firstBlocker: report.blockers[0] ?? null,
  };
}

function toWave(
  { plan, startedAtSeconds, endedAtSeconds }: WaveRun,
  { nodes, options }: Upgrade,
  isFirst: boolean,
): Wave {
  const late = plan.steps.flatMap(({ node, successor }) => (successor === node ? [] : (successor ?? [])));
  return {
    nodes: plan.steps.map(({ node }) => node.name),
    addedNodes: [...plan.surge, ...late].map(({ name }) => name),
    startedAtSeconds,
    endedAtSeconds,
    commands: [...(isFirst && options.taintWaitingNodes ? [taintCommand(nodes)] : []), ...waveCommands(plan, options)],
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
