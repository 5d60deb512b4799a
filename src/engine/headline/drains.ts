// What a drain and an upgrade come to by their own terms.
import { countOf, groupBy } from '../base/collections.js';
import { counted, listed, time } from '../base/words.js';
import type { DrainAnswer, DrainedNode, DrainOutcome, PodFate } from '../contract/drain.js';
import { OUTSIDE_SELECTOR } from '../contract/skip-reasons.js';
import type { UpgradeAnswer } from '../contract/upgrade.js';
import { nameOf, type Outcome } from './outcomes.js';

const MOST_NAMES = 3;
const NO_MATCH = 'The pod selector matches no pod to evict.';

/** The hints that say why a drain that completes does not recover. */
const SETBACKS = ['REPLACEMENT_RETURNS', 'PENDING_POD_TAKES_ROOM'];

const FATES: Readonly<Record<DrainOutcome | 'UNREACHED', readonly [one: string, many: string]>> = {
  COMPLETED: ['is drained', 'are drained'],
  REFUSED: ['is refused', 'are refused'],
  BLOCKED: ['is blocked', 'are blocked'],
  TIMED_OUT: ['times out', 'time out'],
  FAILED: ['fails', 'fail'],
  UNREACHED: ['is not reached', 'are not reached'],
};

export function drainOutcome(answer: DrainAnswer): Outcome {
  const { pods, outcome, recovered, recoveredAtSeconds } = answer;
  const count = countOf(pods, ({ removedAtSeconds }) => removedAtSeconds !== null);
  const isRecovered = outcome === 'COMPLETED' && recovered;
  const ending = isRecovered ? `, and every replacement is Ready after ${time(recoveredAtSeconds ?? 0)}` : '';
  const leaving = count === 0 ? 'No pod leaves.' : `${counted(count, 'pod leaves', 'pods leave')}${ending}.`;
  const result = { ...endingOf('drain', answer), detail: [leaving, ...causesOf(answer)].join(' ') };
  return selectsNothing(pods) ? doubted(result, 'with nothing evicted', [NO_MATCH]) : result;
}

export function upgradeOutcome(answer: UpgradeAnswer): Outcome {
  const { waves, moves, totalMoves, blockers } = answer;
  const added = new Set(waves.flatMap(({ addedNodes }) => addedNodes));
  const own = { ...answer, nodes: answer.nodes.filter(({ name }) => !added.has(name)) };
  const course = `${counted(waves.length, 'wave')}, with ${counted(totalMoves, 'move')} of ${counted(moves.length, 'replica')}.`;
  const detail = [course, ...causesOf(own)].join(' ');
  if (blockers[0]?.code === 'LAST_REPLICA') {
    return { severity: 'DANGER', text: 'The cloud refuses to upgrade a node', detail };
  }
  const result = { ...endingOf('upgrade', own), detail };
  // An older server lists none.
  const forcedPods = (answer as Partial<UpgradeAnswer>).forcedPods ?? [];
  if (forcedPods.length > 0) {
    const forced = `it forces out ${counted(forcedPods.length, 'pod')} against a budget`;
    return { severity: 'DANGER', text: `${result.text}; ${forced}`, detail };
  }
  const undrained = undrainedPods(answer);
  if (undrained.length === 0) return result;
  const names = new Set(undrained.map(({ workload }) => `${workload.namespace}/${workload.name}`));
  return doubted(result, `with ${counted(undrained.length, 'pod')} undrained`, [
    ...(selectsNothing(answer.pods) ? [NO_MATCH] : []),
    `Pods outside the selector stop with their nodes, whatever their budgets: those of ${listed([...names].sort())}.`,
  ]);
}

/** The replicas that a pod selector leaves on a node which is then restarted or deleted. No budget protects them. */
export function undrainedPods({ pods, nodes, workloads }: UpgradeAnswer): PodFate[] {
  const upgraded = new Set(nodes.filter(({ outcome }) => outcome === 'COMPLETED').map(({ name }) => name));
  const harmed = new Set(workloads.map(nameOf));
  return pods.filter(
    ({ reason, node, workload }) => reason === OUTSIDE_SELECTOR && upgraded.has(node) && harmed.has(nameOf(workload)),
  );
}

function selectsNothing(pods: readonly PodFate[]): boolean {
  return pods.every(({ action }) => action === 'SKIP') && pods.some(({ reason }) => reason === OUTSIDE_SELECTOR);
}

/** A no stays as it is, with more to its detail. */
function doubted({ severity, text, detail }: Outcome, doubt: string, sentences: readonly string[]): Outcome {
  const told = [detail, ...sentences].join(' ');
  return severity === 'DANGER'
    ? { severity, text, detail: told }
    : { severity: 'CAUTION', text: `${text} ${doubt}`, detail: told };
}

function endingOf(noun: string, answer: DrainAnswer): Outcome {
  const { outcome, durationSeconds, recovered, nodes, hints, strandedPods } = answer;
  const subject = `The ${noun} of ${nodes.length === 1 ? (nodes[0]?.name ?? '') : counted(nodes.length, 'node')}`;
  const took = (word: string): string => (durationSeconds === null ? '' : ` ${word} ${time(durationSeconds)}`);
  const returns = strandedPods.length === 0 && hints.some(({ code }) => code === 'REPLACEMENT_RETURNS');
  const setback = returns ? 'pods come back to a drained node' : 'its workloads do not recover';
  const isPartial = nodes.some((node) => node.outcome === 'COMPLETED');
  const text = {
    COMPLETED: `${subject} completes${took('in')}${recovered ? '' : `, but ${setback}`}`,
    REFUSED: `${subject} is ${isPartial ? 'partly ' : ''}refused by kubectl`,
    BLOCKED: `${subject} never finishes`,
    TIMED_OUT: `${subject} times out${took('after')}`,
    FAILED: `${subject} fails${took('after')}`,
  }[outcome];
  return { severity: outcome === 'COMPLETED' && recovered ? 'SAFE' : 'DANGER', text };
}

/** A sentence on what keeps it from completing or recovering; none if it does both. */
function causesOf({ outcome, recovered, nodes, hints, strandedPods }: DrainAnswer): string[] {
  if (outcome !== 'COMPLETED') return nodes.length > 1 ? [fatesOf(nodes)] : [];
  if (recovered) return [];
  const setback = hints.find(({ code }) => SETBACKS.includes(code));
  if (setback) return [setback.message];
  if (strandedPods.length === 0) return ['A replacement is never created.'];
  return [`${counted(strandedPods.length, 'replacement never turns', 'replacements never turn')} Ready.`];
}

/** kubectl goes on after a node that fails, so one outcome does not tell what becomes of the others. */
function fatesOf(nodes: readonly DrainedNode[]): string {
  const groups = groupBy(nodes, ({ outcome, startedAtSeconds }) => (startedAtSeconds === null ? 'UNREACHED' : outcome));
  const clauses = [...groups].map(([fate, alike]) => {
    const names = alike.map(({ name }) => name);
    return `${listed(names, MOST_NAMES)} ${FATES[fate][alike.length === 1 ? 0 : 1]}`;
  });
  return `${clauses.join('; ')}.`;
}
