import { Module } from '@nestjs/common';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { FutureSnapshotsRepository } from './future-snapshots.repository.js';
import { RetentionJob } from './retention.job.js';
import { RetentionRepository } from './retention.repository.js';

@Module({
  imports: [SnapshotsModule],
  providers: [FutureSnapshotsRepository, RetentionJob, RetentionRepository],
  exports: [RetentionJob],
})
export class RetentionModule {}
