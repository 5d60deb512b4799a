import { PrismaPg } from '@prisma/adapter-pg';
import type { Pool } from 'pg';
import { type Prisma, PrismaClient } from '../../generated/prisma/client.js';
import type { Schemas } from './schemas.js';

export type Transaction = Prisma.TransactionClient;

/** Long enough to write the largest snapshot, or to wait for the embedded database's one connection meanwhile. */
const TRANSACTION_MS = 120_000;

/**
 * Prisma, on the process's one pool. Inside `$transaction`, use only the client that it hands you:
 * the embedded database has one connection, so a query on the outer client would wait for ever.
 */
export class Database extends PrismaClient {
  constructor(pool: Pool, schemas: Schemas) {
    super({
      adapter: new PrismaPg(pool, { schema: schemas.tables }),
      errorFormat: 'minimal',
      transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS },
    });
  }
}

/** Whether text can be compared with a uuid column, which is an error for anything else. */
export function isId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
