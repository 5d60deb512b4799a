import { type DynamicModule, Module } from '@nestjs/common';
import { AuthModule } from './auth/auth.module.js';
import { CapacityModule } from './capacity/capacity.module.js';
import { ClustersModule } from './clusters/clusters.module.js';
import { ConsoleModule } from './console/console.module.js';
import { CostModule } from './cost/cost.module.js';
import { FleetModule } from './fleet/fleet.module.js';
import { ForecastModule } from './forecast/forecast.module.js';
import { HealthModule } from './health/health.module.js';
import { InventoryModule } from './inventory/inventory.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { PlansModule } from './plans/plans.module.js';
import { PlatformModule, type Resources } from './platform/platform.module.js';
import { ProvidersModule } from './providers/providers.module.js';
import { QuestionsModule } from './questions/questions.module.js';
import { RetentionModule } from './retention/retention.module.js';
import { ScrubbingModule } from './scrubbing/scrubbing.module.js';
import { SnapshotsModule } from './snapshots/snapshots.module.js';
import { WatchesModule } from './watches/watches.module.js';

@Module({
  imports: [
    AuthModule,
    HealthModule,
    ClustersModule,
    SnapshotsModule,
    QuestionsModule,
    PlansModule,
    CapacityModule,
    CostModule,
    ForecastModule,
    InventoryModule,
    WatchesModule,
    MetricsModule,
    FleetModule,
    RetentionModule,
    ScrubbingModule,
    ProvidersModule,
    ConsoleModule,
  ],
})
export class AppModule {
  static using(resources: Resources): DynamicModule {
    return { module: AppModule, imports: [PlatformModule.using(resources)] };
  }
}
