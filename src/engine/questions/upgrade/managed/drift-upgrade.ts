import { InputError } from '../../../base/input-error.js';
import { noCommand } from '../../../commands/managed-upgrade.js';
import type { Fix } from '../../../contract/common.js';
import type { Blocker, DrainedNode } from '../../../contract/drain.js';
import type { UpgradeAnswer, UpgradeRequest, Wave } from '../../../contract/upgrade.js';
import { budgetId } from '../../../model/budgets.js';
import type { ClusterNode } from '../../../model/node.js';
import { KARPENTER_POOL_LABEL } from '../../../providers/index.js';
import { podsOn } from '../../../simulation/kubectl/node-drain.js';
import type { Fate, Renewal } from '../../../simulation/scaling/autoscaler.js';
import type { Session } from '../../../simulation/session.js';
import { settlePendingPods } from '../../../simulation/simulation.js';
import { drainOptionsOf, nodesToDrain, resumedSimulation } from '../../drain/simulate-drain.js';
import { Trials } from '../../fixes/trials.js';
import type { Body } from '../../question.js';
import { remediesOf } from '../../scale-down/remedies.js';
import { reportWaves } from '../report.js';
import { MOST_NODES_FOR_TRIALS, type UpgradeRun } from '../simulate-upgrade.js';
import { UNASKED } from './cloud-upgrade.js';
import { watchForcedPods } from './forced-pods.js';
import { refuseOtherFields } from './settings.js';

interface DriftRun extends UpgradeRun, Pick<UpgradeAnswer, 'forcedPods'> {
  readonly renewal: Renewal;
  readonly goneAt: ReadonlyMap<ClusterNode, number>;
}

const NO_CALL =
  'Karpenter has no call for this. It starts by itself when the NodePool, its node class or the image changes.';
const FEWEST_TRIALS = 8;

/** What does Karpenter do once these nodes have drifted? The NodePools' budgets set its pace. */
export function driftUpgrade(session: Session, request: UpgradeRequest): Body<UpgradeAnswer> {
  refuseOtherFields(request, () => false);
  const { plan, remedies } = session.cluster.fork(() => {
    const run = simulate(session, request);
    const ways = [...run.renewal.kept].map(([{ name }, fate]) => [name, remediesOf(session, fate)] as const);
    return { plan: reportOf(run), remedies: new Map(ways) };
  });
  if (plan.nodes.length > MOST_NODES_FOR_TRIALS) return plan;

  const keptBy = (trial: Session, fixed: UpgradeRequest): string[] =>
    [...simulate(trial, fixed).renewal.kept.keys()].map(({ name }) => name);
  const effort = { workloads: plan.nodes.length, pods: plan.pods.length };
  const trials = new Trials(session, request, keptBy, effort, FEWEST_TRIALS);
  const fixFor = (node: string): Fix | null =>
    remedies.get(node)?.find((fix) => trials.resultOf(fix)?.includes(node) === false) ?? null;
  const blockers = plan.blockers.map((blocker) => ({ ...blocker, fix: fixFor(blocker.node) }));
  return { ...plan, blockers, firstBlocker: blockers[0] ?? null };
}

function simulate(session: Session, request: UpgradeRequest): DriftRun {
  const nodes = nodesToDrain(session.cluster, request);
  const stranger = nodes.find(({ labels }) => !(KARPENTER_POOL_LABEL in labels));
  if (stranger) throw InputError.at('INVALID_REQUEST', 'nodes', `${stranger.name} is in no NodePool of Karpenter's`);
  settlePendingPods(session);

  const simulation = resumedSimulation(session, { timeline: true });
  const [pods, forcedPods] = [nodes.flatMap(podsOn), watchForcedPods(simulation)];
  const goneAt = new Map<ClusterNode, number>();
  simulation.events.nodeRemoved.on((node) => goneAt.set(node, simulation.clock.seconds));
  const renewal = simulation.scaler && session.autoscaler?.replaceDrifted?.(simulation.scaler, nodes);
  if (!renewal) {
    const message = 'KARPENTER_DRIFT needs a snapshot with NodePools, and "autoscale" not to be false';
    throw InputError.at('INVALID_REQUEST', 'strategy', message);
  }
  const options = drainOptionsOf({ ...request, ...UNASKED });
  return { simulation, options, pods, drains: [], waves: [], renewal, goneAt, forcedPods };
}

function toBlocker([{ name }, { message, held }]: readonly [ClusterNode, Fate]): Blocker {
  return {
    code: 'DISRUPTION_BLOCKED',
    message: `Karpenter keeps ${name}: ${message}`,
    node: name,
    pod: held?.pod.id ?? '',
    budget: held ? budgetId(held.budget) : null,
    cause: message,
    fix: null,
  };
}

function reportOf(run: DriftRun): Body<UpgradeAnswer> {
  const { renewal, goneAt, forcedPods } = run;
  const waves = renewal.waves.map(({ nodes, added, startedAtSeconds }): Wave => {
    const end = nodes.reduce((last, node) => Math.max(last, goneAt.get(node) ?? Infinity), 0);
    return {
      nodes: nodes.map(({ name }) => name),
      addedNodes: added.map(({ name }) => name),
      startedAtSeconds,
      endedAtSeconds: Number.isFinite(end) ? end : null,
      commands: [],
    };
  });
  const starts = new Map(renewal.waves.flatMap((wave) => wave.nodes.map((node) => [node, wave.drainedFromSeconds])));
  const nodes = [...new Set([...starts.keys(), ...renewal.kept.keys()])].map((node): DrainedNode => ({
    name: node.name,
    outcome: goneAt.has(node) ? 'COMPLETED' : 'BLOCKED',
    startedAtSeconds: starts.get(node) ?? null,
    endedAtSeconds: goneAt.get(node) ?? null,
  }));
  const blockers = [...renewal.kept].map(toBlocker);
  return {
    ...reportWaves(run),
    ...noCommand(NO_CALL),
    outcome: blockers.length === 0 ? 'COMPLETED' : 'BLOCKED',
    durationSeconds: blockers.length === 0 ? Math.max(0, ...goneAt.values()) : null,
    nodes,
    waves,
    blockers,
    firstBlocker: blockers[0] ?? null,
    forcedPods,
  };
}
