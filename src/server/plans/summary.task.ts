import type { AnswerOf, QuestionName } from '../../engine/contract/catalog.js';
import { unpack } from '../answers/encoding.js';
import { type PlanSummary, summaryOf } from '../answers/summary.js';
import type { Task } from '../platform/workers/task.js';

interface StoredPlan {
  readonly question: string;
  readonly createdAt: Date;
  /** Gzipped JSON, as the answer is. */
  readonly request: Uint8Array;
  readonly answer: Uint8Array;
}

export const summarisePlan: Task<StoredPlan, PlanSummary> = {
  module: import.meta.url,
  name: 'summarisePlan',
  run: ({ question, createdAt, request, answer }) =>
    summaryOf(
      question as QuestionName,
      unpack(request) as object,
      unpack(answer) as AnswerOf<QuestionName>,
      createdAt.getTime(),
    ),
};
