import { Injectable } from '@nestjs/common';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import type { Labels } from '../../engine/kubernetes/index.js';
import type { Cluster as ClusterRow, Prisma } from '../generated/prisma/client.js';
import { Config } from '../platform/config.js';
import { Database, type Transaction } from '../platform/database/database.js';

/**
 * Creates a cluster if need be, and locks it until the transaction ends.
 * Whatever adds to a cluster or deletes from it takes this row first, so they queue up and never deadlock.
 */
export async function claimCluster(
  transaction: Transaction,
  name: string,
  firstSettings: ClusterSettings,
): Promise<void> {
  await transaction.$executeRaw`
    INSERT INTO clusters (name, settings) VALUES (${name}, ${JSON.stringify(firstSettings)}::text::jsonb)
    ON CONFLICT (name) DO UPDATE SET name = EXCLUDED.name`;
}

/** Like `claimCluster`, but creates nothing. Returns whether the cluster exists. */
export async function lockCluster(transaction: Transaction, name: string): Promise<boolean> {
  const rows = await transaction.$queryRaw<unknown[]>`SELECT name FROM clusters WHERE name = ${name} FOR UPDATE`;
  return rows.length > 0;
}

interface Editable {
  readonly labels?: Labels;
  readonly settings?: ClusterSettings;
}

@Injectable()
export class ClustersRepository {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
  ) {}

  find(name: string): Promise<ClusterRow | null> {
    return this.database.cluster.findUnique({ where: { name } });
  }

  list(name: Prisma.StringFilter | undefined, after: string | undefined, take: number): Promise<ClusterRow[]> {
    return this.database.cluster.findMany({ where: { name: { ...name, gt: after } }, orderBy: { name: 'asc' }, take });
  }

  count(name: Prisma.StringFilter | undefined): Promise<number> {
    return this.database.cluster.count({ where: { name } });
  }

  /** What is not given stays. */
  put(name: string, settings?: ClusterSettings, labels?: Labels): Promise<ClusterRow> {
    return this.database.$transaction(async (transaction) => {
      const isNew = !(await lockCluster(transaction, name));
      await claimCluster(transaction, name, {});
      const stored = { ...(isNew && this.config.newClusterSettings), ...settings } as Prisma.InputJsonObject;
      return transaction.cluster.update({
        where: { name },
        data: { settings: settings || isNew ? stored : undefined, labels },
      });
    });
  }

  /** Under the cluster's lock, so that no edit is lost to another. Null if there is no such cluster. */
  edit(name: string, change: (row: ClusterRow) => Editable): Promise<ClusterRow | null> {
    return this.database.$transaction(async (transaction) => {
      if (!(await lockCluster(transaction, name))) return null;
      const { labels, settings } = change(await transaction.cluster.findUniqueOrThrow({ where: { name } }));
      const data = { labels, settings: settings as Prisma.InputJsonObject | undefined };
      return transaction.cluster.update({ where: { name }, data });
    });
  }

  delete(name: string): Promise<boolean> {
    return this.database.$transaction(async (transaction) => {
      if (!(await lockCluster(transaction, name))) return false;
      // Plans go first, since they hold their snapshots back.
      await transaction.plan.deleteMany({ where: { clusterName: name } });
      await transaction.cluster.delete({ where: { name } });
      return true;
    });
  }
}
