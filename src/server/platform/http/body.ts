import { promisify } from 'node:util';
import { Injectable } from '@nestjs/common';
import { raw, type Request } from 'express';
import { InputError } from '../../../engine/base/input-error.js';
import { decodeText } from '../../../ingest/index.js';
import { isDeeperThan } from '../../../ingest/values.js';
import { Config } from '../config.js';

/** V8 quotes the text around a syntax error, which may be a secret. */
function syntaxMessage(error: unknown): string {
  const reason = (error as Error).message.replace(/, (\.\.\.)?".*is not valid JSON$/s, '');
  return `The body is not valid JSON: ${reason}`;
}

/** Reads bounded bodies, in any content type: `curl -d` labels JSON as a form. Nothing is read before it is asked to. */
@Injectable()
export class BodyReader {
  private readonly readBytes;

  constructor(private readonly config: Config) {
    this.readBytes = promisify(raw({ type: () => true, limit: config.limits.bodyBytes }));
  }

  async text(request: Request): Promise<string> {
    // body-parser would refuse this too, but only after reading it all.
    if (Number(request.headers['content-length']) > this.config.limits.bodyBytes) throw this.tooLarge();
    try {
      if (request.res) await this.readBytes(request, request.res);
    } catch (error) {
      if (Reflect.get(error as Error, 'type') === 'entity.too.large') throw this.tooLarge();
      throw InputError.at('INVALID_REQUEST', '', `The body cannot be read: ${(error as Error).message}`);
    }
    return request.body instanceof Uint8Array ? decodeText(request.body) : '';
  }

  /** An empty body counts as an empty object. */
  async json(request: Request): Promise<unknown> {
    return this.parse(await this.text(request));
  }

  parse(text: string): unknown {
    let value: unknown;
    try {
      value = text.trim() === '' ? {} : JSON.parse(text);
    } catch (error) {
      throw InputError.at('INVALID_JSON', '', syntaxMessage(error));
    }
    const { maxDepth } = this.config.ingestLimits;
    if (!isDeeperThan(maxDepth, value)) return value;
    throw InputError.at('INVALID_REQUEST', '', `The body nests more than ${maxDepth} levels deep`);
  }

  private tooLarge(): InputError {
    const limit = this.config.limits.bodyBytes;
    return InputError.at('BODY_TOO_LARGE', '', `The body has more than ${limit} bytes; see STOWAGE_MAX_OBJECT_BYTES`);
  }
}
