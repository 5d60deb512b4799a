import { Prisma } from '../generated/prisma/client.js';

/**
 * Ends a query on `samples`, so that it gives the newest that is no newer than the cluster's latest snapshot.
 * A figure that a job works out thus stands until the next is ready, but not once a bad upload is deleted.
 */
export function newestCurrentSample(clusterColumn: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    samples.cluster_name = ${clusterColumn} AND (samples.taken_at, samples.sequence) <= (
      SELECT taken_at, sequence FROM snapshots WHERE cluster_name = ${clusterColumn}
      ORDER BY taken_at DESC, sequence DESC LIMIT 1
    )
    ORDER BY samples.taken_at DESC, samples.sequence DESC LIMIT 1`;
}
