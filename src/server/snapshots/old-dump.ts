// A snapshot's `takenAt` orders its history and is often just the upload's time, so the dump's own age is kept apart.
import type { Warning } from '../../engine/contract/common.js';
import { takenBy } from '../../ingest/index.js';

/** Says so where a dump's heartbeats are older than the time that it is stored under. */
export function oldDumpWarnings(takenAt: Date, heartbeatAt: string | undefined): Warning[] {
  if (heartbeatAt === undefined || takenBy({ takenAt: takenAt.toISOString(), heartbeatAt }) >= +takenAt) return [];
  const message = `The last heartbeat in the dump is of ${heartbeatAt}, so it is older than this snapshot's time. A limit on the age goes by that.`;
  return [{ code: 'OLD_DUMP', severity: 'INFO', subject: heartbeatAt, message }];
}

export function heartbeatIn(warnings: readonly Warning[]): string | undefined {
  return warnings.find(({ code }) => code === 'OLD_DUMP')?.subject ?? undefined;
}
