import { Injectable } from '@nestjs/common';
import type { Outline } from '../answers/encoding.js';
import type { PlanSummary } from '../answers/summary.js';
import { lockCluster } from '../clusters/clusters.repository.js';
import type { Prisma } from '../generated/prisma/client.js';
import { byCluster } from '../platform/database/by-cluster.js';
import { Database, isId } from '../platform/database/database.js';

const WITHOUT_BODY = {
  omit: { request: true, answer: true, outline: true },
  include: { snapshot: { select: { takenAt: true } } },
} satisfies Prisma.PlanDefaultArgs;

const WHOLE = {
  select: { question: true, createdAt: true, request: true, answer: true },
} satisfies Prisma.PlanDefaultArgs;

export type PlanRow = Prisma.PlanGetPayload<typeof WITHOUT_BODY>;

@Injectable()
export class PlansRepository {
  private readonly pages = byCluster(async (clusters, { after, take }: { after: number | null; take: number }) => {
    const found = await this.database.$queryRaw<{ id: string }[]>`
      SELECT page.id FROM unnest(${clusters}::text[]) AS name, LATERAL (
        SELECT id FROM plans WHERE cluster_name = name AND (${after}::int IS NULL OR sequence < ${after})
        ORDER BY sequence DESC LIMIT ${take}
      ) page`;
    const where = { id: { in: found.map(({ id }) => id) } };
    return this.database.plan.findMany({ where, orderBy: { sequence: 'desc' }, ...WITHOUT_BODY });
  });
  private readonly counts = byCluster((clusters) =>
    this.database.plan.groupBy({ by: ['clusterName'], where: { clusterName: { in: clusters } }, _count: true }),
  );

  constructor(private readonly database: Database) {}

  /** Returns false if the snapshot was deleted while the question was being answered. A job may save its plan twice. */
  create(data: Prisma.PlanCreateManyInput): Promise<boolean> {
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, data.clusterName);
      if ((await transaction.snapshot.count({ where: { id: data.snapshotId } })) === 0) return false;
      await transaction.plan.createMany({ data, skipDuplicates: true });
      return true;
    });
  }

  async find(id: string): Promise<PlanRow | null> {
    return isId(id) ? this.database.plan.findUnique({ where: { id }, ...WITHOUT_BODY }) : null;
  }

  /** Gzipped JSON. */
  async findBody(id: string, part: 'request' | 'answer'): Promise<Uint8Array | undefined> {
    const select = { request: part === 'request', answer: part === 'answer' };
    return (await this.database.plan.findUnique({ where: { id }, select }))?.[part];
  }

  async findOutlines(ids: readonly string[]): Promise<Map<string, Outline | null>> {
    const select = { id: true, outline: true } as const;
    const rows = await this.database.plan.findMany({ where: { id: { in: [...ids] } }, select });
    return new Map(rows.map(({ id, outline }) => [id, outline as Outline | null]));
  }

  async setOutline(id: string, outline: Outline): Promise<void> {
    await this.database.plan.updateMany({ where: { id }, data: { outline } });
  }

  /** Their ids, the newest first. */
  async unsummarised(): Promise<string[]> {
    const rows = await this.database.$queryRaw<{ id: string }[]>`
      SELECT id FROM plans WHERE summary IS NULL ORDER BY sequence DESC`;
    return rows.map(({ id }) => id);
  }

  findWhole(id: string): Promise<Prisma.PlanGetPayload<typeof WHOLE> | null> {
    return this.database.plan.findUnique({ where: { id }, ...WHOLE });
  }

  async setSummary(id: string, summary: PlanSummary): Promise<void> {
    await this.database.plan.updateMany({ where: { id }, data: { summary } });
  }

  list(cluster: string, afterSequence: number | undefined, take: number): Promise<PlanRow[]> {
    return this.pages(cluster, { after: afterSequence ?? null, take });
  }

  async count(cluster: string): Promise<number> {
    return (await this.counts(cluster))[0]?._count ?? 0;
  }

  async delete(id: string): Promise<void> {
    await this.database.plan.deleteMany({ where: { id } });
  }
}
