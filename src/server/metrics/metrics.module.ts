import { Module } from '@nestjs/common';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { DrainCheckJob } from './drain-check.job.js';
import { MetricsController } from './metrics.controller.js';
import { MetricsRepository } from './metrics.repository.js';
import { ServiceMetrics } from './service-metrics.js';

@Module({
  imports: [SnapshotsModule],
  controllers: [MetricsController],
  providers: [DrainCheckJob, MetricsRepository, ServiceMetrics],
})
export class MetricsModule {}
