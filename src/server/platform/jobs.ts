import { Inject, Injectable } from '@nestjs/common';
import { Pool } from 'pg';
import PgBoss from 'pg-boss';
import { Config } from './config.js';
import type { Transaction } from './database/database.js';
import { MIGRATION_LOCK } from './database/migrate.js';
import { Schemas } from './database/schemas.js';
import { type Logger, LOGGER } from './logger.js';

const RETRIES = 5;
const POLLS_PER_MAINTENANCE = 5;
const STOP_MS = 5000;
/** The migrations have made the schema. This statement would still need the right to create one, which a role may lack. */
const CREATE_SCHEMA = /CREATE SCHEMA IF NOT EXISTS \w+/;

/** Background work. It runs at least once, on any replica, so running it twice must do no harm. */
export interface Job<Data extends object> {
  readonly name: string;
  /** A run that takes longer is taken for lost with its replica, and tried again. */
  readonly timeoutSeconds: number;
  /** How many runs a replica takes at once; one by default. */
  readonly concurrency?: number;
  /** Also runs on this schedule, with empty data. */
  readonly cron?: string;
  /** Runs once as a replica starts, before it takes a job or a request. */
  prepare?(): Promise<void>;
  /** Runs once the queue is open, to send work that no request will. */
  resume?(): Promise<void>;
  run(data: Data): Promise<void>;
}

@Injectable()
export class Jobs {
  /** How this process's runs have ended, by the job's name. */
  readonly runs = new Map<string, { succeeded: number; failed: number }>();
  private readonly boss: PgBoss;
  private readonly jobs: Job<object>[] = [];
  /** pg-boss's ids of this replica's workers, by the job's name. */
  private readonly workers = new Map<string, string[]>();

  constructor(
    private readonly pool: Pool,
    private readonly schemas: Schemas,
    private readonly config: Config,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.boss = new PgBoss({
      // The embedded database allows no second pool.
      db: { executeSql: (sql, values) => pool.query(sql.replace(CREATE_SCHEMA, ''), values) },
      schema: schemas.jobs,
      maintenanceIntervalSeconds: Math.ceil(config.jobPollSeconds * POLLS_PER_MAINTENANCE),
    });
    this.boss.on('error', (err) => logger.warn({ err }, 'the job queue failed'));
  }

  /** Call this from a constructor or `onModuleInit`. */
  register<Data extends object>(job: Job<Data>): void {
    this.jobs.push(job);
    this.runs.set(job.name, { succeeded: 0, failed: 0 });
  }

  /** Queues a run. Given a transaction, it is queued if and only if that commits. A higher priority goes first. */
  async send<Data extends object>(
    job: Job<Data>,
    data: Data,
    transaction?: Transaction,
    delaySeconds = 0,
    priority = 0,
  ): Promise<void> {
    const db: PgBoss.Db | undefined = transaction && {
      executeSql: async (sql, values: unknown[]) => ({
        rows: await transaction.$queryRawUnsafe<unknown[]>(sql, ...values),
      }),
    };
    const retries = { retryLimit: RETRIES, retryDelay: 1, retryBackoff: true };
    await this.boss.send(job.name, data, {
      ...retries,
      expireInSeconds: job.timeoutSeconds,
      startAfter: delaySeconds,
      priority,
      db,
    });
  }

  /** The data of the job's runs that wait, are under way, or will be tried again. */
  async unfinished<Data extends object>(job: Job<Data>, transaction: Transaction): Promise<Data[]> {
    const sql = `SELECT data FROM ${this.schemas.jobs}.job WHERE name = $1 AND state < 'completed'`;
    return (await transaction.$queryRawUnsafe<{ data: Data }[]>(sql, job.name)).map(({ data }) => data);
  }

  async start(): Promise<void> {
    for (const job of this.jobs) await job.prepare?.();
    await this.aloneAmongReplicas(async () => {
      await this.boss.start();
      for (const job of this.jobs) await this.boss.createQueue(job.name);
    });
    for (const job of this.jobs) {
      if (job.cron !== undefined) {
        await this.boss.schedule(job.name, job.cron, {}, { expireInSeconds: job.timeoutSeconds });
      }
      await job.resume?.();
      const workers: string[] = [];
      this.workers.set(job.name, workers);
      while (workers.length < (job.concurrency ?? 1)) workers.push(await this.addWorker(job));
    }
  }

  /** Has this replica look for the job's runs now, rather than at its next poll. */
  wake(job: Pick<Job<object>, 'name'>): void {
    for (const worker of this.workers.get(job.name) ?? []) this.boss.notifyWorker(worker);
  }

  async stop(): Promise<void> {
    await this.boss.stop({ timeout: STOP_MS });
  }

  private addWorker(job: Job<object>): Promise<string> {
    return this.boss.work<object>(job.name, { pollingIntervalSeconds: this.config.jobPollSeconds }, async (runs) => {
      for (const { data } of runs) await this.run(job, data);
      // Otherwise a backlog would shrink by one run a poll.
      this.wake(job);
    });
  }

  private async run(job: Job<object>, data: object): Promise<void> {
    const runs = this.runs.get(job.name) ?? { succeeded: 0, failed: 0 };
    try {
      await job.run(data);
      runs.succeeded += 1;
    } catch (err) {
      runs.failed += 1;
      this.logger.error({ err, job: job.name }, 'a job failed');
      throw err;
    }
  }

  /** Creating a queue creates tables, which deadlocks when replicas start together. */
  private async aloneAmongReplicas(work: () => Promise<void>): Promise<void> {
    if (this.config.database.url === undefined) return work();
    const holder = await this.pool.connect();
    try {
      await holder.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      await work();
    } finally {
      holder.release(true);
    }
  }
}
