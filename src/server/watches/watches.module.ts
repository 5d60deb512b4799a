import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { RetentionModule } from '../retention/retention.module.js';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { WatchJob } from './watch.job.js';
import { WatchesController } from './watches.controller.js';
import { WatchesRepository } from './watches.repository.js';
import { WatchesResolver } from './watches.resolver.js';
import { WatchesService } from './watches.service.js';

@Module({
  imports: [ClustersModule, RetentionModule, SnapshotsModule],
  controllers: [WatchesController],
  providers: [WatchesRepository, WatchesResolver, WatchesService, WatchJob],
})
export class WatchesModule {}
