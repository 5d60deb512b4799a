import { type QuestionName, QUESTIONS, type RequestOf } from '../../engine/contract/catalog.js';
import { ask } from '../../engine/index.js';
import { hostFor } from '../../runtime/solver.js';
import { project, type Projection } from '../platform/schema/projection.js';
import type { Task } from '../platform/workers/task.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';
import { encode, type Outline, outlineOf, unpack } from './encoding.js';
import { stripRequest } from './strip-request.js';
import { type PlanSummary, summaryOf } from './summary.js';

interface Question {
  readonly name: QuestionName;
  readonly request: object;
  /** Set where the plan is to be saved. */
  readonly planId: string | null;
  readonly projection: Projection;
}

/** An answer, ready to be stored. */
export interface WholeAnswer {
  /** JSON. */
  readonly answer: Uint8Array;
  readonly outline: Outline;
  readonly result: string | null;
}

export interface NewPlan extends WholeAnswer {
  readonly id: string;
  readonly question: string;
  /** JSON, without secret fields. */
  readonly request: string;
  readonly summary: PlanSummary;
}

interface Answer {
  /** Serialised here, once: a large answer costs the main thread nothing but sending it. */
  readonly json: Uint8Array;
  readonly plan: NewPlan | null;
}

export function forStoring(answer: Record<string, unknown>): WholeAnswer {
  const result = answer.verdict ?? answer.outcome;
  return { answer: encode(answer), outline: outlineOf(answer), result: typeof result === 'string' ? result : null };
}

export const answerQuestion = snapshotTask<Question, Answer>(
  import.meta.url,
  'answerQuestion',
  async ({ name, request, planId, projection }, { cluster, host, manifestOptions, transfer }) => {
    const answer = { ...ask(cluster, name, request as RequestOf<QuestionName>, await hostFor(name, host)), planId };
    const json = encode(project(answer, projection));
    transfer(json);
    if (planId === null) return { json, plan: null };
    const stripped = stripRequest(QUESTIONS[name].request, { ...request, save: undefined }, manifestOptions);
    const summary = summaryOf(name, stripped as object, answer);
    return {
      json,
      plan: { ...forStoring(answer), id: planId, question: name, request: JSON.stringify(stripped), summary },
    };
  },
);

/** Gives a stored answer as JSON, with the defaults of the fields that its release lacked. */
export const completeAnswer: Task<{ name: QuestionName; packed: Uint8Array }, Uint8Array> = {
  module: import.meta.url,
  name: 'completeAnswer',
  run({ name, packed }, { transfer }) {
    const answer = unpack(packed);
    // Whatever a release stored must open, even where today's schema is stricter.
    const json = encode(QUESTIONS[name].answer.safeParse(answer).data ?? answer);
    transfer(json);
    return json;
  },
};

/** Gives some fields of a stored answer, as JSON, and its outline. */
export const openAnswer: Task<{ packed: Uint8Array; projection: Projection }, { json: Uint8Array; outline: Outline }> =
  {
    module: import.meta.url,
    name: 'openAnswer',
    run({ packed, projection }, { checkpoint, transfer }) {
      const answer = unpack(packed) as object;
      checkpoint();
      const json = encode(project(answer, projection));
      transfer(json);
      return { json, outline: outlineOf(answer) };
    },
  };
