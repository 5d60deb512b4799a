import { type QuestionName, QUESTIONS, type RequestOf } from '../../engine/contract/catalog.js';
import { ask } from '../../engine/index.js';
import { InputError } from '../../engine/base/input-error.js';
import type { NewPlan } from '../plans/plans.service.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';
import { stripRequest } from './strip-request.js';

interface Question {
  readonly name: QuestionName;
  readonly request: object;
  /** Set where the plan is to be saved. */
  readonly planId: string | null;
}

interface Answer {
  /** Serialised here, once: a large answer costs the main thread nothing but sending it. */
  readonly json: Uint8Array;
  readonly plan: Omit<NewPlan, 'answer'> | null;
}

function resultOf({ verdict, outcome }: Record<string, unknown>): string | null {
  const result = verdict ?? outcome;
  return typeof result === 'string' ? result : null;
}

function serialise(answer: object): string {
  try {
    return JSON.stringify(answer);
  } catch (error) {
    // A string ends at 512 MiB, which hundreds of workloads on thousands of nodes reach.
    if (!(error instanceof RangeError)) throw error;
    throw InputError.at(
      'ANSWER_TOO_LARGE',
      '',
      'The answer is too large to send. Ask less at once, or without verdicts',
    );
  }
}

/** `Buffer.from` would put a small answer in a shared pool, which cannot be transferred. */
function encode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
  bytes.write(text);
  return bytes;
}

export const answerQuestion = snapshotTask<Question, Answer>(
  import.meta.url,
  'answerQuestion',
  ({ name, request, planId }, { cluster, host, manifestOptions, transfer }) => {
    const answer = { ...ask(cluster, name, request as RequestOf<QuestionName>, host), planId };
    const json = encode(serialise(answer));
    transfer(json);
    if (planId === null) return { json, plan: null };
    const stripped = stripRequest(QUESTIONS[name].request, { ...request, save: undefined }, manifestOptions);
    return { json, plan: { id: planId, question: name, result: resultOf(answer), request: JSON.stringify(stripped) } };
  },
);
