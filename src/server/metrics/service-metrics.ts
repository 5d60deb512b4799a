import { Injectable } from '@nestjs/common';
import type { NextFunction, Request, Response } from 'express';
import { Pool } from 'pg';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { Jobs } from '../platform/jobs.js';
import { RELEASE } from '../../runtime/package.js';
import { Workers } from '../platform/workers/workers.js';

/** From a small question to a large upload. */
const DURATION_BUCKETS = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300];
/** Gauges that are named as counters are, which promtool refuses. Each is the sum of a gauge that stays. */
const MISNAMED = ['nodejs_active_handles_total', 'nodejs_active_requests_total', 'nodejs_active_resources_total'];

/** The route's pattern, never the path, which names a cluster and has no bound. */
function routeOf(request: Request): string {
  const pattern = (request.route as { path?: unknown } | undefined)?.path;
  if (typeof pattern === 'string') return pattern;
  return /^\/graphql\/?(\?|$)/.test(request.originalUrl) ? '/graphql' : 'other';
}

/** This process's own figures. */
@Injectable()
export class ServiceMetrics {
  readonly registry = new Registry();
  private readonly durations = new Histogram({
    name: 'stowage_http_request_duration_seconds',
    help: 'How long requests took. Status 499 means that the client hung up.',
    labelNames: ['method', 'route', 'status'],
    buckets: DURATION_BUCKETS,
    registers: [this.registry],
  });

  constructor(workers: Workers, pool: Pool, jobs: Jobs) {
    collectDefaultMetrics({ register: this.registry });
    for (const name of MISNAMED) this.registry.removeSingleMetric(name);

    const { questions, uploads, background } = workers;
    const perPool = (figure: 'workers' | 'busy' | 'queued') => (): Record<string, number> => ({
      questions: questions.load[figure],
      uploads: uploads.load[figure],
      background: background.load[figure],
    });
    this.addGauge('build_info', 'The release, as a label.', 'version', () => ({ [RELEASE]: 1 }));
    this.addGauge('workers', 'The worker threads that may run.', 'work', perPool('workers'));
    this.addGauge('workers_busy', 'The worker threads that are at work.', 'work', perPool('busy'));
    this.addGauge('worker_queue_length', 'Work that waits for a thread.', 'work', perPool('queued'));
    this.addGauge('database_connections', 'Connections, and queries that wait for one.', 'state', () => ({
      idle: pool.idleCount,
      busy: pool.totalCount - pool.idleCount,
      waiting: pool.waitingCount,
    }));
    this.countRuns(jobs);
  }

  /** Express middleware. */
  readonly timeRequest = (request: Request, response: Response, next: NextFunction): void => {
    const stop = this.durations.startTimer();
    response.once('close', () => {
      stop({
        method: request.method,
        route: routeOf(request),
        status: response.writableEnded ? response.statusCode : 499,
      });
    });
    next();
  };

  private addGauge(name: string, help: string, label: string, read: () => Record<string, number>): void {
    const gauge: Gauge = new Gauge({
      name: `stowage_${name}`,
      help,
      labelNames: [label],
      registers: [this.registry],
      collect: () => Object.entries(read()).forEach(([value, amount]) => gauge.set({ [label]: value }, amount)),
    });
  }

  private countRuns(jobs: Jobs): void {
    const counter: Counter = new Counter({
      name: 'stowage_job_runs_total',
      help: 'Runs of background jobs that have ended.',
      labelNames: ['name', 'result'],
      registers: [this.registry],
      collect: () => {
        counter.reset();
        for (const [name, runs] of jobs.runs) {
          for (const [result, count] of Object.entries(runs)) counter.inc({ name, result }, count);
        }
      },
    });
  }
}
