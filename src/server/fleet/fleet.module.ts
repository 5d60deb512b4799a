import { Module } from '@nestjs/common';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { FleetController } from './fleet.controller.js';
import { FleetRepository } from './fleet.repository.js';
import { FleetResolver } from './fleet.resolver.js';
import { FleetService } from './fleet.service.js';

@Module({
  imports: [SnapshotsModule],
  controllers: [FleetController],
  providers: [FleetRepository, FleetResolver, FleetService],
})
export class FleetModule {}
