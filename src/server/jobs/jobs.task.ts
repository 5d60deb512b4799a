import { gzipSync } from 'node:zlib';
import { InputError } from '../../engine/base/input-error.js';
import { type AnswerOf, type QuestionName, QUESTIONS, type RequestOf } from '../../engine/contract/catalog.js';
import { ask, joinParts, type Part } from '../../engine/index.js';
import type { Host, Manifest } from '../../engine/inputs.js';
import { readManifest, stripPatchValue } from '../../ingest/index.js';
import { hostFor } from '../../runtime/solver.js';
import { forStoring, type NewPlan, type WholeAnswer } from '../answers/answer.task.js';
import { encode, unpack } from '../answers/encoding.js';
import { rewriteRequest } from '../answers/rewrite-request.js';
import { type StripOptions, stripRequest } from '../answers/strip-request.js';
import { summaryOf } from '../answers/summary.js';
import type { Task } from '../platform/workers/task.js';
import { type SnapshotContext, snapshotTask } from '../snapshots/loaded-snapshots.task.js';

export const NOT_STORABLE = 'PATCH_NOT_STORABLE';

/** A request as a job keeps it: without secret fields, and yet with the same answer. */
interface StoredRequest {
  readonly name: QuestionName;
  /** In the place of each manifest is a key of `manifests`. */
  readonly request: RequestOf<QuestionName>;
  /** As they were read, with their warnings, which stripped text would lose. */
  readonly manifests: Readonly<Record<string, Manifest | undefined>>;
  /** The request as its plan keeps it, where that is to be saved. */
  readonly forPlan: string | null;
}

export interface JobAnswer extends WholeAnswer {
  readonly forPlan: Pick<NewPlan, 'request' | 'summary'> | null;
}

/** Whether all of a value is still there. A number may have become a string. */
function isWithin(value: unknown, kept: unknown): boolean {
  if (typeof value !== 'object' || value === null) return String(value) === String(kept);
  if (typeof kept !== 'object' || kept === null) return false;
  return Object.entries(value).every(([key, item]) => isWithin(item, Reflect.get(kept, key)));
}

interface NewRequest extends StripOptions {
  readonly name: QuestionName;
  readonly request: { readonly save?: boolean };
}

/** Checks a request's manifests, and gives a gzipped StoredRequest. */
export const packRequest: Task<NewRequest, Uint8Array<ArrayBuffer>> = {
  module: import.meta.url,
  name: 'packRequest',
  run({ name, request: { save, ...given }, ...options }) {
    const schema = QUESTIONS[name].request;
    const manifests: Record<string, Manifest> = {};
    // The job has the settings that result, without their secrets.
    const request = rewriteRequest(
      schema,
      { ...given, settings: undefined },
      {
        manifest(text, path) {
          manifests[path] = readManifest(text, { ...options, path });
          return path;
        },
        patch(step, path) {
          if (isWithin(step.value, stripPatchValue(step.path, step.value, options.workloadKinds))) return step;
          const message = 'A job is stored, and this value has a field that never is. Make the edit in the manifest';
          throw InputError.at(NOT_STORABLE, `${path}.value`, message);
        },
      },
    );
    const forPlan = save ? JSON.stringify(stripRequest(schema, given, options)) : null;
    return gzipSync(encode({ name, request, manifests, forPlan }));
  },
};

async function answer(
  stored: StoredRequest,
  { cluster, host }: SnapshotContext,
  part?: Part,
): Promise<AnswerOf<QuestionName>> {
  const read: Host['readManifest'] = (key, path, kinds) => stored.manifests[key] ?? host.readManifest(key, path, kinds);
  return ask(cluster, stored.name, stored.request, await hostFor(stored.name, { ...host, readManifest: read }), {
    part,
  });
}

/** Gives the part's answer, gzipped. */
export const answerPart = snapshotTask<{ request: Uint8Array; part: Part }, Uint8Array<ArrayBuffer>>(
  import.meta.url,
  'answerPart',
  async ({ request, part }, context) => gzipSync(encode(await answer(unpack(request) as StoredRequest, context, part))),
);

/** Joins the parts' answers; where there are none, answers the whole question. A saved plan takes its job's id. */
export const answerJob = snapshotTask<{ id: string; request: Uint8Array; parts: readonly Uint8Array[] }, JobAnswer>(
  import.meta.url,
  'answerJob',
  async ({ id, request, parts }, context) => {
    const stored = unpack(request) as StoredRequest;
    const { name, forPlan } = stored;
    const whole =
      parts.length > 0 ? joinParts(name, parts.map(unpack) as AnswerOf<QuestionName>[]) : await answer(stored, context);
    if (forPlan === null) return { ...forStoring({ ...whole, planId: null }), forPlan };
    const summary = summaryOf(name, JSON.parse(forPlan) as object, whole);
    return { ...forStoring({ ...whole, planId: id }), forPlan: { request: forPlan, summary } };
  },
);
