import type { Scaling } from '../contract/autoscaling.js';
import type { Bill } from '../contract/bill.js';
import type { AnswerOf, QuestionName } from '../contract/catalog.js';
import type { FitAnswer } from '../contract/fit.js';
import type { QuestionOptions } from '../contract/question.js';
import type { BillDraft } from '../cost/index.js';
import type { Body } from './question.js';

function enterFit(draft: BillDraft, answer: Body<FitAnswer>): void {
  draft.enterScaling(answer);
  draft.enterPlacements(answer.workloads);
}

const enterScaling = (draft: BillDraft, answer: Scaling): void => draft.enterScaling(answer);

/** The questions that run one scenario, whose new nodes stay. A sweep or a plan has costs of its own in its answer. */
const SCENARIOS: { readonly [Name in QuestionName]?: (draft: BillDraft, answer: Body<AnswerOf<Name>>) => void } = {
  fit: enterFit,
  explain: enterFit,
  drain: enterScaling,
  peak: enterScaling,
};

/** Completes a draft that has the request's changes. Null where the question supposes nothing. */
export function billOf<Name extends QuestionName>(
  draft: BillDraft,
  name: Name,
  { changes = [] }: QuestionOptions,
  answer: Body<AnswerOf<Name>>,
): Bill | null {
  const enter: ((draft: BillDraft, answer: Body<AnswerOf<Name>>) => void) | undefined = SCENARIOS[name];
  enter?.(draft, answer);
  return enter || changes.length > 0 ? draft.bill : null;
}
