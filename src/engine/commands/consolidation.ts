import { groupBy } from '../base/collections.js';
import { indented, orExit, say, subshell } from '../base/shell.js';
import { counted } from '../base/words.js';
import type { ConsolidateAnswer, ConsolidationStep, PlannedNode } from '../contract/consolidate.js';
import type { CommandFlags, DrainFlags } from '../contract/drain.js';
import { kubectl, kubectlDrain, refusalOf } from './kubectl.js';
import { AFTER_SUCCESS } from './upgrade.js';
import { awaitNewNodes, joinFunctions, NOTE_OLD_NODES, waitFunction } from './waits.js';

export type PlannedStep = Omit<ConsolidationStep, 'commands'>;
type Flags = DrainFlags & CommandFlags;

export interface ConsolidationPlan {
  readonly steps: readonly PlannedStep[];
  readonly nodesAdded: readonly PlannedNode[];
  readonly durationSeconds: number;
  /** The pods that have no node in the end, since they had none before. */
  readonly podsLeftPending: number;
}

/** One script for the whole plan, and one for each step. */
export function consolidationCommands(
  plan: ConsolidationPlan,
  flags: Flags,
): Pick<ConsolidateAnswer, 'command' | 'steps'> {
  const { steps } = plan;
  if (steps.length === 0) return { command: null, steps: [] };
  const refusal = refusalOf(steps.flatMap(({ action, nodes }) => (action === 'DRAIN' ? nodes : [])));
  if (refusal !== undefined) {
    return { command: refusal, steps: steps.map((step, i) => ({ ...step, commands: i === 0 ? [refusal] : [] })) };
  }
  const scripts = steps.map((step) => ({ step, lines: linesOf(step, plan, flags) }));
  return {
    command: subshell(scripts.flatMap(({ lines }) => lines)).join('\n'),
    steps: scripts.map(({ step, lines }, i) => ({
      ...step,
      commands: subshell(i === 0 ? lines : [AFTER_SUCCESS, ...lines]),
    })),
  };
}

function linesOf({ action, nodes }: PlannedStep, plan: ConsolidationPlan, flags: Flags): string[] {
  switch (action) {
    case 'ADD':
      return [
        ...waitFunction(0),
        ...joinFunctions(flags),
        NOTE_OLD_NODES,
        ...[...groupBy(plan.nodesAdded, kindInWords)].map(([kind, alike]) =>
          say(`Add ${counted(alike.length, 'node')} ${kind} now.`),
        ),
        say('This goes on when they are Ready.'),
        awaitNewNodes(nodes.length),
      ];
    case 'CORDON':
      return [orExit(kubectl(flags, 'cordon', ...nodes))];
    case 'DRAIN':
      return [orExit(kubectlDrain(nodes, flags))];
    case 'DELETE':
      // Until every pod has a node, uncordoning is still a way back.
      return [
        ...waitFunction(plan.durationSeconds),
        ...placedFunction(flags),
        orExit(`wait_until pending_at_most ${plan.podsLeftPending}`),
        orExit(kubectl(flags, 'delete', 'node', ...nodes)),
        say("Shut down their machines now, and lower their pools' sizes so that nothing replaces them."),
      ];
  }
}

function placedFunction(flags: Flags): string[] {
  const unplaced = '--field-selector=spec.nodeName=,status.phase=Pending';
  return [
    'pending_at_most() {',
    ...indented([
      `pending=$(${kubectl(flags, 'get', 'pods', '--all-namespaces', unplaced, '-o', 'name')}) &&`,
      '  [ "$(echo "$pending" | grep -c .)" -le "$1" ]',
    ]),
    '}',
  ];
}

function kindInWords({ instanceType, capacityType, like, pool, zone }: PlannedNode): string {
  const parts = [
    instanceType && `of the type ${instanceType}`,
    capacityType && `(${capacityType})`,
    like && `like ${like}`,
    zone && `in ${zone}`,
    pool && `to the pool ${pool}`,
  ];
  // These come from labels and settings, and a terminal would act on a control character.
  return parts
    .filter(Boolean)
    .join(' ')
    .replace(/[^\w ()./:-]/g, '?');
}
