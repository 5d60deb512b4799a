import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { requesterOf } from '../auth/requester.js';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import { RawJson } from '../platform/graphql/raw-json.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { lifetimeOf } from '../platform/http/request.js';
import type { Projection } from '../platform/schema/projection.js';
import { Workers } from '../platform/workers/workers.js';
import { openAnswer } from './answer.task.js';
import { asBuffer, type Outline } from './encoding.js';

/** A query's cost is reckoned before it runs, when the size of what is stored is not known. */
const MAX_READ_MIB = 256;

/** Gives gzipped JSON. */
type Load = () => Promise<Uint8Array>;

export interface StoredAnswer {
  /** Null for a plan of release 0.1.0, until it has been opened once. */
  readonly outline: Outline | null;
  readonly load: Load;
  keepOutline?(outline: Outline): Promise<void>;
}

/** Reads stored answers for GraphQL, and parses no more of them on this thread than the query selects. */
@Injectable()
export class AnswerReader {
  constructor(
    private readonly workers: Workers,
    private readonly config: Config,
  ) {}

  async whole(load: Load, context: GraphqlContext): Promise<RawJson> {
    return new RawJson(await this.inTurn(context, async () => promisify(gunzip)(await load())));
  }

  async fields(stored: StoredAnswer, projection: Projection, context: GraphqlContext): Promise<unknown> {
    const { outline } = stored;
    const isInOutline = outline && projection && !outline.omitted.some((field) => field in projection);
    if (isInOutline) return JSON.parse(outline.json);
    const json = await this.inTurn(context, async (signal) => {
      const input = { packed: await stored.load(), projection };
      const opened = await this.workers.questions.use(
        { requester: requesterOf(context.req), signal },
        (worker, lease) => lease.repeatable((interrupt) => worker.run(openAnswer, input, { signal, interrupt })),
      );
      if (!outline) await stored.keepOutline?.(opened.outline);
      return opened.json;
    });
    return JSON.parse(json);
  }

  /** One request opens one answer at a time, so a page of them needs the memory of one. */
  private inTurn(context: GraphqlContext, read: (signal: AbortSignal) => Promise<Uint8Array>): Promise<string> {
    const reading = context.once('storedAnswers', () => ({ bytes: 0, last: Promise.resolve<unknown>(null) }));
    const signal = lifetimeOf(context.req).deadline(this.config.limits.questionSeconds);
    const text = reading.last.then(async () => {
      signal.throwIfAborted();
      if (reading.bytes > MAX_READ_MIB * 2 ** 20) {
        const message = `The query reads more than ${MAX_READ_MIB} MiB of stored answers. Ask for fewer at once.`;
        throw ApiError.of(400, 'QUERY_TOO_COSTLY', message);
      }
      const json = await read(signal);
      reading.bytes += json.length;
      return asBuffer(json).toString();
    });
    reading.last = text.catch(() => undefined);
    return text;
  }
}
