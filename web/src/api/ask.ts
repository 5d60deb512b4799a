import type { z } from 'zod';
import type { AnswerOf, QuestionName, QUESTIONS } from '../../../src/engine/contract/catalog.js';
import { clusterPath, rest } from './client.js';

export type { AnswerOf, QuestionName };

/** A question as it is sent: what has a default may be left out. */
export type InputOf<Name extends QuestionName> = z.input<(typeof QUESTIONS)[Name]['request']>;

/** An answer, with the very request that it is the answer to. */
export interface Answered<Name extends QuestionName> {
  name: Name;
  request: InputOf<Name>;
  answer: AnswerOf<Name>;
}

export interface Job {
  id: string;
  state: string;
  progress: number;
  endedAt: string | null;
  hasAnswer: boolean;
}

interface Watching {
  /** Also cancels the job, if the question has become one. */
  signal?: AbortSignal;
  onJob?: (job: Job) => void;
}

const PREFER = 'respond-async, wait=3';
const POLL_MS = 500;

const routeOf = (name: QuestionName): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** Asks over REST. A question that takes long goes on as a job, which is followed to its end. */
export async function ask<Name extends QuestionName>(
  cluster: string,
  name: Name,
  request: InputOf<Name>,
  watching: Watching = {},
): Promise<AnswerOf<Name>> {
  const reply = await rest<AnswerOf<Name> | Job>(clusterPath(cluster, routeOf(name)), {
    method: 'POST',
    headers: { Prefer: PREFER },
    body: request,
    signal: watching.signal,
  });
  return 'warnings' in reply ? reply : follow(reply, watching);
}

export const cancelJob = ({ id }: Job): Promise<Job> => rest(`v1/jobs/${id}/cancel`, { method: 'POST' });

async function follow<Answer>(job: Job, { signal, onJob }: Watching): Promise<Answer> {
  const path = `v1/jobs/${job.id}`;
  // A job that cannot be cancelled ends at its deadline.
  const cancel = (): void => void cancelJob(job).catch(() => undefined);
  signal?.addEventListener('abort', cancel);
  for (let latest = job; latest.endedAt === null; latest = await rest<Job>(path, { signal })) {
    onJob?.(latest);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  signal?.removeEventListener('abort', cancel);
  return rest(`${path}/result`, { signal });
}
