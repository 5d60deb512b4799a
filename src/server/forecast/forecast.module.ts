import { Module } from '@nestjs/common';
import { SnapshotsModule } from '../snapshots/snapshots.module.js';
import { ForecastController } from './forecast.controller.js';
import { ForecastRepository } from './forecast.repository.js';
import { ForecastResolver } from './forecast.resolver.js';
import { ForecastService } from './forecast.service.js';

@Module({
  imports: [SnapshotsModule],
  controllers: [ForecastController],
  providers: [ForecastRepository, ForecastResolver, ForecastService],
})
export class ForecastModule {}
