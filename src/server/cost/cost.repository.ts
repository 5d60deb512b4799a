import { Injectable } from '@nestjs/common';
import type { Dimension } from '../generated/prisma/client.js';
import { Database, type Transaction } from '../platform/database/database.js';
import type { CostFigures, CostTotal } from './cost.task.js';

@Injectable()
export class CostRepository {
  constructor(private readonly database: Database) {}

  async write(transaction: Transaction, sampleId: string, totals: readonly CostTotal[]): Promise<void> {
    for (const { dimension, rowCount, figures } of totals) {
      await transaction.$executeRaw`
        INSERT INTO cost_totals (sample_id, dimension, row_count, figures)
        VALUES (${sampleId}::uuid, ${dimension}::dimension, ${rowCount}::int, ${figures}::text::json)`;
    }
  }

  async countRows(samples: string[], dimension: Dimension): Promise<number> {
    const where = { sampleId: { in: samples }, dimension };
    return (await this.database.costTotal.aggregate({ where, _sum: { rowCount: true } }))._sum.rowCount ?? 0;
  }

  /** By sample. Those of release 0.1.0 have none. */
  async figuresOf(samples: readonly string[], dimension: Dimension): Promise<Map<string, CostFigures>> {
    const totals = await this.database.$queryRaw<{ id: string; figures: CostFigures }[]>`
      SELECT sample_id AS id, figures FROM cost_totals
      WHERE sample_id = ANY(${samples}::uuid[]) AND dimension = ${dimension}::dimension`;
    return new Map(totals.map(({ id, figures }) => [id, figures]));
  }
}
