// An answer in one line, for the command line and the console alike. Green means safe.
// This folder imports only types from the contract, so that a browser can load it without the engine.
import { counted, listed } from '../base/words.js';
import type { AnswerOf, QuestionName } from '../contract/catalog.js';
import { agreementOutcome } from './agreement.js';
import { type Circumstances, type Concern, type ConcernKind, concernsOf } from './concerns.js';
import { consolidateOutcome, migrateOutcome, scaleDownOutcome } from './fewer-nodes.js';
import { drainOutcome, upgradeOutcome } from './drains.js';
import { fitOutcome } from './fit.js';
import {
  drainabilityOutcome,
  explainOutcome,
  findingsOutcome,
  type Outcome,
  peakOutcome,
  resilienceOutcome,
} from './outcomes.js';
import { capacityOutcome, costOutcome, headroomOutcome, podLimitsOutcome, scaleUpOutcome } from './room.js';

export * from './agreement.js';
export * from './assumptions.js';
export * from './bill.js';
export * from './concerns.js';
export * from './fewer-nodes.js';
export * from './drains.js';
export * from './fit.js';
export * from './max-pods.js';
export * from './messages.js';
export * from './outcomes.js';
export * from './room.js';
export * from './subject.js';
export * from './workload-fit.js';

export interface Headline extends Outcome {
  readonly concerns: readonly Concern[];
}

const OUTCOMES: { readonly [Name in QuestionName]: (answer: AnswerOf<Name>) => Outcome } = {
  fit: fitOutcome,
  explain: explainOutcome,
  drain: drainOutcome,
  upgrade: upgradeOutcome,
  drainability: drainabilityOutcome,
  resilience: resilienceOutcome,
  peak: peakOutcome,
  findings: findingsOutcome,
  headroom: headroomOutcome,
  scaleUp: scaleUpOutcome,
  scaleDown: scaleDownOutcome,
  consolidate: consolidateOutcome,
  migrate: migrateOutcome,
  podLimits: podLimitsOutcome,
  capacity: capacityOutcome,
  cost: costOutcome,
  agreement: agreementOutcome,
};

export function headlineOf<Name extends QuestionName>(
  name: Name,
  answer: AnswerOf<Name>,
  circumstances?: Circumstances,
): Headline {
  return qualified(OUTCOMES[name](answer), concernsOf(name, answer, circumstances));
}

/**
 * An outcome with what speaks against it. A no stays as it is; a yes gets a "but", and the gravest concern's colour:
 * "The upgrade of 4 nodes completes in 9m, but 17 workloads go down".
 */
export function qualified(outcome: Outcome, concerns: readonly Concern[]): Headline {
  if (outcome.severity === 'DANGER' || concerns.length === 0) return { ...outcome, concerns };
  const severity = concerns.some((concern) => concern.severity === 'DANGER') ? 'DANGER' : 'CAUTION';
  const buts = objections(concerns);
  const text = buts.length === 0 ? outcome.text : `${outcome.text}, but ${listed(buts, Infinity)}`;
  return { ...outcome, severity, text, concerns };
}

function objections(concerns: readonly Concern[]): string[] {
  const subjects = (kind: ConcernKind): (string | null)[] => [
    ...new Set(concerns.filter((concern) => concern.kind === kind).map(({ subject }) => subject)),
  ];
  const down = subjects('DOWNTIME');
  const words: readonly (readonly [ConcernKind, string])[] = [
    ['QUORUM', 'the control plane loses its quorum'],
    ['LASTING_HARM', 'some pods never come back'],
    ['DOWNTIME', down.length === 1 ? `${down[0] ?? ''} goes down` : `${counted(down.length, 'workload')} go down`],
    ['WEAK_SNAPSHOT', 'the snapshot is partial or old'],
    ['ASSUMED_CHANGES', 'changes are assumed'],
    ['ALREADY_FAILING', `${counted(subjects('ALREADY_FAILING').length, 'workload fails', 'workloads fail')} already`],
  ];
  return words.flatMap(([kind, text]) => (subjects(kind).length > 0 ? text : []));
}
