import type { Host } from '../../inputs.js';

/** The rest of the host's time is for writing the answer. */
const SHARE_OF_DEADLINE = 0.8;

class OutOfTime extends Error {}

/** Runs `work` with a host whose checkpoints end it when time is up or the caller stops it. False if they did. */
export function finishesInTime(host: Host, seconds: number | undefined, work: (host: Host) => void): boolean {
  const start = host.now();
  const end = start + Math.min((seconds ?? Infinity) * 1000, (host.deadline - start) * SHARE_OF_DEADLINE);
  const checkpoint = (): void => {
    host.checkpoint();
    if (host.isStopped() || host.now() >= end) throw new OutOfTime();
  };
  try {
    work({ ...host, checkpoint });
    return true;
  } catch (error) {
    if (error instanceof OutOfTime) return false;
    throw error;
  }
}
