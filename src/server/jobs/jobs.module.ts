import { Module } from '@nestjs/common';
import { AnswerReader } from '../answers/answer-reader.js';
import { PlansModule } from '../plans/plans.module.js';
import { RetentionModule } from '../retention/retention.module.js';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { ExpiryJob } from './expiry.job.js';
import { JobsController } from './jobs.controller.js';
import { JobsRepository } from './jobs.repository.js';
import { jobAnswerResolvers, JobsResolver } from './jobs.resolver.js';
import { JobsService } from './jobs.service.js';
import { StepJob } from './step.job.js';
import { StepsRepository } from './steps.repository.js';

@Module({
  imports: [PlansModule, RetentionModule, SnapshotsModule],
  controllers: [JobsController],
  providers: [
    AnswerReader,
    ExpiryJob,
    JobsRepository,
    JobsResolver,
    JobsService,
    StepJob,
    StepsRepository,
    ...jobAnswerResolvers,
  ],
  exports: [JobsService],
})
export class JobsModule {}
