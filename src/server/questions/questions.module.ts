import { Module } from '@nestjs/common';
import { JobsModule } from '../jobs/jobs.module.js';
import { PlansModule } from '../plans/plans.module.js';
import { QUESTION_NAMES } from '../plans/plans.schemas.js';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { controllersFor } from './questions.controller.js';
import { resolverFor } from './questions.resolver.js';
import { QuestionsService } from './questions.service.js';
import { SnapshotQuestionsResolver } from './snapshot-questions.resolver.js';

@Module({
  imports: [JobsModule, PlansModule, SnapshotsModule],
  controllers: QUESTION_NAMES.flatMap(controllersFor),
  providers: [QuestionsService, SnapshotQuestionsResolver, ...QUESTION_NAMES.map(resolverFor)],
  exports: [QuestionsService],
})
export class QuestionsModule {}
