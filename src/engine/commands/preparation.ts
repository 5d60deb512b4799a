import type { z } from 'zod';
import { orExit, say, subshell } from '../base/shell.js';
import { counted, listed } from '../base/words.js';
import type { AddNodes, change } from '../contract/changes.js';
import type { CommandFlags } from '../contract/drain.js';
import { changeInWords } from '../headline/assumptions.js';
import { isSubdomain } from '../kubernetes/names.js';
import { kubectl } from './kubectl.js';
import { AFTER_SUCCESS } from './upgrade.js';
import { awaitNewNodes, joinFunctions, NOTE_OLD_NODES, waitFunction } from './waits.js';

type Change = z.input<typeof change>;

interface Part {
  readonly words: string;
  readonly lines: readonly string[];
}

/** The kinds whose whole spec a snapshot keeps, so that a fix's can stand in for it. */
const WHOLE_SPECS = ['PodDisruptionBudget', 'ResourceQuota'];

/** These words come from requests and labels, and a terminal would act on a control character. */
const legible = (text: string): string => text.replace(/[^\w ,=()./:-]/g, '?');

function addingNodes({ count = 1, like, pool, instanceType }: Partial<AddNodes>, flags: CommandFlags): Part {
  const kind = [instanceType && `of the type ${instanceType}`, like && `like ${like}`, pool && `to the pool ${pool}`];
  const words = legible(['add', counted(count, 'node'), ...kind].filter(Boolean).join(' '));
  const order = say(`Now ${words}. This goes on when ${count === 1 ? 'it is' : 'they are'} Ready.`);
  return { words, lines: [...waitFunction(0), ...joinFunctions(flags), NOTE_OLD_NODES, order, awaitNewNodes(count)] };
}

function uncordoning({ uncordon }: Change, flags: CommandFlags): Part | undefined {
  const node = uncordon?.node;
  if (node === undefined || !isSubdomain(node)) return undefined;
  return { words: `uncordon ${node}`, lines: [orExit(kubectl(flags, 'uncordon', node))] };
}

function scaling({ scale }: Change, flags: CommandFlags): Part | undefined {
  if (!scale) return undefined;
  const { group = 'apps', kind = 'Deployment', namespace = 'default', name } = scale.workload;
  if (group !== 'apps' || !['Deployment', 'StatefulSet'].includes(kind)) return undefined;
  if (![namespace, name].every(isSubdomain)) return undefined;
  const line = kubectl(flags, 'scale', kind.toLowerCase(), name, '-n', namespace, `--replicas=${scale.replicas}`);
  return { words: `scale ${namespace}/${name} to ${counted(scale.replicas, 'replica')}`, lines: [orExit(line)] };
}

interface Reapplied {
  kind?: string;
  metadata?: { name?: string; namespace?: string } | null;
  spec?: object;
}

function parsed(manifest = ''): Reapplied {
  try {
    return (JSON.parse(manifest) as Reapplied | null) ?? {};
  } catch {
    // A fix writes JSON. Anything else is the user's own manifest.
    return {};
  }
}

/** A fix's manifest has no labels or annotations, which `kubectl apply` would take as a wish to remove them. */
function replacingSpec({ apply }: Change, flags: CommandFlags): Part | undefined {
  const { kind = '', metadata, spec: value } = parsed(apply?.manifest);
  const { name = '', namespace = '' } = metadata ?? {};
  if (!WHOLE_SPECS.includes(kind) || !value || ![namespace, name].every(isSubdomain)) return undefined;
  const patch = JSON.stringify([{ op: 'replace', path: '/spec', value }]);
  const line = kubectl(flags, 'patch', kind.toLowerCase(), name, '-n', namespace, '--type=json', '-p', patch);
  return { words: `edit the ${kind} ${namespace}/${name}`, lines: [orExit(line)] };
}

/** A what-if that removes a node or a workload is often a feared event and no wish, so no command does it. */
function byHand(step: Change): Part {
  const what = legible(changeInWords(step));
  const lines = [say(`Do this now, and press Enter: ${what}.`), orExit('read -r _ </dev/tty')];
  return { words: what.charAt(0).toLowerCase() + what.slice(1), lines };
}

/** What makes a question's `changes` true. No lines for none. */
export function preparationCommands(
  changes: readonly Change[],
  flags: CommandFlags,
): { summary: string; commands: string[] } {
  if (changes.length === 0) return { summary: '', commands: [] };
  const parts = changes.map((step) =>
    step.addNodes
      ? addingNodes(step.addNodes, flags)
      : (uncordoning(step, flags) ?? scaling(step, flags) ?? replacingSpec(step, flags) ?? byHand(step)),
  );
  return {
    summary: `The plan holds only if you first ${listed(parts.map(({ words }) => words))}.`,
    commands: subshell(parts.flatMap(({ lines }) => lines)),
  };
}

/** The script, for pasting right after the preparation. */
export function afterPreparation(script: string): string {
  return subshell([AFTER_SUCCESS, ...script.split('\n')]).join('\n');
}
