import { setMaxListeners } from 'node:events';
import { ApiError } from '../errors/api-error.js';

/** Whom work is done for. Workers are shared between callers, and a caller's share between its lifetimes. */
export interface Requester {
  readonly caller: string;
  readonly lifetime: Lifetime;
}

/** A request, or a job. None of its work outlives it. */
export class Lifetime {
  private limited: AbortSignal | undefined;

  constructor(readonly ended: AbortSignal) {}

  /** Aborts at the end, or at the deadline. That is set by the first call, and all of a query's fields share it. */
  deadline(seconds: number): AbortSignal {
    if (this.limited) return this.limited;
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(tooLate(seconds)), seconds * 1000).unref();
    this.ended.addEventListener('abort', () => clearTimeout(timer));
    this.limited = AbortSignal.any([this.ended, late.signal]);
    setMaxListeners(Infinity, this.limited);
    return this.limited;
  }
}

function tooLate(seconds: number): ApiError {
  const message = `The request took more than ${seconds} s; see STOWAGE_QUESTION_TIMEOUT_SECONDS.`;
  return ApiError.of(503, 'DEADLINE_EXCEEDED', message);
}
