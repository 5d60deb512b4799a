import { Injectable } from '@nestjs/common';
import { lockCluster } from '../clusters/clusters.repository.js';
import type { Prisma } from '../generated/prisma/client.js';
import { Database, isId, type Transaction } from '../platform/database/database.js';

const SUMMARY = {
  omit: { request: true, answer: true, settings: true },
  include: { steps: { select: { position: true, progress: true } } },
} satisfies Prisma.QuestionJobDefaultArgs;

export type JobRow = Prisma.QuestionJobGetPayload<typeof SUMMARY>;
export type Ending = Pick<Prisma.QuestionJobUpdateManyMutationInput, 'state' | 'error' | 'answer' | 'outline'>;

const UNFINISHED = { endedAt: null };

@Injectable()
export class JobsRepository {
  constructor(private readonly database: Database) {}

  /** `alsoWrite` is told of the owner's other unfinished jobs and steps, and may throw. Null if the cluster is gone. */
  create(
    data: Omit<Prisma.QuestionJobUncheckedCreateInput, 'steps'> & { parts: number },
    alsoWrite: (transaction: Transaction, ahead: { jobs: number; steps: number }) => Promise<void>,
  ): Promise<JobRow | null> {
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, data.clusterName);
      if ((await transaction.cluster.count({ where: { name: data.clusterName } })) === 0) return null;
      const job = { owner: data.owner, ...UNFINISHED };
      await alsoWrite(transaction, {
        jobs: await transaction.questionJob.count({ where: job }),
        steps: await transaction.jobStep.count({ where: { job, output: null } }),
      });
      const steps = Array.from({ length: data.parts + 1 }, (_, position) => ({ position }));
      return transaction.questionJob.create({ data: { ...data, steps: { createMany: { data: steps } } }, ...SUMMARY });
    });
  }

  async find(id: string, scope: Prisma.QuestionJobWhereInput): Promise<JobRow | null> {
    return isId(id) ? this.database.questionJob.findFirst({ where: { id, ...scope }, ...SUMMARY }) : null;
  }

  /** Gzipped JSON. */
  async findAnswer(id: string): Promise<Uint8Array | undefined> {
    return (
      (await this.database.questionJob.findUnique({ where: { id }, select: { answer: true } }))?.answer ?? undefined
    );
  }

  list(scope: Prisma.QuestionJobWhereInput, afterSequence: number | undefined, take: number): Promise<JobRow[]> {
    const where = { ...scope, sequence: { lt: afterSequence } };
    return this.database.questionJob.findMany({ where, orderBy: { sequence: 'desc' }, take, ...SUMMARY });
  }

  count(scope: Prisma.QuestionJobWhereInput): Promise<number> {
    return this.database.questionJob.count({ where: scope });
  }

  /** Cancels a running job without ending it, so that it can still store an answer. False if it is queued or has ended. */
  async askToStop(id: string): Promise<boolean> {
    const where = { id, state: { not: 'QUEUED' as const }, ...UNFINISHED };
    return (await this.database.questionJob.updateMany({ where, data: { state: 'CANCELLED' } })).count > 0;
  }

  async isCancelled(id: string): Promise<boolean> {
    return (await this.database.questionJob.count({ where: { id, state: 'CANCELLED' } })) > 0;
  }

  /** The first ending stands, and a cancelled job stays so. The steps go with it, which is how those that still run learn of it. */
  async end(id: string, ending: Ending, keepSeconds: number): Promise<void> {
    const endedAt = new Date();
    const data = { ...ending, endedAt, expiresAt: new Date(endedAt.getTime() + keepSeconds * 1000), request: null };
    await this.database.$transaction([
      this.database.questionJob.updateMany({ where: { id, state: { not: 'CANCELLED' }, ...UNFINISHED }, data }),
      this.database.questionJob.updateMany({ where: { id, ...UNFINISHED }, data: { ...data, state: 'CANCELLED' } }),
      this.database.jobStep.deleteMany({ where: { jobId: id } }),
    ]);
  }

  async snapshotsInUse(transaction: Transaction, clusterName: string): Promise<string[]> {
    const where = { clusterName, ...UNFINISHED };
    const rows = await transaction.questionJob.findMany({ where, select: { snapshotId: true } });
    return rows.map(({ snapshotId }) => snapshotId);
  }

  async unfinishedSince(before: Date): Promise<string[]> {
    const where = { createdAt: { lt: before }, ...UNFINISHED };
    return (await this.database.questionJob.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  async deleteExpired(): Promise<void> {
    await this.database.questionJob.deleteMany({ where: { expiresAt: { lte: new Date() } } });
  }
}
