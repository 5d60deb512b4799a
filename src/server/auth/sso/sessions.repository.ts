import { Injectable } from '@nestjs/common';
import type { Session } from '../../generated/prisma/client.js';
import { Database } from '../../platform/database/database.js';

@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  /** Also clears away those that have ended, which keeps the table small without a job. */
  async create(data: Session): Promise<void> {
    await this.database.session.deleteMany({ where: { expiresAt: { lte: new Date() } } });
    await this.database.session.create({ data });
  }

  findActive(hash: string, issuer: string): Promise<Session | null> {
    return this.database.session.findFirst({ where: { hash, issuer, expiresAt: { gt: new Date() } } });
  }

  async delete(hash: string): Promise<void> {
    await this.database.session.deleteMany({ where: { hash } });
  }
}
