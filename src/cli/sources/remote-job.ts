import { setTimeout as sleep } from 'node:timers/promises';
import { Interrupted, type Session } from '../session.js';
import { type Server, ServerError } from './server.js';

const POLL_MS = 500;
/** How long the server may be away, as it is in a restart. The job goes on without it. */
const OUTAGE_MS = 120_000;
const BAR_WIDTH = 24;

export interface Job {
  readonly id: string;
  readonly cluster: string;
  readonly question: string;
  readonly state: string;
  readonly progress: number;
  readonly hasAnswer: boolean;
  readonly error: { readonly code: string; readonly message: string } | null;
  readonly createdAt: string;
  readonly endedAt: string | null;
}

export const jobPath = (id: string): string => `jobs/${encodeURIComponent(id)}`;
export const percent = ({ progress }: Job): string => `${Math.floor(progress * 100)}%`;

function bar(job: Job): string {
  const filled = '█'.repeat(Math.floor(job.progress * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  return `${job.question} ${filled} ${job.state === 'QUEUED' ? 'queued' : percent(job)}`;
}

/** Shows a job's progress until it ends, and gives its answer. */
export async function answerOf<Answer>(
  job: Job,
  server: Server,
  session: Session,
  signal?: AbortSignal,
): Promise<Answer> {
  let [latest, heardAt] = [job, Date.now()];
  while (latest.endedAt === null) {
    session.progress(bar(latest));
    await sleep(POLL_MS, undefined, { signal });
    try {
      latest = await server.request<Job>('GET', jobPath(job.id));
      heardAt = Date.now();
    } catch (error) {
      const mayPass = error instanceof ServerError && error.mayPass;
      if (!mayPass || Date.now() - heardAt > OUTAGE_MS) throw error;
    }
  }
  return server.request('GET', `${jobPath(job.id)}/result`);
}

/** As `answerOf`, for a job that this command started: Ctrl-C cancels it, and a search then gives its best so far. A second Ctrl-C ends the command at once. */
export async function answerOrCancel<Answer>(job: Job, server: Server, session: Session): Promise<Answer> {
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  session.terminal.once?.('SIGINT', abort);
  session.note(`This takes a while, and goes on as the job ${job.id}.`);
  try {
    return await answerOf(job, server, session, interrupt.signal);
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    const cancelled = await server.request<Job>('POST', `${jobPath(job.id)}/cancel`);
    if (cancelled.endedAt !== null && !cancelled.hasAnswer) throw new Interrupted(`Cancelled the job ${job.id}.`);
    session.note(`Cancelled the job ${job.id}. Its best answer so far follows.`);
    return await answerOf(cancelled, server, session);
  } finally {
    session.terminal.off?.('SIGINT', abort);
  }
}
