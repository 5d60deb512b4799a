import { groupBy } from '../base/collections.js';
import { indented, orExit, say, shellLine, subshell } from '../base/shell.js';
import { counted } from '../base/words.js';
import type { ConsolidateAnswer, ConsolidationStep, PlannedNode } from '../contract/consolidate.js';
import type { CommandFlags, DrainFlags } from '../contract/drain.js';
import { isSubdomain } from '../kubernetes/names.js';
import { kubectl, kubectlDrain, onOneLine, refusalOf } from './kubectl.js';
import { AFTER_SUCCESS } from './upgrade.js';
import { awaitNewNodes, joinFunctions, NOTE_OLD_NODES, waitFunction } from './waits.js';

export type PlannedStep = Omit<ConsolidationStep, 'commands'>;
type Flags = DrainFlags & CommandFlags;

/** A workload that needs a Ready pod elsewhere before a node is drained. */
export interface Awaited {
  readonly node: string;
  readonly namespace: string;
  readonly selector: string;
  /** The name of the pod that goes ahead, if one does. */
  readonly pioneer: string | null;
}

export interface ConsolidationPlan {
  readonly awaited: readonly Awaited[];
  /** By node: the flags that its drain needs beside the request's. */
  readonly addedFlags: ReadonlyMap<string, Partial<DrainFlags>>;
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
      return nodes.flatMap((node) => [
        ...awaitingLines(
          plan.awaited.filter((it) => it.node === node),
          plan,
          flags,
        ),
        orExit(kubectlDrain([node], { ...flags, ...plan.addedFlags.get(node) })),
      ]);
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

function awaitingLines(awaited: readonly Awaited[], { durationSeconds }: ConsolidationPlan, flags: Flags): string[] {
  if (awaited.length === 0) return [];
  const grace = flags.gracePeriodSeconds >= 0 ? [`--grace-period=${flags.gracePeriodSeconds}`] : [];
  const deletions = awaited.flatMap(({ namespace, pioneer }) =>
    pioneer !== null && isSubdomain(pioneer)
      ? orExit(kubectl(flags, 'delete', 'pod', pioneer, `--namespace=${namespace}`, '--wait=false', ...grace))
      : [],
  );
  const waits = awaited.map(({ namespace, selector, node }) =>
    orExit(shellLine(['wait_until', 'ready_elsewhere', onOneLine(selector), namespace, node])),
  );
  return [...waitFunction(durationSeconds), ...elsewhereFunction(flags), ...deletions, ...waits];
}

/** A pod that terminates can still be Ready, so its line does not count. */
function elsewhereFunction(flags: Flags): string[] {
  const row = '{.metadata.deletionTimestamp}{.status.conditions[?(@.type=="Ready")].status}{"\\n"}';
  const get = kubectl(flags, 'get', 'pods', '-o', `jsonpath={range .items[*]}${row}{end}`);
  return [
    'ready_elsewhere() {',
    ...indented([`${get} --selector="$1" --namespace="$2" --field-selector="spec.nodeName!=$3" | grep -qx True`]),
    '}',
  ];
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
