import { Module } from '@nestjs/common';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { InventoryController } from './inventory.controller.js';
import { InventoryService } from './inventory.service.js';
import { NodeLinksResolver, PodLinksResolver, WorkloadLinksResolver } from './links.resolver.js';
import { SnapshotInventoryResolver } from './snapshot-inventory.resolver.js';

@Module({
  imports: [SnapshotsModule],
  controllers: [InventoryController],
  providers: [InventoryService, NodeLinksResolver, PodLinksResolver, SnapshotInventoryResolver, WorkloadLinksResolver],
})
export class InventoryModule {}
