import { ApiError, type ErrorCode } from '../platform/errors/api-error.js';

export interface SnapshotJobData {
  readonly cluster: string;
  /** An id, or `latest`. */
  readonly snapshot: string;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.refusal.code);
}

/** A job's snapshot may be deleted before it runs, or while it does. There is then nothing to do, or to try again. */
export function unlessDeleted(error: unknown): void {
  if (!hasCode(error, 'CLUSTER_NOT_FOUND', 'SNAPSHOT_NOT_FOUND')) throw error;
}
