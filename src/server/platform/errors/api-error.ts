import type { InputErrorCode } from '../../../engine/base/error-codes.js';
import { InputError, type InputProblem } from '../../../engine/base/input-error.js';
import type { ServerErrorCode } from './codes.js';

export type ErrorCode = InputErrorCode | ServerErrorCode;

/** An error as plain data, which can pass between threads. */
export interface Refusal {
  readonly status: number;
  readonly code: ErrorCode;
  readonly message: string;
  readonly errors?: readonly InputProblem[];
  readonly retryAfterSeconds?: number;
}

/** An error whose code and message are meant for the client, of either API. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly refusal: Refusal,
    options?: ErrorOptions,
  ) {
    super(refusal.message, options);
  }

  static of(status: number, code: ErrorCode, message: string): ApiError {
    return new ApiError({ status, code, message });
  }

  /** For a failure that passes by itself, so that the client should try again. */
  static unavailable(code: ErrorCode, message: string, cause?: unknown): ApiError {
    return new ApiError({ status: 503, code, message, retryAfterSeconds: 1 }, { cause });
  }
}

function statusOfInput(code: InputErrorCode): number {
  if (code.endsWith('_NOT_FOUND')) return 404;
  return code.endsWith('_TOO_LARGE') || code.startsWith('TOO_MANY_') ? 413 : 400;
}

/** What to tell the client, if the error was thrown on purpose. */
export function deliberateRefusal(error: unknown): Refusal | undefined {
  if (error instanceof ApiError) return error.refusal;
  if (!(error instanceof InputError)) return undefined;
  return { status: statusOfInput(error.code), code: error.code, message: error.message, errors: error.errors };
}
