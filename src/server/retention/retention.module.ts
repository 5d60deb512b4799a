import { Module } from '@nestjs/common';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { RetentionJob } from './retention.job.js';
import { RetentionRepository } from './retention.repository.js';

@Module({ imports: [SnapshotsModule], providers: [RetentionJob, RetentionRepository] })
export class RetentionModule {}
