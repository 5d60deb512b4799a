import { upgradeCommands } from '../../commands/upgrade.js';
import type { DrainedNode } from '../../contract/drain.js';
import type { UpgradeAnswer, Wave } from '../../contract/upgrade.js';
import type { Pod } from '../../model/pod.js';
import { disruptedPods, impactsOf } from '../drain/recovery.js';
import { reportDrain } from '../drain/report.js';
import type { Body } from '../question.js';
import { movesOf } from './moves.js';
import type { WaveRun } from './rolling-upgrade.js';
import type { Upgrade, UpgradeRun } from './simulate-upgrade.js';
import { blockedBy } from './surge-limit.js';

export function reportUpgrade(run: UpgradeRun, upgrade: Upgrade): Body<UpgradeAnswer> {
  const { simulation } = run;
  const report = reportDrain(run);
  const nodes = [...report.nodes, ...run.waves.flatMap(unreachedNodes)];
  const steps = run.waves.flatMap(({ plan }) => plan.steps);
  const cordoned = new Set(steps.filter(({ uncordons }) => !uncordons).map(({ node }) => node.name));
  const { command, waves } = upgradeCommands({ waves: run.waves.map(toWave), nodes, cordoned }, upgrade.options);
  const moves = movesOf(simulation);
  const plan = {
    ...report,
    durationSeconds: waves.at(-1)?.endedAtSeconds ?? null,
    command,
    nodes,
    workloads: impactsOf(simulation, [...disruptedPods(simulation), ...podsLeftBehind(run)]),
    waves,
    moves,
    totalMoves: moves.reduce((sum, { moves: count }) => sum + count, 0),
    firstBlocker: report.blockers[0] ?? null,
  };
  return upgrade.stoppedBy === null ? plan : blockedBy(upgrade.stoppedBy, plan);
}

function toWave({ plan, startedAtSeconds, endedAtSeconds }: WaveRun): Omit<Wave, 'commands'> {
  const late = plan.steps.flatMap(({ node, successor }) => (successor === node ? [] : (successor ?? [])));
  return {
    nodes: plan.steps.map(({ node }) => node.name),
    addedNodes: [...plan.surge, ...late].map(({ name }) => name),
    startedAtSeconds,
    endedAtSeconds,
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
