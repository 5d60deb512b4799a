import { ApiError } from '../platform/errors/api-error.js';

export function unauthenticated(message: string): ApiError {
  return ApiError.of(401, 'UNAUTHENTICATED', message);
}

export function forbidden(message: string): ApiError {
  return ApiError.of(403, 'FORBIDDEN', message);
}
