import { once } from 'node:events';
import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Public } from '../auth/access.js';
import { Database } from '../platform/database/database.js';
import { ApiError } from '../platform/errors/api-error.js';
import { Answers } from '../platform/http/decorators.js';

const READY_TIMEOUT_MS = 3000;

const health = z
  .object({ status: z.string().describe('Always `ok`.') })
  .meta({ id: 'Health', description: 'The check passed.' });
type Health = z.output<typeof health>;

@Public()
@ApiTags('Probes')
@Controller()
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get('livez')
  @Answers(health, 'Says that the process runs, whatever the database does')
  getLiveness(): Health {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Answers(health, 'Says that the database answers')
  async getReadiness(): Promise<Health> {
    // A table, since a database that answers without them serves no request.
    const answered = this.database.cluster.findFirst({ select: { name: true } }).then(() => true);
    const timedOut = once(AbortSignal.timeout(READY_TIMEOUT_MS), 'abort').then(() => false);
    if (await Promise.race([answered, timedOut])) return { status: 'ok' };
    throw ApiError.unavailable('DATABASE_UNAVAILABLE', 'The database does not answer.');
  }
}
