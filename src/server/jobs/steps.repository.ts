import { Injectable } from '@nestjs/common';
import type { QuestionJob } from '../generated/prisma/client.js';
import { Database, type Transaction } from '../platform/database/database.js';

/** A job's steps are its parts, if it has any, and then the one that gives the answer. */
export interface StepId {
  readonly jobId: string;
  readonly position: number;
}

/** One replica's turn at a step. */
export interface Attempt extends StepId {
  readonly number: number;
  readonly job: QuestionJob & { readonly request: Uint8Array };
}

/** Every change to a job's steps takes its row first, so they come one after another and never deadlock. */
async function lockJob(transaction: Transaction, id: string): Promise<void> {
  await transaction.$executeRaw`SELECT FROM question_jobs WHERE id = ${id}::uuid FOR UPDATE`;
}

@Injectable()
export class StepsRepository {
  constructor(private readonly database: Database) {}

  /** Takes a step, unless it is done or another attempt is alive. `ifUndone` runs unless it is done. */
  begin(
    { jobId, position }: StepId,
    silenceSeconds: number,
    ifUndone: (transaction: Transaction) => Promise<void>,
  ): Promise<Attempt | null> {
    return this.database.$transaction(async (transaction) => {
      await lockJob(transaction, jobId);
      if ((await transaction.jobStep.count({ where: { jobId, position, output: null } })) === 0) return null;
      await ifUndone(transaction);
      const [taken] = await transaction.$queryRaw<{ attempts: number }[]>`
        UPDATE job_steps SET attempts = attempts + 1, alive_at = now()
        WHERE job_id = ${jobId}::uuid AND position = ${position}
          AND (alive_at IS NULL OR alive_at < now() - make_interval(secs => ${silenceSeconds}::float8))
        RETURNING attempts`;
      if (!taken) return null;
      await transaction.questionJob.updateMany({ where: { id: jobId, state: 'QUEUED' }, data: { state: 'RUNNING' } });
      const { request, ...job } = await transaction.questionJob.findUniqueOrThrow({ where: { id: jobId } });
      return request && { jobId, position, number: taken.attempts, job: { ...job, request } };
    });
  }

  /** False once the job has ended, or another attempt has taken the step. */
  async keepAlive({ jobId, position, number }: Attempt, progress: number): Promise<boolean> {
    const updated = await this.database.$executeRaw`
      UPDATE job_steps SET alive_at = now(), progress = greatest(progress, ${progress}::float8)
      WHERE job_id = ${jobId}::uuid AND position = ${position} AND attempts = ${number}`;
    return updated > 0;
  }

  /** Stores a part's answer. `ifLast` runs once for a job, with its last part. */
  async finishPart(
    { jobId, position }: StepId,
    output: Uint8Array<ArrayBuffer>,
    ifLast: (transaction: Transaction) => Promise<void>,
  ): Promise<void> {
    await this.database.$transaction(async (transaction) => {
      await lockJob(transaction, jobId);
      const undone = { jobId, output: null };
      const { count } = await transaction.jobStep.updateMany({
        where: { ...undone, position },
        data: { output, progress: 1 },
      });
      if (count > 0 && (await transaction.jobStep.count({ where: undone })) === 1) await ifLast(transaction);
    });
  }

  async partsOf(jobId: string): Promise<Uint8Array[]> {
    const steps = await this.database.jobStep.findMany({ where: { jobId }, orderBy: { position: 'asc' } });
    return steps.flatMap(({ output }) => (output ? [output] : []));
  }
}
