import { Module } from '@nestjs/common';
import { AnswerReader } from '../answers/answer-reader.js';
import { ClustersModule } from '../clusters/clusters.module.js';
import { PlansController } from './plans.controller.js';
import { PlansRepository } from './plans.repository.js';
import { ClusterPlansResolver, planAnswerResolvers, PlansResolver } from './plans.resolver.js';
import { PlansService } from './plans.service.js';
import { SummaryJob } from './summary.job.js';

@Module({
  imports: [ClustersModule],
  controllers: [PlansController],
  providers: [
    AnswerReader,
    ClusterPlansResolver,
    PlansRepository,
    PlansResolver,
    PlansService,
    SummaryJob,
    ...planAnswerResolvers,
  ],
  exports: [PlansService],
})
export class PlansModule {}
