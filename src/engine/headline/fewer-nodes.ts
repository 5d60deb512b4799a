// What the answers about removing and replacing nodes come to by their own terms.
import { countOf } from '../base/collections.js';
import { counted, number, time } from '../base/words.js';
import type { ConsolidateAnswer } from '../contract/consolidate.js';
import type { MigrateAnswer, MigrationOption } from '../contract/migrate.js';
import type { PriceSource } from '../contract/prices.js';
import type { ScaleDownAnswer } from '../contract/scale-down.js';
import type { Outcome } from './outcomes.js';

const PROGRAMS = { KARPENTER: 'Karpenter', CLUSTER_AUTOSCALER: 'cluster-autoscaler' } as const;

function anHour([source]: readonly PriceSource[]): string {
  return source?.currency ? `${source.currency} an hour` : 'an hour';
}

/** Nothing where too few prices are known. */
function savingInWords(answer: ScaleDownAnswer | ConsolidateAnswer, changes: boolean): string[] {
  const { hourlyCostBefore: before, hourlyCostAfter: after, hourlySavings } = answer;
  const unit = anHour(answer.priceSources);
  if (before === null || after === null) return hourlySavings ? [`That saves ${number(hourlySavings)} ${unit}.`] : [];
  return [`The nodes cost ${number(before)} ${unit}${changes ? ` before, and ${number(after)} after` : ''}.`];
}

export function scaleDownOutcome(answer: ScaleDownAnswer): Outcome {
  const { autoscaler, nodes, nodesAdded } = answer;
  if (autoscaler === 'NONE') return { severity: 'CAUTION', text: 'No autoscaler is known, so no node goes' };
  const going = countOf(nodes, ({ action }) => action !== 'KEEP');
  const adds = nodesAdded.length === 0 ? '' : `, and adds ${number(nodesAdded.length)}`;
  const [detail = 'Not every node has a known price.'] = savingInWords(answer, true);
  const text = `${PROGRAMS[autoscaler]} removes ${number(going)} of ${counted(nodes.length, 'node')}${adds}`;
  return { severity: 'SAFE', text, detail };
}

export function consolidateOutcome(answer: ConsolidateAnswer): Outcome {
  const { outcome, message, nodesRemoved, nodesAdded, nodesBefore } = answer;
  if (outcome === 'CONSTRAINT_UNMET') {
    return { severity: 'DANGER', text: 'No plan was found that survives', detail: message ?? undefined };
  }
  const today = message === null ? [] : [`Today: ${message}`];
  const early =
    answer.stopped && outcome === 'PLANNED' ? ['The search was stopped, so this is the best plan so far.'] : [];
  const detail = [...savingInWords(answer, outcome === 'PLANNED'), ...early, ...boundInWords(answer), ...today].join(
    ' ',
  );
  if (outcome === 'NO_SAVING') {
    const text = answer.stopped ? 'The search was stopped before it found a saving' : 'No saving was found';
    return { severity: 'CAUTION', text, detail };
  }
  const adds = nodesAdded.length === 0 ? '' : `, and add ${number(nodesAdded.length)}`;
  const share = `${number(nodesRemoved.length)} of ${counted(nodesBefore, 'node')}${adds}`;
  if (answer.leftToKarpenter) {
    const why = 'It gets there by itself, in rounds; draining these nodes at once would leave pods Pending.';
    return { severity: 'SAFE', text: `Let Karpenter remove ${share}`, detail: `${why} ${detail}` };
  }
  const text = nodesRemoved.length === 0 ? `Add ${counted(nodesAdded.length, 'node')}` : `Remove ${share}`;
  const saves = answer.objective === 'COST' ? (answer.hourlySavings ?? 0) >= 0 : answer.nodesAfter <= nodesBefore;
  return saves
    ? { severity: 'SAFE', text, detail }
    : { severity: 'CAUTION', text: `${text}: surviving takes more than there is today`, detail };
}

function boundInWords({ hourlyCostLowerBound, nodesLowerBound }: ConsolidateAnswer): string[] {
  if (hourlyCostLowerBound !== null) return [`No plan can cost less than ${number(hourlyCostLowerBound)}.`];
  return nodesLowerBound === null ? [] : [`No plan can leave fewer than ${counted(nodesLowerBound, 'node')}.`];
}

/** The one that the headline is about. */
export function bestMigration({ options }: MigrateAnswer): MigrationOption | undefined {
  return options.find(({ works }) => works);
}

export function migrateOutcome(answer: MigrateAnswer): Outcome {
  const best = bestMigration(answer);
  if (!best) return { severity: 'DANGER', text: `The pool ${answer.pool} cannot move to any of these types` };
  const { instanceType, nodes, waves, durationSeconds, podsElsewhere, doubt } = best;
  const detail = [
    `Once they are Ready, that takes ${time(durationSeconds ?? 0)} in ${counted(waves.length, 'wave')}.`,
    ...(podsElsewhere === 0 ? [] : [`${counted(podsElsewhere, 'replica goes', 'replicas go')} to other pools.`]),
    ...(doubt === null ? [] : [doubt]),
  ].join(' ');
  const text = `The pool ${answer.pool} can move to ${counted(nodes, 'node')} of ${instanceType}`;
  return { severity: doubt === null ? 'SAFE' : 'CAUTION', text, detail };
}
