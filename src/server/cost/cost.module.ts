import { Module } from '@nestjs/common';
import { CapacityModule } from '../capacity/capacity.module.js';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { CostHistoryService } from './cost-history.service.js';
import { CostHistoryController } from './cost.controller.js';
import { CostRepository } from './cost.repository.js';
import { CostHistoryResolver } from './cost.resolver.js';

@Module({
  imports: [CapacityModule, SnapshotsModule],
  controllers: [CostHistoryController],
  providers: [CostHistoryResolver, CostHistoryService, CostRepository],
})
export class CostModule {}
