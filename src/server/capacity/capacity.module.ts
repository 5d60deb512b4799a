import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { CapacityController } from './capacity.controller.js';
import { CapacityResolver } from './capacity.resolver.js';
import { DiffService } from './diff.service.js';
import { HistoryService } from './history.service.js';
import { TotalsRepository } from './totals.repository.js';

@Module({
  imports: [ClustersModule, SnapshotsModule],
  controllers: [CapacityController],
  providers: [CapacityResolver, DiffService, HistoryService, TotalsRepository],
  exports: [HistoryService],
})
export class CapacityModule {}
