import { Injectable } from '@nestjs/common';
import type { Prisma, Token as TokenRow } from '../generated/prisma/client.js';
import { Database, isId } from '../platform/database/database.js';

function active(): Prisma.TokenWhereInput {
  return { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}

@Injectable()
export class TokensRepository {
  constructor(private readonly database: Database) {}

  create(data: Prisma.TokenCreateInput): Promise<TokenRow> {
    return this.database.token.create({ data });
  }

  findActive(hash: string): Promise<TokenRow | null> {
    return this.database.token.findFirst({ where: { hash, ...active() } });
  }

  async hasActive(): Promise<boolean> {
    return (await this.database.token.count({ where: active() })) > 0;
  }

  list(afterSequence: number | undefined, take: number): Promise<TokenRow[]> {
    return this.database.token.findMany({
      where: { sequence: { gt: afterSequence } },
      orderBy: { sequence: 'asc' },
      take,
    });
  }

  count(): Promise<number> {
    return this.database.token.count();
  }

  /** Revoking twice keeps the first date. */
  async revoke(id: string): Promise<TokenRow | null> {
    if (!isId(id)) return null;
    await this.database.token.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    return this.database.token.findUnique({ where: { id } });
  }
}
