import { compareText, groupBy } from '../../../base/collections.js';
import { InputError } from '../../../base/input-error.js';
import { counted, listed, time } from '../../../base/words.js';
import { cloudCommands, type Commands, noCommand } from '../../../commands/managed-upgrade.js';
import type { Blocker } from '../../../contract/drain.js';
import type { UpgradeAnswer, UpgradeRequest, UpgradeSettings } from '../../../contract/upgrade.js';
import type { Cluster } from '../../../model/cluster.js';
import type { ClusterNode } from '../../../model/node.js';
import { isServerless, type ManagedUpgrade, poolOf } from '../../../providers/index.js';
import { podsOn } from '../../../simulation/kubectl/node-drain.js';
import type { Session } from '../../../simulation/session.js';
import { settlePendingPods, type Simulation } from '../../../simulation/simulation.js';
import { scalingReport } from '../../added-nodes.js';
import { diagnose, withFixes } from '../../drain/fixes.js';
import { drainOptionsOf, nodesToDrain, resumedSimulation } from '../../drain/simulate-drain.js';
import { prepareCopies } from '../../new-nodes.js';
import type { Body } from '../../question.js';
import { reportWaves } from '../report.js';
import { MOST_NODES_FOR_TRIALS, type UpgradeRun } from '../simulate-upgrade.js';
import { CloudRun } from './cloud-run.js';
import { watchForcedPods } from './forced-pods.js';
import { settingsOf } from './settings.js';

type Pools = ReadonlyMap<string | null, readonly ClusterNode[]>;

interface CloudUpgradeRun extends UpgradeRun, Pick<UpgradeAnswer, 'forcedPods'> {
  readonly course: CloudRun;
  readonly settings: UpgradeSettings;
  readonly commands: Commands;
}

/** No cloud asks before it evicts a pod that has an emptyDir or no controller. */
export const UNASKED = { ignoreDaemonSets: true, deleteEmptyDirData: true, force: true } as const;

/** What happens if the cloud upgrades these nodes, one pool after another? */
export function cloudUpgrade(session: Session, request: UpgradeRequest, cloud: ManagedUpgrade): Body<UpgradeAnswer> {
  const used = Object.entries(settingsOf(cloud, request)).flatMap(([field, value]) =>
    field in cloud.ranges ? `${field} ${String(value)}` : [],
  );
  const unseen = ` No snapshot shows a pool's upgrade settings; this plan has ${listed(used, Infinity)}.`;
  const assumed = cloud.caveat + (used.length > 0 ? unseen : '');
  session.warnings.add('UPGRADE_AS_DOCUMENTED', request.strategy, assumed, 'INFO');
  const { plan, refusals, diagnosis } = session.cluster.fork(() => {
    const run = simulate(session, request, cloud);
    const report = reportOf(run, cloud);
    const isWorthTrials = report.blockers.length > 0 && report.nodes.length <= MOST_NODES_FOR_TRIALS;
    return { plan: report, refusals: run.course.refusals, diagnosis: isWorthTrials ? diagnose(run, request) : null };
  });
  const fixed =
    diagnosis && withFixes(session, request, plan.blockers, diagnosis, (trial, it) => simulate(trial, it, cloud));
  const blockers = [...(fixed ?? plan.blockers), ...refusals];
  return { ...plan, blockers, firstBlocker: blockers[0] ?? null };
}

function simulate(session: Session, request: UpgradeRequest, cloud: ManagedUpgrade): CloudUpgradeRun {
  const settings = settingsOf(cloud, request);
  const nodes = nodesToDrain(session.cluster, request);
  const serverless = nodes.find(({ object }) => isServerless(object));
  if (serverless) {
    throw InputError.at('INVALID_REQUEST', 'nodes', `${serverless.name} is serverless, and is not upgraded this way`);
  }
  const pools = groupBy(nodes, ({ labels }) =>
    cloud.poolLabels.length === 0
      ? null
      : (cloudPoolOf(cloud, labels) ?? poolOf({ metadata: { labels } }, session.cluster.settings)),
  );
  const commands = commandsFor(session, request, cloud, pools);
  settlePendingPods(session);

  const simulation = resumedSimulation(session, { timeline: true });
  const [pods, forcedPods] = [nodes.flatMap(podsOn), watchForcedPods(simulation)];
  const copyOf = (node: ClusterNode, suffix: string): ClusterNode => copyIn(simulation, node, suffix);
  const waves = [...pools.values()].flatMap((members) => cloud.waves({ nodes: members, copyOf }, settings));
  const options = drainOptionsOf({ ...request, ...UNASKED });
  const course = new CloudRun(
    simulation,
    { ...settings, drain: options, nodeAwaySeconds: request.nodeAwaySeconds },
    waves,
  );
  course.run();
  const drains = [...course.drains.values()];
  return { simulation, options, pods, waves: course.waves, drains, course, settings, commands, forcedPods };
}

function copyIn(simulation: Simulation, node: ClusterNode, suffix: string): ClusterNode {
  return prepareCopies(simulation, [node], suffix).get(node) ?? node;
}

function cloudPoolOf({ poolLabels }: ManagedUpgrade, labels: ClusterNode['labels']): string | undefined {
  return poolLabels.map((key) => labels[key]).find((name) => name !== undefined);
}

/** Why the cloud could not be asked for just these nodes; null if it could. */
function mismatchOf({ nodes: { all } }: Cluster, cloud: ManagedUpgrade, pools: Pools): string | null {
  if (cloud.poolLabels.length === 0) return null;
  const nodes = new Set([...pools.values()].flat());
  const strangers = [...nodes].filter(({ labels }) => cloudPoolOf(cloud, labels) === undefined).map(({ name }) => name);
  if (strangers.length > 0) {
    return `${cloud.title} upgrades only nodes with the label ${cloud.poolLabels.join(' or ')}, unlike ${listed(strangers, 3)}.`;
  }
  const omitted = all.filter((node) => !nodes.has(node) && pools.has(cloudPoolOf(cloud, node.labels) ?? null));
  if (omitted.length === 0) return null;
  return `${cloud.title} upgrades whole pools, and the plan leaves out ${counted(omitted.length, 'node')} of these.`;
}

function commandsFor(
  { cluster, warnings }: Session,
  request: UpgradeRequest,
  cloud: ManagedUpgrade,
  pools: Pools,
): Commands {
  const mismatch = mismatchOf(cluster, cloud, pools);
  if (mismatch !== null) {
    warnings.add('UPGRADE_NOT_AS_ASKED', request.strategy, mismatch);
    return noCommand(mismatch);
  }
  const targets = [...pools].map(([pool, nodes], i) => ({
    pool: pool ?? '',
    labels: nodes[0]?.labels ?? {},
    kubeletVersions: nodes.flatMap(({ object }) => object.status?.nodeInfo?.kubeletVersion ?? []),
    controlPlaneVersion: cluster.facts.kubernetesVersion,
    context: request.context,
    isLast: i === pools.size - 1,
  }));
  return cloudCommands(cloud, targets, settingsOf(cloud, request));
}

function reportOf(run: CloudUpgradeRun, { title, failure }: ManagedUpgrade): Body<UpgradeAnswer> {
  const { simulation, course, settings, commands, forcedPods } = run;
  const plan = reportWaves(run);
  const ending = settings.whenBlocked === 'QUARANTINE' ? 'quarantines the node' : 'stops';
  const told = (blocker: Blocker): Blocker => ({
    ...blocker,
    message: `${failure ?? ''}: ${title} ${ending} after ${time(settings.timeoutSeconds)}. ${blocker.message}`,
  });
  const scaling = scalingReport(simulation.cluster, (clock) => clock === simulation.clock, course.joined);
  return {
    ...plan,
    ...commands,
    ...scaling,
    nodesAdded: scaling.nodesAdded.sort((a, b) => a.readyAtSeconds - b.readyAtSeconds || compareText(a.name, b.name)),
    durationSeconds: course.stoppedAtSeconds ?? plan.durationSeconds,
    blockers: failure === undefined ? plan.blockers : plan.blockers.map(told),
    forcedPods,
  };
}
