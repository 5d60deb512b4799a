import { STATUS_CODES } from 'node:http';
import { HttpException } from '@nestjs/common';
import { isDatabaseOutage } from './database-outage.js';
import type { Logger } from '../logger.js';
import { ApiError, deliberateRefusal, type Refusal } from './api-error.js';

/** Nest and Express refuse some requests themselves, such as an unknown route or a broken escape in a path. */
function frameworkRefusal(error: unknown): Refusal | undefined {
  if (!(error instanceof Error)) return undefined;
  const status: unknown = error instanceof HttpException ? error.getStatus() : Reflect.get(error, 'status');
  if (typeof status !== 'number' || status < 400 || status >= 500) return undefined;
  // HTTP's own name for the status: in practice BAD_REQUEST or NOT_FOUND.
  const code = (STATUS_CODES[status] ?? 'Bad Request').toUpperCase().replaceAll(' ', '_') as Refusal['code'];
  return { status, code, message: error.message };
}

/** Decides what the client is told of an error. Whatever it is not told goes to the log. */
export function report(error: unknown, log: Logger): Refusal {
  const refusal = deliberateRefusal(error) ?? frameworkRefusal(error);
  if (refusal) {
    if (error instanceof ApiError && error.cause !== undefined) log.error({ err: error.cause }, refusal.message);
    return refusal;
  }
  if (isDatabaseOutage(error)) {
    log.warn({ err: error }, 'the database is unavailable');
    return ApiError.unavailable('DATABASE_UNAVAILABLE', 'The database is unavailable. Try again shortly.').refusal;
  }
  log.error({ err: error }, 'unexpected error');
  return { status: 500, code: 'INTERNAL_ERROR', message: "Something went wrong. The server's log has the details." };
}
