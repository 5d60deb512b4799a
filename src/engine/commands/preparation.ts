import type { z } from 'zod';
import { orExit, say, subshell } from '../base/shell.js';
import { counted, listed } from '../base/words.js';
import type { change } from '../contract/changes.js';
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

const wordsOf = (step: Change): string => legible(changeInWords(step)).replace(/^./, (first) => first.toLowerCase());

function addingNodes(step: Change, flags: CommandFlags): Part | undefined {
  if (!step.addNodes) return undefined;
  const [{ count = 1 }, words] = [step.addNodes, wordsOf(step)];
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

/**
 * A what-if that removes a node or a workload is often a feared event and no wish, so no command does it. The wait is
 * for a word, since a stray Enter, or the next line of a paste, would pass for a key.
 */
function byHand(step: Change): Part {
  const words = wordsOf(step);
  const wait = `reply=; until [ "$reply" = yes ]; do ${orExit('read -r reply </dev/tty')}; done`;
  return { words, lines: [say(`Now ${words}. Then type yes to go on.`), wait] };
}

/** What makes a question's `changes` true. No lines for none. */
export function preparationCommands(
  changes: readonly Change[],
  flags: CommandFlags,
): { summary: string; commands: string[] } {
  if (changes.length === 0) return { summary: '', commands: [] };
  const parts = changes.map(
    (step) =>
      addingNodes(step, flags) ??
      uncordoning(step, flags) ??
      scaling(step, flags) ??
      replacingSpec(step, flags) ??
      byHand(step),
  );
  return {
    summary: `The plan holds only if you first ${listed(parts.map(({ words }) => words))}.`,
    commands: subshell(parts.flatMap(({ lines }) => lines)),
  };
}

/** Both as one command, which a shell reads to its end before the preparation reads from the terminal. */
export function withItsPreparation(preparation: readonly string[], script: string): string {
  return subshell([orExit(preparation.join('\n')), script].join('\n').split('\n')).join('\n');
}

/** The script, for pasting right after the preparation. */
export function afterPreparation(script: string): string {
  return subshell([AFTER_SUCCESS, ...script.split('\n')]).join('\n');
}
