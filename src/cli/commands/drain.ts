import type { Command } from 'commander';
import type { DrainAnswer } from '../../engine/contract/drain.js';
import {
  KUBECTL_STRATEGIES,
  upgradeRequest,
  type UpgradeRequest,
  type WhenBlocked,
  whenBlocked,
} from '../../engine/contract/upgrade.js';
import { addDrainFlags, drainFields, type KubectlDrainFlags } from '../drain-flags.js';
import { duration, enumValue, repeatable, spelled } from '../flags.js';
import { chosenNodes, countOfShare, share, type Share } from '../nodes.js';
import { addQuestionFlags, answer, type QuestionFlags } from '../question.js';
import { drainReport } from '../reports/drain.js';
import { drainabilityReport } from '../reports/drainability.js';
import { resilienceReport } from '../reports/resilience.js';
import { isForced, upgradeReport } from '../reports/upgrade.js';
import type { Session } from '../session.js';
import type { Planner } from '../sources/planner.js';

type Flags = QuestionFlags & KubectlDrainFlags & { readonly pool?: readonly string[] };
type WaveField = 'strategy' | 'keepOrder' | 'taintWaitingNodes';
type UpgradeFlags = Flags &
  Partial<Pick<UpgradeRequest, WaveField>> & {
    readonly maxUnavailable?: Share;
    readonly maxSurge?: Share;
    readonly nodeAway?: number;
    readonly soak?: number;
    readonly whenBlocked?: WhenBlocked;
  };

export type ResilienceFlags = Flags & { readonly by?: string; readonly nodeDeletedAfter?: number };

const POOL = ['--pool <name>', 'the nodes of this pool', repeatable] as const;

export function addDrainCommands(program: Command, session: Session): void {
  addDrain(program, session);
  addDrainability(program, session);
  addUpgrade(program, session);
  addResilience(program, session);
}

function addDrain(program: Command, session: Session): void {
  const command = program
    .command('drain')
    .description('Forecast kubectl drain, without touching the cluster')
    .argument('[nodes...]', 'the nodes, in order')
    .option(...POOL);
  addQuestionFlags(addDrainFlags(command)).action((nodes: string[], flags: Flags) => {
    requireNodes(nodes, flags, command);
    const request = (_: unknown, planner: Planner): Promise<object> => targetFields(nodes, flags, planner);
    return answer({ name: 'drain', request, report: drainReport, isYes: succeeds }, flags, session);
  });
}

function addDrainability(program: Command, session: Session): void {
  const command = program.command('drainability').description('Tell what draining each node alone would do');
  addQuestionFlags(addDrainFlags(command)).action((flags: Flags) =>
    answer(
      {
        name: 'drainability',
        request: () => drainFields(flags),
        report: drainabilityReport,
        isYes: ({ nodes }) => nodes.every(succeeds),
      },
      flags,
      session,
    ),
  );
}

function addUpgrade(program: Command, session: Session): void {
  const strategies = upgradeRequest.shape.strategy.unwrap().options;
  const command = program
    .command('upgrade')
    .description('Plan a rolling upgrade of nodes, wave by wave')
    .argument('[nodes...]', 'the nodes')
    .option(...POOL)
    .option('--strategy <name>', `${spelled(strategies)} (default: in-place)`, enumValue(strategies))
    .option(
      '--max-unavailable <count|percent>',
      "how many nodes the cluster may be short of (default: 1, or the cloud's)",
      share,
    )
    .option(
      '--max-surge <count|percent>',
      "how many extra nodes join before a wave (default: 0, or the cloud's)",
      share,
    )
    .option('--node-away <duration>', 'how long a node takes to come back or to join (default: 5m)', duration)
    .option('--soak <duration>', "AKS's wait after each drain, or GKE's before it deletes the blue pool", duration)
    .option(
      '--when-blocked <action>',
      `${spelled(whenBlocked.options)}, when a cloud's drain times out`,
      enumValue(whenBlocked.options),
    )
    .option('--keep-order', 'take the nodes as they are named, and plan no better order')
    .option('--taint-waiting-nodes', 'steer pods away from the nodes whose turn is still to come');
  addQuestionFlags(addDrainFlags(command)).action((nodes: string[], flags: UpgradeFlags) => {
    requireNodes(nodes, flags, command);
    const request = async (_: unknown, planner: Planner): Promise<object> => {
      const hasShare = [flags.maxUnavailable, flags.maxSurge].some((size) => typeof size === 'string');
      const total = hasShare ? (await chosenNodes(planner, { ...flags, nodes }, flags.pool)).length : 0;
      return { ...(await targetFields(nodes, flags, planner)), ...waveFields(flags, total) };
    };
    return answer(
      { name: 'upgrade', request, report: upgradeReport, isYes: (it) => succeeds(it) && !isForced(it) },
      flags,
      session,
    );
  });
}

async function targetFields(nodes: readonly string[], flags: Flags, planner: Planner): Promise<object> {
  const { pool, context } = flags;
  if (pool === undefined) return { ...drainFields(flags, nodes), context };
  const chosen = await chosenNodes(planner, { ...flags, nodes }, pool);
  return { ...drainFields({ ...flags, selector: undefined }, chosen), context };
}

/** A cloud has defaults of its own, so the API takes its settings apart from kubectl's. */
function waveFields(flags: UpgradeFlags, total: number): object {
  const { strategy = 'IN_PLACE', keepOrder, taintWaitingNodes } = flags;
  const isManaged = !KUBECTL_STRATEGIES.some((it) => it === strategy);
  const sizes = {
    maxUnavailable: countOfShare(flags.maxUnavailable, total, Math.floor),
    maxSurge: countOfShare(flags.maxSurge, total, Math.ceil),
  };
  const cloud = { ...(isManaged && sizes), soakSeconds: flags.soak, whenBlocked: flags.whenBlocked };
  return {
    ...(!isManaged && sizes),
    ...(Object.values(cloud).some((value) => value !== undefined) && { cloud }),
    strategy,
    nodeAwaySeconds: flags.nodeAway,
    keepOrder,
    taintWaitingNodes,
  };
}

export function addResilienceFlags(command: Command): Command {
  return command
    .option('--by <label>', 'lose the nodes that share a value of it together (default: the hostname)')
    .option('-l, --selector <labels>', 'lose only these nodes')
    .option(
      '--node-deleted-after <duration>',
      'when a lost node is deleted, as a cloud does (default: never)',
      duration,
    );
}

export function resilienceFields({ by, selector, nodeDeletedAfter }: ResilienceFlags): object {
  return { by, selector, nodeDeletedAfterSeconds: nodeDeletedAfter };
}

function addResilience(program: Command, session: Session): void {
  const command = program.command('resilience').description('Tell what the sudden loss of each node or zone would do');
  addQuestionFlags(addResilienceFlags(command)).action((flags: ResilienceFlags) =>
    answer(
      {
        name: 'resilience',
        request: () => resilienceFields(flags),
        report: resilienceReport,
        isYes: ({ domains }) => domains.every(({ recovered }) => recovered),
      },
      flags,
      session,
    ),
  );
}

function requireNodes(nodes: readonly string[], flags: Flags, command: Command): void {
  if (nodes.length === 0 && (flags.selector ?? flags.pool ?? flags.with) === undefined) {
    command.error('error: name the nodes, or select them with -l or --pool');
  }
}

function succeeds({ outcome, recovered }: Pick<DrainAnswer, 'outcome' | 'recovered'>): boolean {
  return outcome === 'COMPLETED' && recovered;
}
