import { Injectable } from '@nestjs/common';
import { lockCluster } from '../clusters/clusters.repository.js';
import type { Prisma } from '../generated/prisma/client.js';
import { Database, isId } from '../platform/database/database.js';

const WITHOUT_BODY = {
  omit: { request: true, answer: true },
  include: { snapshot: { select: { takenAt: true } } },
} satisfies Prisma.PlanDefaultArgs;

export type PlanRow = Prisma.PlanGetPayload<typeof WITHOUT_BODY>;

@Injectable()
export class PlansRepository {
  constructor(private readonly database: Database) {}

  /** Returns false if the snapshot was deleted while the question was being answered. */
  create(data: Prisma.PlanCreateManyInput): Promise<boolean> {
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, data.clusterName);
      if ((await transaction.snapshot.count({ where: { id: data.snapshotId } })) === 0) return false;
      await transaction.plan.createMany({ data });
      return true;
    });
  }

  async find(id: string): Promise<PlanRow | null> {
    return isId(id) ? this.database.plan.findUnique({ where: { id }, ...WITHOUT_BODY }) : null;
  }

  findBodies(ids: readonly string[]): Promise<{ id: string; request: Uint8Array; answer: Uint8Array }[]> {
    const select = { id: true, request: true, answer: true } as const;
    return this.database.plan.findMany({ where: { id: { in: [...ids] } }, select });
  }

  list(clusterName: string, afterSequence: number | undefined, take: number): Promise<PlanRow[]> {
    const where = { clusterName, sequence: { lt: afterSequence } };
    return this.database.plan.findMany({ where, orderBy: { sequence: 'desc' }, take, ...WITHOUT_BODY });
  }

  count(clusterName: string): Promise<number> {
    return this.database.plan.count({ where: { clusterName } });
  }

  async delete(id: string): Promise<void> {
    await this.database.plan.deleteMany({ where: { id } });
  }
}
